"""Pure-Lua libraries load as Debian ships them, and what a game lacks is explained."""

import shutil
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

    def test_penlight_works_through_compat(self):
        shutil.copytree("/usr/share/lua/5.4/pl", self.folder / "game" / "pl")
        result = self.play("""
            require("quiver.compat")
            local List, pretty = require("pl.List"), require("pl.pretty")
            local stringx = require("pl.stringx")
            local Point = require("pl.class")()
            function Point:_init(x) self.x = x end
            print(List { 3, 1, 2 }:sort():map("*", 2), Point(4).x, stringx.title("a b"))
            pretty.dump(pretty.read("{ a = 1 }"))
        """)
        self.assertEqual(result.stdout, "{2,4,6}\t4\tA B\n{\n  a = 1\n}\n")

    def test_the_stand_in_clock_follows_the_seed_and_the_ticks(self):
        game = self.game("""
            require("quiver.compat")
            function game.on_update() if game.tick == 120 then print(os.time(), os.clock()) end end
        """)
        lines = [self.quiver("run", game, "--headless", "--ticks", 120, "--seed", seed).stdout
                 for seed in (1, 1, 5)]
        self.assertEqual(lines, ["946684803\t2.0\n", "946684803\t2.0\n", "946684807\t2.0\n"])

    def test_flushing_prints_an_unfinished_line(self):
        self.assertEqual(self.play("require('quiver.compat') io.write(1) io.flush()").stdout, "1\n")

    def test_a_games_own_file_wins_over_a_stock_module(self):
        (self.folder / "game" / "quiver").mkdir(parents=True)
        (self.folder / "game" / "quiver" / "compat.lua").write_text("return 'own'")
        self.assertEqual(self.play("print(require('quiver.compat'), os)").stdout, "own\tnil\n")

    def test_game_read_gives_a_file_or_a_reason(self):
        game = self.game("""
            print(game.read("map.json"), game.read("absent"))
            print(game.read("../stats.json"))
            game.read = "own" print(game.read)
        """, {"map.json": b"[1]"})
        self.assertRegex(self.quiver("run", game, "--headless", "--ticks", 1).stdout,
                         r"^\[1\]\tnil\t.*'absent'.*\nnil\t.+\nown\n$")

    def test_what_is_missing_says_what_to_use(self):
        for source, advice in (("math.randomseed(os.time())", "game.time"),
                               ("require('os')", "game.time"), ("io.open('a')", "game.read"),
                               ("dofile('a.lua')", "require"), ("debug.getinfo(1)", "traceback"),
                               ("io.open('a')", "save.read"), ("unpack({})", "table.unpack")):
            with self.subTest(source):
                message = self.play(source, status=1).stderr
                self.assertRegex(message, f"main.lua:1: .*; .*{advice}")
                self.assertIn("quiver.compat", message)
