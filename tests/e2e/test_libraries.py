"""Pure-Lua libraries load as Debian ships them, and what a game lacks is explained."""

from pathlib import Path

from harness import PlayerTest


class LibraryTest(PlayerTest):
    def play(self, source, library=None, status=0):
        files = {}
        if library:
            installed = sorted(Path("/usr/share/lua").glob(f"5.*/{library}.lua"))
            self.assertTrue(installed, f"the package lua-{library} is not installed")
            files[library + ".lua"] = installed[-1].read_bytes()
        return self.quiver("run", self.game(source, files), "--headless", "--ticks", 1,
                           status=status)

    def test_inspect(self):
        result = self.play("print(require('inspect')({ 1, b = { 'x' }, a = 0.5 }))", "inspect")
        self.assertEqual(result.stdout, '{ 1,\n  a = 0.5,\n  b = { "x" }\n}\n')

    def test_dkjson(self):
        result = self.play(r"""
            local json = require("dkjson")
            local value = json.decode('{"b": [1, 2.5, true], "a": "\\ud654"}')
            print(json.encode(value))
        """, "dkjson")
        self.assertEqual(result.stdout, '{"a":"화","b":[1,2.5,true]}\n')

    def test_package_config(self):
        self.assertEqual(self.play("print(package.config:sub(1, 1))").stdout, "/\n")

    def test_what_is_missing_says_what_to_use(self):
        for source, advice in (("math.randomseed(os.time())", "game.time"),
                               ("require('os')", "game.time"), ("io.open('a')", "save.read"),
                               ("dofile('a.lua')", "require"), ("debug.getinfo(1)", "traceback")):
            with self.subTest(source):
                self.assertRegex(self.play(source, status=1).stderr, f"main.lua:1: .*; .*{advice}")
