"""`quiver pack`, and the executables that it makes."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import zipfile

from harness import PATIENCE, ROOT, PlayerTest, invocation, make_png

MAIN = 'pool.define("a", { sprite = "dot.png" }) print(require("lib.words"), game.args[1])'
HEADLESS = ("--headless", "--ticks", "1")


class PackTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.source = self.game(MAIN, {"dot.png": make_png([[0xFF0000FF]])})
        self.write("lib/words.lua", 'return "hello"')

    def write(self, name, text):
        (self.source / name).parent.mkdir(exist_ok=True)
        (self.source / name).write_text(text)

    def pack(self, output, game="game", **variables):
        self.quiver("pack", game, "-o", output, **variables)
        return self.folder / output

    def launch(self, *command, status=0, cwd=None, **variables):
        how = invocation(command, self.folder, variables)
        how |= {"args": command, "cwd": cwd or self.folder}
        result = subprocess.run(**how, timeout=PATIENCE)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def names_in(self, path):
        with zipfile.ZipFile(path) as archive:
            self.assertIsNone(archive.testzip())
            return archive.namelist()

    def test_the_executable_runs_from_anywhere_without_its_source(self):
        (self.folder / "bin").mkdir()
        packed = self.pack("bin/play")
        shutil.rmtree(self.source)
        (self.folder / "link").symlink_to(packed)
        for command in (packed, "play", self.folder / "link"):
            result = self.launch(command, *HEADLESS, "--", "you", cwd="/", PATH=str(packed.parent))
            self.assertEqual(result.stdout, "hello\tyou\n")

    def test_folder_zip_and_executable_play_alike(self):
        game = ROOT / "scripts" / "boss"
        options = ("--seed", "3", "--ticks", "200", "--", "--bot")
        expected = self.stats("run", game, "--record", "run.replay", *options)["hash"]
        self.assertEqual(self.stats("run", self.pack("boss.zip", game), *options)["hash"], expected)
        result = self.launch(self.pack("boss", game), "--headless", "--replay", "run.replay",
                             "--stats", "-")
        self.assertEqual(json.loads(result.stdout.splitlines()[-1])["hash"], expected)

    def test_the_executable_has_no_commands(self):
        packed = self.pack("play")
        self.assertIn("See 'play --help'", self.launch(packed, "new", "x", status=2).stderr)
        self.assertNotRegex(self.launch(packed, "--help").stdout, "dodge|pack")

    def test_a_truncated_executable_says_so(self):
        zip_size = self.pack("play.zip").stat().st_size
        packed = self.pack("play")
        for lost in (1, zip_size - 1):
            os.truncate(packed, packed.stat().st_size - lost)
            self.assertIn("cut short", self.launch(packed, *HEADLESS, status=1).stderr)

    def test_it_names_the_libraries_that_the_binary_does(self):
        report = self.quiver("pack", "game", "-o", "play").stdout
        dynamic = self.launch("readelf", "--dynamic", "play", LC_ALL="C").stdout
        needed = re.findall(r"NEEDED.*\[(.*)\]", dynamic)
        self.assertIn("libSDL2-2.0.so.0", needed)
        self.assertEqual(re.findall(r"^  (\S+)", report, re.MULTILINE), needed)

    def test_it_says_how_to_get_a_player_that_is_missing_or_stale(self):
        self.assertIn("./dev players linux", self.quiver("pack", "game", "-o", "play").stdout)
        for output, target, player in (("a.exe", "windows", "quiver.exe"),
                                       ("a.html", "web", "page.html")):
            result = self.quiver("pack", "game", "-o", output, status=1)
            self.assertRegex(result.stderr,
                             f"the runner for {target} is missing.*\n  ./dev players {target}\n")
            (self.folder / target).mkdir()
            (self.folder / target / player).write_text("Quiver player 0.0.1.")
            result = self.quiver("pack", "game", "-o", output, status=1)
            self.assertRegex(result.stderr, f"another version.*\n  ./dev players {target}\n")
            self.assertFalse((self.folder / output).exists())

    def test_a_game_that_fails_as_it_starts_is_packed_with_a_warning(self):
        self.write("main.lua", '\ngame.config { icon = "gone.png" }')
        self.assertRegex(self.quiver("pack", "game", "-o", "play").stderr,
                         "(?s)main.lua:2: .*gone.png.*warning: the game fails")

    def test_a_large_file_is_named(self):
        self.write("old.tar", "x" * (1 << 20))
        self.assertIn("is old.tar (1024 KiB)", self.quiver("pack", "game", "-o", "a").stdout)

    def test_packing_reads_and_writes_no_save(self):
        self.write("main.lua", """game.config { id = "kept" }
            function game.on_start() assert(not save.read("slot")) save.write("slot", {}) end""")
        self.assertEqual(self.quiver("pack", "game", "-o", "play").stderr, "")
        self.assertFalse((self.folder / "data").exists())
        self.quiver("run", "game", *HEADLESS)
        self.assertTrue((self.folder / "data/kept/slot.save").exists())
        self.assertEqual(self.quiver("pack", "game", "-o", "play").stderr, "")

    def test_the_executable_carries_its_licences(self):
        notices = self.launch(self.pack("play"), "--licences").stdout
        for words in ("the Quiver authors", "Lua.org", "SIL OPEN FONT LICENSE", "David Reid"):
            self.assertIn(words.lower(), notices.lower())

    def test_the_bytes_depend_only_on_the_files(self):
        first = [self.pack(name, TZ="UTC0").read_bytes() for name in ("a.zip", "a")]
        moved = shutil.copytree(self.source, self.folder / "moved")
        os.utime(moved / "main.lua", (1e9, 1e9))
        (moved / "dot.png").chmod(0o700)
        again = [self.pack(name, moved, TZ="KST-9").read_bytes() for name in ("b.zip", "b")]
        self.assertTrue(first == again)
        self.assertTrue(first[0] == self.pack("c.zip", "a.zip").read_bytes())

    def test_what_is_left_out(self):
        for name in (".luarc.json", ".git/config", "lib/.words.lua.swp", "main.lua~", "out.zip"):
            self.write(name, "x")
        self.write("types/pool.lua", "---@meta\npool = {}")
        self.write("types/enemies.lua", "return {}")
        self.write("old.html", "<!DOCTYPE html>\n<!-- A packed Quiver game -->\n")
        os.mkfifo(self.source / "pipe")
        for output in ("game/out.zip", "game/play", "game/out.zip"):
            self.assertEqual(self.names_in(self.pack(output)),
                             ["dot.png", "lib/words.lua", "main.lua", "types/enemies.lua"])

    def test_links_are_followed_but_not_in_circles(self):
        (self.source / "more").symlink_to("lib")
        self.assertIn("more/words.lua", self.names_in(self.pack("a.zip")))
        (self.source / "lib" / "up").symlink_to("..")
        result = self.quiver("pack", "game", "-o", "a.zip", status=1)
        self.assertIn("a link to a folder that holds it", result.stderr)

    def test_a_lone_script_takes_what_it_names(self):
        (self.source / "main.lua").rename(self.source / "tiny.lua")
        self.write("diary.txt", "private")
        packed = self.pack("tiny.zip", "game/tiny.lua")
        self.assertEqual(self.names_in(packed), ["dot.png", "lib/words.lua", "main.lua"])
        self.assertIn("hello", self.quiver("run", packed, *HEADLESS).stdout)

    def test_a_lone_script_takes_the_images_of_its_sheets(self):
        frames = '"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}'
        recorded = {"own": "../pictures/far.png", "moved": "C:\\\\art\\\\near.png", "twin": ""}
        for name, image in recorded.items():
            self.write(f"art/{name}.json", '{%s, "meta": {"image": "%s"}}' % (frames, image))
        images = ["art/near.png", "art/twin.png", "pictures/far.png"]
        for name in images + ["art/unused.png"]:
            (self.source / name).parent.mkdir(exist_ok=True)
            (self.source / name).write_bytes((self.source / "dot.png").read_bytes())
        self.write("art/data.json", '["unused.png"]')
        self.write("tiny.lua", """
            game.read("art/data.json")
            pool.define("a", { sprite = "art/own.json" })
            pool.define("b", { sprite = "art/moved.json#a" })
            pool.define("c", { sprite = "art/twin.json" })""")
        packed = self.pack("tiny.zip", "game/tiny.lua")
        sheets = [f"art/{name}.json" for name in recorded]
        self.assertEqual(self.names_in(packed),
                         sorted(images + sheets + ["art/data.json", "main.lua"]))
        self.quiver("run", packed, *HEADLESS)

    def test_scripts_are_read_as_run_reads_them(self):
        words = self.source / "lib" / "words.lua"
        for data in (b'\xef\xbb\xbfreturn "hello"', b'#!/usr/bin/lua\nreturn "hello"'):
            words.write_bytes(data)
            self.assertIn("hello", self.quiver("run", self.pack("a.zip"), *HEADLESS).stdout)
        for data in (b"\x1bLua", 'return "한글"'.encode("cp949")):
            words.write_bytes(data)
            result = self.quiver("pack", "game", "-o", "a.zip", status=1)
            self.assertRegex(result.stderr, "^game/lib/words.lua:1: ")

    def test_a_failure_leaves_the_last_output(self):
        before = self.pack("play").read_bytes()

        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        result = subprocess.run(**invocation(("pack", "game", "-o", "play"), self.folder, {}),
                                preexec_fn=fill_the_disk, timeout=PATIENCE)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write play", result.stderr)
        self.write("lib/unused.lua", "\nlocal = 1")
        result = self.quiver("pack", "game", "-o", "play", status=1)
        self.assertRegex(result.stderr, "^game/lib/unused.lua:2: ")
        self.assertTrue((self.folder / "play").read_bytes() == before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["game", "play"])

    def test_outputs_that_would_destroy_something(self):
        self.pack("a.zip")
        for game, output in (("game", "game/main.lua"), ("game", "game"), ("a.zip", "./a.zip"),
                             ("game", "missing/a.zip")):
            self.assertIn("cannot write", self.quiver("pack", game, "-o", output, status=1).stderr)
        self.assertEqual((self.source / "main.lua").read_text(), MAIN)

    def test_wrong_usage(self):
        for words in ("pack", "pack game", "pack -o a", "pack game -o a --headless",
                      "run game -o a", "new", "new a b", "new a -o b", "run game --target web",
                      "pack game -o a --target mac", "pack game -o a --target web",
                      "pack game -o a.zip --target windows", "pack game -o a.exe --target linux",
                      "pack game -o a.exe --fonts all", "pack game -o a.zip --memory 64",
                      "pack game -o a.html --fonts some", "pack game -o a.html --memory 31",
                      "pack game -o a.html --memory 1025"):
            self.assertIn("--help", self.quiver(*words.split(), status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["game"])
