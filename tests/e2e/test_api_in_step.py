"""The bindings, the definitions for editors and the manual name the same things."""

import re

from harness import ROOT, PlayerTest

ENGINE = ROOT / "engine"
STUBS = "\n".join(path.read_text() for path in sorted(ENGINE.glob("script/types/*.lua")))
REFERENCE = (ROOT / "docs" / "lua-reference.md").read_text(encoding="utf-8")
MANUAL = "\n".join(path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("docs/*.md")))
STANDARD = {"_G", "coroutine", "debug", "math", "package", "string", "table", "utf8"}

LIST_MEMBERS = """
    for module, members in pairs(_G) do
      for name, value in pairs(type(members) == "table" and members or {}) do
        print(module, name, type(value))
      end
    end
"""


def c_strings(file, start):
    """The names in quotes from `start` to the end of that declaration."""
    text = (ENGINE / file).read_text()
    return set(re.findall(r'"(\w+)"', re.search(re.escape(start) + r"(?s:.*?)(};|\n})", text)[0]))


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
        return {f"{module}.{name}": kind for module, name, kind in rows if module not in STANDARD}

    def values(self):
        """What `game` and `camera` give that is no function."""
        names = {f"game.{name}" for name in c_strings("script/bind/game.c", "int game_index")}
        names |= {f"camera.{name}" for name in stub_fields("camera")}
        self.output_of("\n".join(f"assert({name} ~= nil, '{name}')" for name in names))
        return names | {name for name, kind in self.members().items() if kind != "function"}

    def test_functions(self):
        bound = {name for name, kind in self.members().items() if kind == "function"}
        self.assertEqual(set(re.findall(r"^function ([\w.]+)", STUBS, re.MULTILINE)), bound)
        tables = "\n".join(line for line in MANUAL.splitlines() if line.startswith("|"))
        self.assertEqual({name for name in bound
                          if not re.search(rf"\b{name}\b", REFERENCE + tables)}, set())

    def test_the_manual_names_nothing_that_is_missing(self):
        real = set(self.members()) | self.values()
        real |= {f"game.{name}" for name in c_strings("script/hook_names.c", "hook_names[]")}
        modules = "|".join({name.split(".")[0] for name in real})
        files = r"(?!(?:h|c|lua|md|png|zip|json|replay)\b)"
        named = set(re.findall(rf"(?<![\w/.-])(?:{modules})\.{files}[a-z_]+", MANUAL))
        # The reference names these as mistakes.
        self.assertEqual(named - real, {"game.update", "game.draw", "game.load"})
        self.assertEqual(self.values() - named, set())

    def test_hooks_and_values_of_game(self):
        hooks = c_strings("script/hook_names.c", "hook_names[]")
        self.output_of("\n".join(f"function game.{name}() end" for name in hooks))
        self.assertEqual(table_names("Hook"), hooks)
        values = {name.removeprefix("game.") for name in self.values() if name.startswith("game.")}
        self.assertEqual(stub_fields("game"), hooks | values)

    def test_keys_of_game_config(self):
        keys = c_strings("script/bind/game.c", "keys[]")
        self.assertEqual(stub_fields("Config"), keys)
        listed = " ".join(re.findall(r"^\| `game\.config\{(.*?)\}`", REFERENCE, re.MULTILINE))
        self.assertEqual(set(re.findall(r"\w+", listed)) - {"true"}, keys)

    def test_built_in_fields(self):
        fields = c_strings("sim/field.c", "field_infos[")
        fields |= c_strings("script/objects/object_type.c", "others[]")
        reads = " ".join(f"_ = o.{name}" for name in fields)
        self.output_of(f'pool.define("a", {{}}) '
                       f'function game.on_start() local o, _ = pool.get("a") {reads} end')
        self.assertEqual(stub_fields("Object"), fields)
        self.assertEqual(table_names("Field"), fields)

    def test_type_keys(self):
        own = c_strings("script/objects/definition.c", "others[]")
        own |= c_strings("script/objects/definition.c", "hook_keys[")
        self.assertEqual(table_names("Key"), own)
        self.assertEqual(stub_fields("Definition"), own | c_strings("sim/field.c", "field_infos["))
