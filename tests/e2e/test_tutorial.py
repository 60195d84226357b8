"""Follows docs/tutorial.md in a window. tests/shipped/test_web.py takes it on to the browser."""

import re

from editing import Transcript
from harness import PlayerTest
from tutorial import BLOCKS, apply, commands
from virtual_display import VirtualDisplay

# Stands in for the reader's eyes, and for their skill at dodging.
OBSERVER = """
local seen = {}
local function see(sight)
  if not seen[sight] then print(sight) end
  seen[sight] = true
end
function game.on_late_update()
  player.collides = false
  for o in pool.each("hazard") do see(("%s at %.0f"):format(o.type, o.speed)) end
end
require("quiver.plugin").on("settle", function()
  see(("scene %s"):format(require("quiver.scene").current()))
end)
"""


class TutorialTest(PlayerTest):
    def test_each_step_does_what_the_page_says(self):
        blocks, game = iter(BLOCKS), self.folder / "snakes"

        def take(kind):
            found, text = next(blocks)
            self.assertEqual(found, kind)
            return text

        def edit(notice="reloaded"):
            apply(take("diff"), game)
            return errors.expect(notice)

        new, run = commands(take("sh"))
        self.quiver(*new)
        with open(game / "main.lua", "a") as main:
            main.write(OBSERVER)
        display = VirtualDisplay(self.folder, 1280, 720)
        self.addCleanup(display.close)
        # Mesa then fills no pixels, so that a slow machine keeps up with the game's clock.
        process = self.start(*run, DISPLAY=display.name, LP_NO_RAST="1")
        printed, errors = Transcript(process.stdout), Transcript(process.stderr)
        window = display.xdotool("search", "--sync", "--onlyvisible", "--name", "snakes")
        display.xdotool("windowfocus", "--sync", window)

        printed.expect("arrow at 180")
        edit()
        printed.expect("arrow at 120")
        self.assertIn(edit("main.lua").split(": ", 2)[2], take("text"))
        edit()
        edit()
        printed.expect("snake at 160")
        edit("restart")
        display.xdotool("key", "F5")
        printed.expect("arrow at 90")
        edit()
        printed.expect("snake at 90")
        edit("restart")
        display.xdotool("key", "F5")
        printed.expect("scene title")
        edit()
        process.terminate()

        apply(take("diff"), game)
        (test,) = commands(take("sh"))
        self.assertRegex(self.quiver(*test).stdout, re.escape(take("text")) + "$")
        self.assertEqual([kind for kind, _ in blocks], ["sh", "sh"])
