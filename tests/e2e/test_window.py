"""The real window, on a virtual display."""

import signal
import time

from harness import PlayerTest, read_png, wait_for
from virtual_display import VirtualDisplay

BLUE, RED, WHITE, BLACK = 0x2040C0, 0xFF0000, 0xFFFFFF, 0x000000

GAME = """
    game.config { title = "Under test", width = 320, height = 180, background = 0x2040C0 }
    input.bind("jump", "space")
    input.bind("point", "mouse:left")
    input.bind("report", "r")
    input.bind("leave", "q")
    local x, presses = 20, 0
    local ticks_in_frame, most_in_frame = 0, 0

    function game.on_update()
      ticks_in_frame = ticks_in_frame + 1
      x = math.max(20, math.min(280, x + input.move() * 20))
      if input.pressed("jump") then presses = presses + 1 print("pressed") end
      if input.released("jump") then print("released") end
      if input.pressed("point") then print(("%.1f %.1f"):format(input.mouse())) end
      if input.pressed("report") then print(game.tick .. " " .. most_in_frame) end
      if input.pressed("leave") then game.quit(presses) end
    end

    function game.on_draw()
      ticks_in_frame, most_in_frame = 0, math.max(most_in_frame, ticks_in_frame)
      draw.rect(x, 20, 20, 20, { color = 0xFFFFFF })
    end
"""


class WindowTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.display = VirtualDisplay(self.folder, 1280, 720)
        self.addCleanup(self.display.close)
        self.xdotool = self.display.xdotool

    def open(self, title, *arguments):
        """Starts the player, and puts its window at the top left with the focus."""
        self.player = self.start(*arguments, DISPLAY=self.display.name)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def open_test_game(self, *arguments):
        self.open("Under test", "run", self.game(GAME), *arguments)
        self.expect_pixels({(0, 0): BLUE, (30, 30): WHITE})

    def expect_pixels(self, colors):
        def shown():
            screen = self.display.screen()
            return all(screen.at(*point) == color for point, color in colors.items())
        wait_for(shown, colors)

    def next_line(self):
        return self.player.stdout.readline().strip()

    def report(self):
        self.xdotool("key", "r")
        return [int(word) for word in self.next_line().split()]

    def test_held_keys_move_what_is_drawn(self):
        self.open_test_game()
        self.xdotool("keydown", "d")
        self.expect_pixels({(30, 30): BLUE, (290, 30): WHITE})
        self.xdotool("keyup", "d", "keydown", "Left")
        self.expect_pixels({(30, 30): WHITE, (290, 30): BLUE})

    def test_a_frame_built_in_the_drivers_memory_is_shown_painted_over_and_saved(self):
        crowd = GAME + """
            pool.define("tile", { width = 20, height = 20, color = 0xFF0000 })
            pool.define("hidden", { width = 40, height = 40, visible = false })
            function game.on_start() pool.get("hidden", 100, 120) end
            function game.on_late_update()
              pool.release_all("tile")
              for _ = 1, x < 280 and 5000 or 0 do pool.get("tile", 200, 120) end
            end
        """
        self.open("Under test", "run", self.game(crowd), "--screenshot", "shot.png")
        self.expect_pixels({(30, 30): WHITE, (200, 120): RED, (80, 120): BLUE})
        self.xdotool("keydown", "d")
        self.expect_pixels({(290, 30): WHITE, (200, 120): BLUE})
        self.xdotool("keyup", "d", "keydown", "a", "key", "F2")
        self.expect_pixels({(30, 30): WHITE, (200, 120): RED, (80, 120): 0xFF40FF})
        self.xdotool("key", "q")
        self.assertEqual(self.player.wait(), 0)
        picture = read_png(self.folder / "shot.png")
        self.assertEqual((picture.at(200, 120), picture.at(30, 30)), (RED, WHITE))

    def test_each_brief_tap_is_seen_once(self):
        self.open_test_game()
        for _ in range(5):
            self.xdotool("key", "--delay", 0, "space")
            self.assertEqual([self.next_line(), self.next_line()], ["pressed", "released"])
        self.xdotool("key", "q")
        self.assertEqual(self.player.wait(), 5)

    def test_losing_the_focus_releases_held_keys(self):
        self.open_test_game()
        self.xdotool("keydown", "space")
        self.assertEqual(self.next_line(), "pressed")
        root = self.xdotool("search", "--maxdepth", 0, "--name", "")
        self.xdotool("mousemove", 1000, 600, "windowfocus", root)
        self.assertEqual(self.next_line(), "released")

    def test_resizing_letterboxes_the_picture_and_the_mouse(self):
        self.open_test_game("--screenshot", "shot.png")
        self.xdotool("windowsize", self.window, 640, 560)
        self.expect_pixels({(0, 99): BLACK, (0, 100): BLUE, (639, 459): BLUE, (639, 460): BLACK,
                            (41, 141): WHITE, (78, 178): WHITE, (82, 182): BLUE})
        self.xdotool("mousemove", 200, 150, "click", 1)
        self.assertEqual(self.next_line(), "100.0 25.0")

        self.xdotool("windowsize", self.window, 720, 180)
        self.expect_pixels({(199, 0): BLACK, (200, 0): BLUE, (519, 179): BLUE, (520, 179): BLACK})
        self.xdotool("key", "q")
        self.assertEqual(self.player.wait(), 0)
        picture = read_png(self.folder / "shot.png")
        self.assertEqual((picture.size, picture.at(30, 30)), ((320, 180), WHITE))

    def test_f11_switches_fullscreen_and_closing_ends_the_game(self):
        self.display.start_window_manager()
        self.open("Under test", "run", self.game(GAME))
        self.expect_pixels({(160, 120): BLUE, (1279, 719): BLACK})
        self.xdotool("key", "F11")
        self.expect_pixels({(1279, 719): BLUE, (120, 120): WHITE})
        self.xdotool("key", "F11")
        self.expect_pixels({(1279, 719): BLACK})
        self.xdotool("key", "alt+F4")
        self.assertEqual(self.player.wait(), 0)

    def test_a_stall_is_skipped_and_the_window_responds(self):
        began = time.monotonic()
        self.open_test_game()
        self.player.send_signal(signal.SIGSTOP)
        time.sleep(5)  # the stall under test, not a wait
        self.player.send_signal(signal.SIGCONT)
        self.xdotool("keydown", "d")
        self.expect_pixels({(290, 30): WHITE})
        ticks, most_in_frame = self.report()
        self.assertIn(most_in_frame, (4, 5))  # 4 if the pacer was part of a tick ahead
        self.assertLess(ticks, (time.monotonic() - began - 4) * 60)

    def test_the_bundled_game_is_played_from_the_keyboard(self):
        def ship_is_at(x, y):
            screen = self.display.screen()
            return all(screen.at(x + dx, y + dy) & 255 > 200 for dx in (-2, 2) for dy in (-2, 2))

        self.open("Arrow Dodge", "--seed", 1, "--", "--immortal")
        wait_for(lambda: self.display.screen().at(1279, 719) != BLACK, "the title screen")
        self.assertFalse(ship_is_at(948, 360))
        self.xdotool("key", "space", "keydown", "d")
        wait_for(lambda: ship_is_at(948, 360), "the ship to reach the rim")
