"""Menus, typing and the window, with real keys and a real pointer on a virtual display."""

import shutil

from editing import Transcript
from harness import ROOT, PlayerTest, wait_for
from virtual_display import VirtualDisplay

BLUE = 0x2040C0
# Its window is 320 by 180. The title's rows lie at y = 88, 101 and 114.
GAME = """
    game.config { title = "Menus", id = "menus", width = 320, height = 180, background = 0x2040C0 }
    local scene, ui = require("quiver.scene"), require("quiver.ui")
    local typed, was_typing = "", false
    ui.theme = { veil = 0 }
    scene.define("title", ui.menu { title = "Title",
      ui.button("Play", function() scene.go("play") end),
      ui.button("Options", ui.options()),
      ui.field("Name", { on_change = function(name) typed = name end }),
    })
    scene.define("play", { update = function()
      if input.any_pressed() then print(input.any_pressed(), ("%d %d"):format(input.move())) end
      if input.pressed("x") then game.window { scale = 2 } end
    end })
    scene.go("title")
    function game.on_update()
      if was_typing ~= input.typing() then print(was_typing and "name " .. typed or "typing") end
      was_typing = input.typing()
      if input.pressed("f12") then print("fullscreen", game.window().fullscreen) end
      if input.pressed("f10") then print("label", input.label("w"), game.date().year) end
      if input.pressed("f4") then game.quit() end
    end
"""


class MenusTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.display = VirtualDisplay(self.folder, 1280, 720)
        self.addCleanup(self.display.close)
        self.xdotool = self.display.xdotool

    def open(self, *arguments):
        self.player = self.start("run", self.game(GAME), "--no-watch", *arguments,
                                 DISPLAY=self.display.name, LC_ALL="C.UTF-8")
        self.out = Transcript(self.player.stdout)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "Menus")
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        self.press()

    def press(self, *keys):
        """Two keys that fall in one tick are one step, so each waits for the last to be seen."""
        for key in (*keys, None):
            self.xdotool("key", *filter(None, [key]), "F12")
            answer = self.out.expect("fullscreen")
        return answer

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", 1)
        self.press()

    def quit(self):
        self.xdotool("key", "F4")
        self.assertEqual(self.player.wait(), 0)

    def test_a_movement_key_is_rebound_and_kept(self):
        self.open()
        self.click(160, 101)
        self.press("Up", "Up", "Return")
        self.xdotool("key", "Return")
        saved = self.folder / "data/menus/ui-options.save"
        wait_for(lambda: self.xdotool("key", "i") or saved.exists(), "the new key to be saved")
        self.quit()
        self.open()
        self.click(160, 88)
        for key, line in (("i", "i\t0 -1"), ("w", "w\t0 0"), ("s", "s\t0 1")):
            self.xdotool("key", key)
            self.out.expect(line)
        for button, name in ((4, "wheelup"), (5, "wheeldown"), (8, "back"), (9, "forward")):
            self.xdotool("click", button)
            self.out.expect(f"mouse:{name}")

    def test_quick_typing_arrives_whole_and_replays(self):
        self.display.remap_keys("ediaeresis", "UBBFC")
        self.open("--record", "run.replay")
        self.xdotool("keydown", "d", "mousemove", 160, 114, "click", 1)
        self.out.expect("typing")
        self.press()
        keys = "Z o ediaeresis space K x BackSpace minus 9 space UBBFC Return F10".split()
        self.xdotool("keyup", "d", "key", "--delay", 1, *keys)
        self.assertEqual(self.out.expect("name"), "name Zoë K-9 민")
        self.quit()
        replayed = self.quiver("run", "game", "--headless", "--replay", "run.replay")
        self.assertIn("name Zoë K-9 민\n", replayed.stdout)

    def test_labels_follow_the_layout_and_replay(self):
        self.display.set_layout("fr")
        self.open("--record", "run.replay")
        self.xdotool("key", "F10")
        line = self.out.expect("label\tZ")
        self.quit()
        replayed = self.quiver("run", "game", "--headless", "--replay", "run.replay")
        self.assertIn(line, replayed.stdout)

    def test_the_game_sizes_its_window_and_fullscreen_is_kept(self):
        def fills_the_screen():
            return self.display.screen().at(1279, 719) == BLUE

        self.display.start_window_manager()
        self.open()
        self.press("Return", "x")
        wait_for(lambda: "640x360" in self.xdotool("getwindowgeometry", self.window), "its size")
        self.quit()
        self.open()
        self.press("Down", "Return", "Down", "Down", "Down", "Return")
        wait_for(fills_the_screen, "fullscreen")
        self.quit()
        self.open()
        wait_for(fills_the_screen, "fullscreen again")
        self.xdotool("key", "F11")
        wait_for(lambda: self.press().endswith("false"), "the game to see F11")
        self.quit()
        saved = self.folder / "data/menus/ui-options.save"
        self.assertIn("fullscreen = false", saved.read_text())


class CopiedModulesTest(PlayerTest):
    def test_copies_in_the_game_work_and_win(self):
        game = self.game("""
            game.config { id = "copies" }
            local scene, ui = require("quiver.scene"), require("quiver.ui")
            local box = { x = 0 }
            scene.define("a", { menu = ui.options(),
              enter = function() require("quiver.tween").to(box, 0.05, { x = 3 }) end })
            scene.go("a")
            function game.on_quit() print(box.x, copies) end
        """)
        shutil.copytree(ROOT / "engine/script/quiver", game / "quiver",
                        ignore=shutil.ignore_patterns("plugin.lua"))
        for path in game.glob("quiver/**/*.lua"):
            path.write_text("copies = (copies or 0) + 1 " + path.read_text())
        self.assertEqual(self.quiver("run", game, "--headless", "--ticks", 5).stdout, "3\t9\n")
