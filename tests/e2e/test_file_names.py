"""Names mean the same in a folder and in a zip, and lead nowhere outside the game."""

import json
import os
import shutil
import unicodedata

from editing import Transcript, save
from harness import PlayerTest, make_png

DOT = make_png([[0xFF0000FF]])
FORMS = ("NFC", "NFD")


class NameTest(PlayerTest):
    def write(self, source, files=(), name="game"):
        game = self.folder / name
        shutil.rmtree(game, ignore_errors=True)
        for path, data in {"main.lua": source.encode(), **dict(files)}.items():
            (game / path).parent.mkdir(parents=True, exist_ok=True)
            (game / path).write_bytes(data)
        return game

    def play(self, game, status=0):
        return self.quiver("run", game, "--headless", "--ticks", 1, status=status)

    def folder_and_zip(self, game):
        return game, shutil.make_archive(self.folder / "zipped", "zip", game.parent, game.name)


class SpellingTest(NameTest):
    def test_composed_and_decomposed_names_find_each_other(self):
        accented = "".join(map(chr, range(0xC0, 0x100)))
        for in_script in FORMS:
            for on_disk in FORMS:
                source = f"""pool.define("a", {{ sprite = "그림 모음/화살 {accented}.png" }})
                             print(require("적.큰 뱀"))"""
                files = {f"그림 모음/화살 {accented}.png": DOT, "적/큰 뱀.lua": b"return 7",
                         "적/큰 배.lua": b"return 8"}
                folder = self.write(
                    unicodedata.normalize(in_script, source),
                    {unicodedata.normalize(on_disk, name): files[name] for name in files},
                    unicodedata.normalize(on_disk, "내 게임"))
                for game in self.folder_and_zip(folder):
                    with self.subTest((in_script, on_disk, game)):
                        self.assertEqual(self.play(game).stdout, "7\n")

    def test_backslashes_and_spare_separators(self):
        source = r"""for _, name in ipairs { "art\\a.png", ".\\art\\a.png", "art//./a.png" } do
                       pool.define("a", { sprite = name })
                     end
                     print(require("lib\\b"))"""
        folder = self.write(source, {"art/a.png": DOT, "lib/b.lua": b"return 7"})
        for game in self.folder_and_zip(folder):
            self.assertEqual(self.play(game).stdout, "7\n")

    def test_a_lone_script_is_packed_with_what_it_spells_otherwise(self):
        game = self.write(r'pool.define("a", { sprite = "art\\점.png" })',
                          {unicodedata.normalize("NFD", "art/점.png"): DOT})
        self.quiver("pack", game / "main.lua", "-o", "out.zip")
        self.play("out.zip")

    def test_a_file_that_is_spelt_otherwise_is_watched(self):
        module = unicodedata.normalize("NFD", "lib/말.lua")
        game = self.write(r'local m = require("lib\\말") function game.on_update() print(m[1]) end',
                          {module: b"return { 'first' }"})
        output = Transcript(self.start("run", game, "--headless", "--watch").stdout)
        output.expect("first")
        save(game / module, b"return { 'second' }")
        output.expect("second")

    def test_ways_to_name_the_game(self):
        game = self.write("print(require('b'))", {"b.lua": b"return 7"}, "my game")
        (self.folder / "link").symlink_to(game)
        shutil.copy(game / "main.lua", game / "OLD.LUA")
        for path in ("my game/", "./my game//", "my game/.", "link", "link/", "link/main.lua",
                     "link/OLD.LUA"):
            with self.subTest(path):
                self.assertEqual(self.play(path).stdout, "7\n")

    def test_the_wrong_case_names_the_real_file(self):
        files = {"Art/Ship.PNG": DOT, "Enemy.lua": b"", "Player.png": DOT}
        for source, real in (('pool.define("a", { sprite = "art/ship.png" })', "Art/Ship.PNG"),
                             ('require("enemy")', "Enemy.lua"),
                             ('pool.define("a", { sprite = "player.png" })', "Player.png"),
                             ('pool.define("a", { sprite = "Arrow.png" })', "arrow.png")):
            for game in self.folder_and_zip(self.write(source, files)):
                with self.subTest((source, game)):
                    self.assertRegex(self.play(game, 1).stderr,
                                     f"main.lua:1: .*there is '{real}'; letter case must match")
        game = self.write("")
        (game / "main.lua").rename(game / "Main.lua")
        self.assertIn("there is 'Main.lua'", self.play(game, 1).stderr)

    def test_files_that_differ_only_by_case_stay_apart(self):
        folder = self.write("print(require('a'), require('A'))",
                            {"a.lua": b"return 1", "A.lua": b"return 2"})
        for game in self.folder_and_zip(folder):
            self.assertEqual(self.play(game).stdout, "1\t2\n")


class ConfinementTest(NameTest):
    def setUp(self):
        super().setUp()
        self.outside = self.write("", {"Secret.lua": b"print('leaked')", "a.png": DOT}, "game2")

    def assert_refused(self, game, message):
        result = self.play(game, 1)
        self.assertRegex(result.stderr, "main.lua:1: .*" + message)
        self.assertEqual(result.stdout, "")

    def test_no_name_climbs_out(self):
        for name in ("../game2/a.png", "..\\game2\\a.png", "art/../../game2/a.png",
                     f"{self.outside}/a.png", "\\a.png"):
            for call in ("pool.define('a', { sprite = name })", "require(name)", "audio.play(name)",
                         "draw.measure('a', { font = name })"):
                with self.subTest((name, call)):
                    game = self.write(f"name = [[{name}]] function game.on_start() {call} end")
                    self.assert_refused(game, "inside the game's folder|require: module")

    def test_no_link_leads_out(self):
        for link, target, module in (("a.lua", "../game2/Secret.lua", "a"),
                                     ("a.lua", self.outside / "Secret.lua", "a"),
                                     ("lib", "../game2", "lib.Secret"),
                                     ("lib", "../game2", "lib.secret"),
                                     ("lib", "..", "lib.game2.Secret")):
            with self.subTest((link, target, module)):
                game = self.write(f"require('{module}')")
                (game / link).symlink_to(target)
                self.assert_refused(game, "a symbolic link leads to nothing inside")
                result = self.quiver("pack", game, "-o", "out.zip", status=1)
                self.assertIn("link", result.stderr)
                self.assertFalse((self.folder / "out.zip").exists())

    def test_links_within_the_game_work(self):
        game = self.write("print(require('near.a'), require('far'))", {"lib/a.lua": b"return 7"})
        (game / "near").symlink_to("lib")
        (game / "far.lua").symlink_to(game / "lib" / "a.lua")
        self.assertEqual(self.play(game).stdout, "7\t7\n")

    def test_pipes_and_circles_do_not_hang(self):
        game = self.write("require('a')")
        os.mkfifo(game / "a.lua")
        self.assert_refused(game, "not a plain file")
        self.assertIn("not a plain file", self.play(game / "a.lua", 1).stderr)
        (game / "a.lua").unlink()
        (game / "a.lua").symlink_to("a.lua")
        self.assert_refused(game, "symbolic link")

    def test_saves_stay_in_their_folder(self):
        game = self.write(r"""
            function game.on_start()
              for _, name in ipairs { "", ".", "..", "../x", "..\\x", "a/b", "a\0b", "a\nb" } do
                assert(not pcall(game.config, { id = name }))
                game.config { id = "mine" }
                assert(not pcall(save.write, name, {}) and not pcall(save.read, name))
              end
              assert(save.write("100%s 칸", { "%n\27[2J\255\n" }))
              assert(save.read("100%s 칸")[1] == "%n\27[2J\255\n")
            end""")
        before = set(self.folder.rglob("*"))
        self.play(game)
        path = self.folder / "data" / "mine" / "100%s 칸.save"
        self.assertEqual(set(self.folder.rglob("*")) - before, {path, *path.parents[:2]})
        self.assertNotIn("\x1b", path.read_text(encoding="utf-8"))

    def test_an_error_cannot_have_another_file_quoted(self):
        for source in ("error('../game2/Secret.lua:1: x', 0)",
                       "load('error({})', '@../game2/Secret.lua')()"):
            result = self.quiver("run", self.write(source), "--headless", "--watch", "--ticks", 1,
                                 status=1)
            self.assertIn("main.lua:1:", result.stderr)
            self.assertNotIn("leaked", result.stderr)


class TextTest(NameTest):
    def test_messages_hold_no_control_characters(self):
        for source in ("error(text)", "require(text)", "pool.define('a', { [text] = 1 })",
                       "pool.define('a', { sprite = text })",
                       "setmetatable({}, { __gc = function() error(text) end }) collectgarbage()"
                       " error()"):
            with self.subTest(source):
                game = self.write(r'text = "%s%n\27[2J\r\u{9B}\255화" ' + source + " --\x1b[2J")
                result = self.quiver("run", game, "--headless", "--watch", "--ticks", 1, status=1)
                self.assertIn(r"%s%n\x1B[2J\x0D\xC2\x9B\xFF화", result.stderr)
                self.assertNotRegex(result.stderr, "[\x1b\x9b\ufffd]")

    def test_stats_stay_json(self):
        game = self.write(r'pool.define("\"}\\%s\27\n\255\237\160\128화", {})')
        output = self.quiver("run", game, "--headless", "--ticks", 1, "--stats", "-").stdout
        self.assertEqual(list(json.loads(output)["pools"]), ['"}\\%s\x1b\n\xff\xed\xa0\x80화'])
