"""The bindings, the definitions for editors and the manual name the same things."""

import re

from harness import ROOT, PlayerTest

ENGINE = ROOT / "engine"
STUBS = "\n".join(path.read_text() for path in sorted(ENGINE.glob("script/types/*.lua")))
REFERENCE = (ROOT / "docs" / "lua-reference.md").read_text(encoding="utf-8")
MANUAL = "\n".join(path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/*.md")))
STANDARD = {"_G", "coroutine", "debug", "math", "package", "string", "table", "utf8"}

# Every word that the engine could know. Asking it about each gives the lists that it has.
WORDS = sorted({word for path in ENGINE.rglob("*.[ch]")
                for word in re.findall(r'"([a-z_]+)"', path.read_text())})

# Stock modules count under their last name. quiver.compat only adds Lua's own names.
STOCK = " ".join({path.stem for path in ENGINE.glob("script/quiver/*.lua")} - {"compat"})

LIST_MEMBERS = f"""
    for name in ("{STOCK}"):gmatch("%S+") do _G[name] = require("quiver." .. name) end
    for module, members in pairs(_G) do
      for name, value in pairs(type(members) == "table" and members or {{}}) do
        print(module, name, type(value))
      end
    end
"""


def stub_fields(name):
    block = re.search(rf"^---@class quiver\.{name}\b.*\n((?:---.*\n)*)", STUBS, re.MULTILINE)[1]
    return set(re.findall(r"^---@field (\w+)", block, re.MULTILINE))


def table_names(heading):
    """The names in the first column of the reference's first table with that heading."""
    rows = re.search(rf"^\| {heading} \|.*\n((?:\|.*\n)+)", REFERENCE, re.MULTILINE)[1]
    return {name for row in rows.splitlines() for name in re.findall(r"`(\w+)", row.split("|")[1])}


class ApiTest(PlayerTest):
    maxDiff = None

    def output_of(self, source):
        return self.quiver("run", self.game(source), "--headless", "--ticks", 0).stdout

    def members(self):
        """Maps "module.name" to its Lua type, for all that the engine's modules hold."""
        rows = (line.split("\t") for line in self.output_of(LIST_MEMBERS).splitlines())
        found = {f"{module}.{name}": kind for module, name, kind in rows if module not in STANDARD}
        later = self.known("assert(type(game[word]) == 'function', 'none')", "none")
        return found | {f"game.{name}": "function" for name in later - self.hooks()}

    def known(self, statement, refusal):
        """The words for which the statement does not fail with that refusal."""
        return set(self.output_of(f"""
            pool.define("a", {{}})
            function game.on_start()
              for word in ("{" ".join(WORDS)}"):gmatch("%S+") do
                local ok, message = pcall(function() {statement} end)
                if ok or not message:find("{refusal}") then print(word) end
              end
            end""").split())

    def hooks(self):
        return self.known("assert(word:find('^on_'), 'unknown hook') game[word] = nil",
                          "unknown hook")

    def fields(self):
        return self.known("local _ = pool.get('a')[word]", "unknown field")

    def values(self):
        """What `game` and `camera` give that is no function."""
        names = {f"game.{name}" for name in self.known(
            "assert(game[word] ~= nil and type(game[word]) ~= 'function', 'none')", "none")}
        names |= {f"camera.{name}" for name in stub_fields("camera")}
        self.output_of("\n".join(f"assert({name} ~= nil, '{name}')" for name in names))
        return names | {name for name, kind in self.members().items() if kind != "function"}

    def test_functions(self):
        bound = {name for name, kind in self.members().items() if kind == "function"}
        self.assertEqual(set(re.findall(r"^function ([\w.]+)", STUBS, re.MULTILINE)), bound,
                         "script/types (first) must match the engine (second)")
        tables = "\n".join(line for line in MANUAL.splitlines() if line.startswith("|"))
        self.assertEqual({name for name in bound
                          if not re.search(rf"\b{name}\b", REFERENCE + tables)}, set(),
                         "docs/lua-reference.md lacks these")

    def test_the_manual_names_nothing_that_is_missing(self):
        real = set(self.members()) | self.values()
        real |= {f"game.{name}" for name in self.hooks()}
        modules = "|".join({name.split(".")[0] for name in real})
        files = r"(?!(?:h|c|lua|md|png|zip|json|replay)\b)"
        named = set(re.findall(rf"(?<![\w/.-])(?:{modules})\.{files}[a-z_]+", MANUAL))
        # The reference names these as mistakes.
        self.assertEqual(named - real, {"game.update", "game.draw", "game.load"})
        self.assertEqual(self.values() - named, set())

    def test_hooks_and_values_of_game(self):
        hooks = self.hooks()
        self.assertEqual(table_names("Hook"), hooks)
        values = {name.removeprefix("game.") for name in self.values() if name.startswith("game.")}
        self.assertEqual(stub_fields("game"), hooks | values)

    def test_keys_of_game_config(self):
        keys = self.known("game.config { [word] = print }", "unknown key")
        self.assertEqual(stub_fields("Config"), keys)
        listed = " ".join(re.findall(r"^\| `game\.config\{(.*?)\}`", REFERENCE, re.MULTILINE))
        self.assertEqual(set(re.findall(r"\w+", listed)) - {"true"}, keys)

    def test_built_in_fields(self):
        fields = self.fields()
        self.assertEqual(stub_fields("Object"), fields, "see script/types/pool.lua")
        self.assertEqual(table_names("Field"), fields, "see docs/lua-reference.md")

    def test_type_keys(self):
        keys = self.known("pool.define('b', { [word] = print })", "unknown key")
        keys -= self.fields() - self.known("pool.define('b', { [word] = 1 })", "have a default")
        self.assertEqual(table_names("Key"), keys - self.fields())
        self.assertEqual(stub_fields("Definition"), keys)
