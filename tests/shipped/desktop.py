"""A packed game in a window of a virtual display."""

import json
import shutil
import subprocess

from editing import Transcript
from harness import PATIENCE, wait_for
from painting import SCENE, SCENE_FILES, scene_differences
from shipping import DODGE, REPLAYS, call

BLUE = 0x2040C0


class Desktop:
    """`launch` holds the arguments for Popen; `saves` is the folder of every game's saves."""

    def __init__(self, test, title, launch, saves):
        self.test, self.display = test, test.display
        self.title, self.launch, self.saves = title, launch, saves

    def start(self, ready=None):
        """Focuses its window, once `ready(self)` is true."""
        self.process = subprocess.Popen(**self.launch, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT)
        self.test.addCleanup(self.stop)
        self.output = Transcript(self.process.stdout)
        if ready:
            wait_for(lambda: ready(self), "the window")
        xdotool = self.display.xdotool
        self.window = xdotool("search", "--sync", "--onlyvisible", "--name", self.title)
        xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window,
                "mousemove", 1270, 400)  # the pointer is part of the picture
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.expect_pixel(5, 5, 0)

    def tap(self, key):
        self.display.xdotool("key", key)

    def hold(self, key, down=True):
        self.display.xdotool("keydown" if down else "keyup", key)

    def picture(self):
        return self.display.screen()

    def expect_pixel(self, x, y, color):
        wait_for(lambda: self.picture().at(x, y) == color, f"{color:06x} at {x}, {y}")

    def save(self):
        return (self.saves / "arrow-dodge" / "best.save").read_text()


class DesktopChecks:
    """Tests for Windows and Linux alike. The ShippingTest that takes them has a `display`, a
    `saves` folder, the `SUFFIX` of its programs, and `launch(program, *arguments)` for Popen."""

    def open(self, title, program, *arguments):
        return Desktop(self, title, self.launch(program, *arguments), self.saves)

    def call(self, program, *arguments):
        return call(**self.launch(program, *arguments))

    def test_the_sample_replays_play(self):
        for game, replay in REPLAYS.items():
            with self.subTest(game.name):
                options = ("--replay", shutil.copy(replay, self.folder), "--no-draw")
                expected = self.stats("run", game, *options)
                output = self.call(self.pack(game, "game" + self.SUFFIX), "--headless", "--no-draw",
                                   "--replay", replay.name, "--stats", "-")
                stats = json.loads(output.splitlines()[-1])
                self.assertEqual((stats["ticks"], stats["hash"]),
                                 (expected["ticks"], expected["hash"]))

    def test_arrow_dodge_plays_and_keeps_its_best_time(self):
        program = self.pack(DODGE, "dodge" + self.SUFFIX)
        self.play_dodge(self.open("^Arrow Dodge$", program, "--seed", "1"))

    def test_sheets_meshes_and_shaders_draw_in_pixel_mode(self):
        program = self.pack(self.game(SCENE, SCENE_FILES), "scene" + self.SUFFIX)
        game = self.open("^Scene$", program).start()
        self.display.xdotool("windowsize", game.window, 237, 131)
        wait_for(lambda: not scene_differences(game.picture(), 237, 131), "the scene")

    def test_an_error_waits_in_a_window(self):
        program = self.pack(self.game("""
            game.config { title = "Brittle" }
            function game.on_update() error("it broke") end
        """), "brittle" + self.SUFFIX)

        def shows_a_heading(game):
            picture = game.picture()
            return any(picture.at(x, y) == 0xFF6B7A for x in range(250, 560) for y in range(240))

        game = self.open("^Brittle$", program).start(ready=shows_a_heading)
        game.output.expect("main.lua:2: it broke")
        self.assertIsNone(game.process.poll())
        game.tap("Return")
        self.assertEqual(game.process.wait(PATIENCE), 1)

    def test_with_no_opengl_a_message_box_says_so(self):
        def shows_a_box(game):
            picture = game.picture()
            return len({picture.at(x, y) for x in range(600, 640) for y in range(100, 500)}) > 2

        game = self.open("^Bare$", self.pack(self.game("game.config { title = 'Bare' }"),
                                             "bare" + self.SUFFIX))
        game.launch["env"] = game.launch["env"] | {"SDL_OPENGL_LIBRARY": "absent",
                                                   "SDL_VIDEO_GL_DRIVER": "absent"}
        game.start(ready=shows_a_box).output.expect("OpenGL")
        game.tap("Return")
        self.assertEqual(game.process.wait(PATIENCE), 1)

    def test_the_developer_keys_are_off_unless_asked_for(self):
        program = self.pack(self.game("""
            game.config { title = "Keys", background = 0x2040C0 }
            input.bind("mine", "f3")
            function game.on_update() if input.pressed("mine") then print("F3 is mine") end end
        """), "keys" + self.SUFFIX)
        game = self.open("^Keys$", program).start()
        game.expect_pixel(1260, 20, BLUE)
        game.tap("F3")
        game.output.expect("F3 is mine")
        self.assertEqual(game.picture().at(1260, 20), BLUE)
        game.stop()

        game = self.open("^Keys$", program, "--dev-keys").start()
        game.expect_pixel(1260, 20, BLUE)
        game.tap("F3")
        wait_for(lambda: game.picture().at(1260, 20) != BLUE, "the overlay")

    def test_it_carries_its_notices(self):
        program = self.pack(self.game(""), "empty" + self.SUFFIX)
        self.assert_notices(self.call(program, "--licences"), "Sam Lantinga")
