"""Live editing in the real window: what is shown, and the function keys."""

import shutil

from editing import Transcript, edit
from harness import ROOT, PlayerTest, wait_for
from virtual_display import VirtualDisplay

BLUE, ERROR_STRIPE, GOOD_STRIPE, TIMELINE = 0x2040C0, 0xFF6B7A, 0x5BE49B, 0x5CC8FF
TYPING = 0x1B2440
STRIPE = (17, 30)  # on the edge of the first notice

DUEL = """
    game.config { title = "Duel", background = 0x2040C0 }
    local AIM = 0
    pool.define("hero", { width = 40, height = 40, color = 0x000000 })
    pool.define("shot", { radius = 4, speed = 600 })
    collide.on("hero", "shot", function(hero) pool.release(hero) print("died") end)
    local function fire() pool.get("shot", 340, 360, AIM) end
    function game.on_start()
      print("started")
      pool.get("hero", 640, 360)
      task.start(function()
        task.wait(0.5)
        fire()
        task.wait(1)
        print("heroes " .. pool.count("hero"))
      end)
    end
    function game.on_draw() print("showing " .. game.tick .. ".") end
"""

# A pixel game, which a window of 1280 x 720 shows three times as large, between black bars.
FIELD = """
    game.config { title = "Field", width = 320, height = 200, pixels = true, background = 0x2040C0 }
    local speed, fails_at = 5, nil
    input.bind("act", "e", "enter", "escape", "mouse:left")
    input.bind("mark", "m")
    pool.define("speck", { radius = 0.5, fields = { hp = 3 } })
    function game.on_start()
      camera.x, camera.y, camera.zoom = 1000, 1000, 2
      task.after(0.2, function() pool.get("speck", 990, 1010) print("born") end)
    end
    function game.on_update()
      if input.pressed("act") then print("acted") end
      if input.pressed("mark") then print("marked at speed " .. speed) end
      assert(game.tick ~= fails_at, "doomed")
    end
    function game.on_draw() print("showing " .. game.tick .. ".") end
"""
SPECK = (580, 420)


class LiveWindowTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.display = VirtualDisplay(self.folder, 1280, 720)
        self.addCleanup(self.display.close)
        self.xdotool = self.display.xdotool

    def open(self, title, game, *arguments):
        self.main = game / "main.lua"
        self.player = self.start("run", game, *arguments, DISPLAY=self.display.name)
        self.out, self.err = Transcript(self.player.stdout), Transcript(self.player.stderr)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        self.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def expect_pixel(self, point, color, shown=True):
        wait_for(lambda: (self.display.screen().at(*point) == color) == shown,
                 f"{color:06x} to {'come to' if shown else 'leave'} {point}")

    def rewind_to_start(self):
        self.out.skip()
        self.xdotool("keydown", "F7")
        self.out.expect("showing 0.")
        self.xdotool("keyup", "F7")

    def test_dodge_changes_while_it_plays(self):
        game = shutil.copytree(ROOT / "scripts" / "dodge", self.folder / "dodge")
        self.open("Arrow Dodge", game, "--", "--bot", "--immortal")
        self.expect_pixel((4, 4), 0x060814)
        edit(self.main, "background = 0x060814", "background = 0x2040C0")
        self.expect_pixel((4, 4), BLUE)
        self.expect_pixel(STRIPE, GOOD_STRIPE)

        # The hook is new, and the run that it reads is the old one.
        edit(self.main, "screen.arena(difficulty.level())", "screen.arena(difficulty.level())\n"
             "  if run.seconds > 0 then draw.rect(0, 0, 10, 10, { color = 0xFF00FF }) end\n")
        self.expect_pixel((4, 4), 0xFF00FF)
        edit(game / "screen.lua", "local x, y = arena.x, arena.y", "local x, y = arena.x + {}, 0")
        self.expect_pixel(STRIPE, ERROR_STRIPE)
        self.expect_pixel((4, 4), BLUE)  # on_draw is skipped
        edit(game / "screen.lua", "arena.x + {}, 0", "arena.x, arena.y")
        self.expect_pixel((4, 4), 0xFF00FF)
        self.expect_pixel(STRIPE, ERROR_STRIPE, shown=False)

    def test_rewind_to_before_a_death_edit_and_survive(self):
        self.open("Duel", self.game(DUEL))
        self.out.expect("heroes 0")
        self.expect_pixel((640, 360), BLUE)
        self.rewind_to_start()
        self.expect_pixel((640, 360), 0x000000)
        edit(self.main, "AIM = 0", "AIM = 0.5")
        self.err.expect("reloaded main.lua")
        self.xdotool("key", "F6")
        self.assertEqual(self.out.expect("heroes"), "heroes 1")
        self.assertEqual((self.out.lines.count("died"), self.out.lines.count("started")), (1, 1))

    def test_pause_step_scrub_and_restart(self):
        self.open("Duel", self.game(DUEL))
        self.out.expect("heroes 0")
        self.xdotool("key", "F6")
        self.expect_pixel((640, 678), TIMELINE)
        self.out.skip()
        tick = int(self.out.expect("showing").split()[1][:-1])
        self.xdotool("key", "F9")
        self.out.expect(f"showing {tick + 1}.")
        self.rewind_to_start()
        self.expect_pixel((640, 678), TIMELINE, shown=False)
        self.xdotool("keydown", "F8")
        self.out.expect(f"showing {tick + 1}.")
        self.xdotool("keyup", "F8", "key", "F5")
        self.out.expect("started")
        self.assertEqual(self.out.expect("showing"), "showing 0.")

    def test_the_overlay_and_hitboxes_need_no_watch(self):
        self.open("Duel", self.game(DUEL.replace("AIM = 0", "AIM = 1")), "--no-watch")
        self.expect_pixel((620, 360), 0x000000)
        self.xdotool("key", "F2", "key", "F3")
        self.expect_pixel((1260, 20), BLUE, shown=False)
        wait_for(lambda: self.display.screen().at(620, 360) >> 8 & 255 > 128, "a green outline")
        self.expect_pixel((640, 360), 0x000000)
        self.xdotool("key", "F2", "key", "F3")
        self.expect_pixel((620, 360), 0x000000)
        self.expect_pixel((1260, 20), BLUE)

    def test_a_failed_first_load_opens_the_window_and_waits(self):
        self.open("Quiver", self.game("oops oops" + DUEL))
        self.expect_pixel(STRIPE, ERROR_STRIPE)
        edit(self.main, "oops oops", "")
        self.expect_pixel((4, 4), BLUE)
        self.xdotool("search", "--sync", "--name", "Duel")

    def open_field(self, *arguments):
        self.open("Field", self.game(FIELD), *arguments)
        self.xdotool("windowsize", self.window, 1280, 720)
        self.expect_pixel((1110, 70), BLUE)
        self.expect_pixel((1130, 70), 0x000000)
        self.out.expect("born")
        self.await_frames()

    def open_console(self):
        self.xdotool("key", "F4")
        wait_for(self.shows_console, "the console")
        self.await_frames()

    def shows_console(self):
        screen = self.display.screen()
        return any(screen.at(700, y) == TYPING for y in range(540, 660, 10))

    def await_frames(self):
        self.out.skip()
        for _ in range(3):
            self.out.expect("showing")

    def enter(self, line, *keys):
        self.xdotool("type", "--delay", 1, "--", line)
        self.xdotool("key", "--delay", 1, *keys, "Return")

    def shows_outline(self):
        screen = self.display.screen()
        return any(screen.at(SPECK[0] - 6, SPECK[1] - up) >> 16 > 160 for up in range(6, 13))

    def test_the_console_edits_lines_and_keeps_the_keys_from_the_game(self):
        self.open_field()
        self.open_console()
        self.enter("speed = speed * 2")
        self.enter("'is ' .. sped", "Left", "e")
        self.out.expect('"is 10"')
        self.enter("", "Up", "Up")
        self.enter("wrong words", "ctrl+w", "ctrl+u", "Up", "Up", "Up", "Down", "Home", "Right",
                   "Delete", "Delete", "a", "t")
        self.out.expect('"at 20"')
        self.enter("speed = 0 -- and then", "shift+Return", "x", "parenleft", "parenright")
        self.err.expect("console:2: attempt to call a nil value")
        self.xdotool("key", "Escape")
        wait_for(lambda: not self.shows_console(), "the console to close")
        self.xdotool("key", "m")
        self.assertEqual(self.out.expect("marked"), "marked at speed 20")
        self.assertNotIn("acted", self.out.lines)
        self.xdotool("key", "e")
        self.out.expect("acted")

    def test_a_click_selects_an_object_and_a_rewind_follows_it(self):
        self.open_field("--record", self.folder / "run.replay")
        self.xdotool("key", "F6")
        self.expect_pixel((640, 625), TIMELINE)
        self.xdotool("mousemove", SPECK[0] + 7, SPECK[1] - 5, "click", 1)
        wait_for(self.shows_outline, "the outline")
        self.expect_pixel((1100, 80), BLUE, shown=False)
        last = self.out.expect("showing")
        self.rewind_to_start()
        wait_for(lambda: not self.shows_outline(), "the outline to go")
        self.open_console()
        self.enter("'then ' .. tostring(it)")
        self.out.expect("then nil")
        self.xdotool("keydown", "F8")  # looking has kept the future
        self.out.expect(last)
        self.xdotool("keyup", "F8")
        self.xdotool("key", "F4")  # the game's prints have made the console tall
        wait_for(self.shows_outline, "the outline to return")
        self.open_console()
        self.enter("it.hp = 7")
        self.err.expect("the recording ends")
        self.xdotool("key", "F7")
        self.await_frames()
        self.enter("it")
        self.out.expect("speck#1 { hp = 3,")
        self.xdotool("key", "F8")
        self.await_frames()
        self.enter("it")
        self.out.expect("speck#1 { hp = 7,")
        self.xdotool("key", "F4", "key", "F6", "key", "m")
        self.out.expect("marked")
        self.assertNotIn("acted", self.out.lines)

    def test_the_error_panel_steps_aside_and_the_console_mends_the_state(self):
        self.open_field()
        below_message = (600, 160)
        self.open_console()
        self.enter("fails_at = game.tick + 1")
        self.err.expect("doomed")
        self.xdotool("key", "F4")
        self.expect_pixel(below_message, BLUE, shown=False)
        self.xdotool("key", "F7")
        self.expect_pixel(below_message, BLUE)
        self.xdotool("key", "F8")
        self.expect_pixel(below_message, BLUE, shown=False)
        self.open_console()
        self.enter("fails_at = nil")
        self.xdotool("key", "F4", "key", "F6", "key", "m")
        self.out.expect("marked")
        self.open_console()
        self.xdotool("key", "F6")
        self.enter("game.quit(3)")
        self.assertEqual(self.player.wait(60), 3)
