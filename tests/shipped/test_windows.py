"""Packed Windows games, and the zip of Quiver itself, under wine."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from desktop import BLUE, DesktopChecks
from editing import edit
from harness import ROOT, make_png
from shipping import DODGE, LUA_TESTS, MIX, SAMPLES, ShippingTest, call
from virtual_display import VirtualDisplay

PREFIX = ROOT / "build-players" / "wine"
SYSTEM_DLLS = set("""advapi32 bcrypt gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32
    user32 version winmm""".split())
FALLING = """
    game.config { title = "Falling", id = "falling", background = 0x2040C0 }
    local WORD = require("말")
    function game.on_start() assert(save.write("slot", { word = WORD })) end
    function game.on_draw() print(WORD .. " " .. game.tick .. ".") end
"""


class WindowsTest(DesktopChecks, ShippingTest):
    SUFFIX = ".exe"

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="quiver-")
        cls.addClassCleanup(folder.cleanup)
        cls.display = VirtualDisplay(folder.name, 1280, 720)
        cls.addClassCleanup(cls.display.close)
        cls.environment = {
            "PATH": os.environ["PATH"], "HOME": folder.name, "LANG": "C.UTF-8", "WINEDEBUG": "-all",
            "DISPLAY": cls.display.name, "WINEPREFIX": PREFIX, "SDL_AUDIODRIVER": "dummy",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}  # nothing to download
        PREFIX.mkdir(exist_ok=True)
        # The server stays, or each program would wait for a new one. It would hold a pipe open.
        quietly = dict(env=cls.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        subprocess.run(["wineserver", "--persistent"], **quietly, check=True)
        cls.addClassCleanup(subprocess.run, ["wineserver", "--kill"], **quietly)
        subprocess.run(["wine", "wineboot"], **quietly, check=True)
        (cls.saves,) = PREFIX.glob("drive_c/users/*/AppData/Roaming")

        with zipfile.ZipFile(next((ROOT / "build").glob("quiver-*-windows.zip"))) as archive:
            archive.extractall(Path(folder.name) / "도구")
        (cls.tools,) = (Path(folder.name) / "도구").iterdir()
        cls.exe = cls.tools / "quiver.exe"

    def setUp(self):
        super().setUp()
        for saves in self.saves.glob("*/*.save"):
            saves.unlink()

    def launch(self, program, *arguments):
        return dict(args=["wine", program, *arguments], cwd=self.folder, env=self.environment)

    def test_the_lua_tests_pass(self):
        shutil.copytree(LUA_TESTS[0].parent, self.folder / "lua")
        for test in LUA_TESTS:
            with self.subTest(test.name):
                self.assert_lua_test_passed(
                    self.call(self.exe, "run", f"lua\\{test.name}", "--headless", "--seed", "1"))

    def test_a_host_of_the_library_mixes_the_same_samples(self):
        call(["x86_64-w64-mingw32-gcc", "-I", self.tools / "include", MIX, "-L", self.tools / "lib",
              "-lquiver", "-o", self.folder / "mix.exe"])
        shutil.copy(self.tools / "lib/quiver.dll", self.folder)
        self.call("mix.exe", SAMPLES / "sounds", "windows.f32")
        self.assert_mixes_as_on_linux((self.folder / "windows.f32").read_bytes())

    def test_it_needs_only_system_dlls_and_no_console(self):
        table = call(["x86_64-w64-mingw32-objdump", "-p", self.pack(DODGE, "dodge.exe")])
        self.assertIn("(Windows GUI)", table)
        self.assertIn("kernel32.dll", table.lower())
        self.assertLessEqual(set(re.findall(r"dll name: (.*)\.dll", table.lower())), SYSTEM_DLLS)

    def test_the_title_and_icon_are_the_games(self):
        game = self.game('game.config { title = "화살 🏹", icon = "i.png" }',
                         {"i.png": make_png([[0x102030FF] * 2, [0x405060FF] * 2])})
        source = ROOT / "tests/shipped/describe.c"
        call(["x86_64-w64-mingw32-gcc", source, "-lversion", "-lgdi32", "-o", "describe.exe"],
             cwd=self.folder)
        self.assertEqual(self.call("describe.exe", self.pack(game, "a.exe").name).splitlines(),
                         ["화살 🏹", "top 102030, bottom 405060"])

    def test_new_and_pack_work_in_hangul_folders(self):
        self.call(self.exe, "new", "내 게임\\첫째")
        options = ("--headless", "--seed", "1", "--ticks", "200", "--stats", "결과.json")

        def play(*command):
            self.call(*command, *options)
            return re.search(r'"hash": ?"\w+"', (self.folder / "결과.json").read_text())[0]

        expected = play(self.exe, "run", "내 게임\\첫째")
        for name in ("놀이.exe", "놀이.zip", "놀이.html", "놀이"):
            self.call(self.exe, "pack", "내 게임\\첫째", "-o", name)
        self.assertEqual(play("놀이.exe"), expected)
        self.assertEqual(play(self.exe, "run", "놀이.zip"), expected)
        self.assertIn("<title>첫째</title>", (self.folder / "놀이.html").read_text("utf-8"))
        (self.folder / "놀이").chmod(0o755)
        call(["./놀이", *options], cwd=self.folder, env={"HOME": self.folder})
        self.assertIn(expected, (self.folder / "결과.json").read_text())

    def test_tests_and_a_batch_work_in_hangul_folders(self):
        self.call(self.exe, "new", "내 게임")
        self.assertIn("1 passed, 0 failed", self.call(self.exe, "test", "내 게임"))
        (self.folder / "내 게임" / "main.lua").write_text(
            "game.report { words = table.concat(game.args, '|') }")
        words = ["화살 🏹", "", 'a\\"b', "c d\\"]
        output = self.call(self.exe, "run", "내 게임", "--seeds", "1-5", "--ticks", "9",
                           "--stats", "-", "--", *words)
        lines = map(json.loads, output.splitlines())
        self.assertEqual([(line["seed"], line["report"]["words"]) for line in lines],
                         [(seed, "|".join(words)) for seed in range(1, 6)])

    def test_hot_reload_rewind_and_saves_work_in_hangul_folders(self):
        folder = self.game(FALLING, {"말.lua": 'return "하나"'.encode()}).rename(self.folder / "게임")
        game = self.open("^Falling$", self.exe, "run", "게임").start()
        game.expect_pixel(640, 360, BLUE)
        game.output.expect("하나")
        self.assertIn("하나", (self.saves / "falling/slot.save").read_text("utf-8"))
        edit(folder / "main.lua", "0x2040C0", "0x40C020")
        game.expect_pixel(640, 360, 0x40C020)
        edit(folder / "말.lua", "하나", "둘")
        game.output.expect("둘")
        game.hold("F7")
        game.output.expect(" 0.")
        game.hold("F7", False)
