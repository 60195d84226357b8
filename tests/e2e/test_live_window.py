"""Live editing in the real window: what is shown, and the function keys."""

import shutil

from editing import Transcript, edit
from harness import ROOT, PlayerTest, wait_for
from virtual_display import VirtualDisplay

BLUE, ERROR_STRIPE, GOOD_STRIPE, TIMELINE = 0x2040C0, 0xFF6B7A, 0x5BE49B, 0x5CC8FF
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
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        self.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)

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
