"""Loads a bundled game under a probe: Lua that watches it from its hooks."""

import shutil
import textwrap

from harness import ROOT, PlayerTest

PRELUDE = """
local scene, scenes = require("quiver.scene"), {}
local define = scene.define
function scene.define(name, hooks) scenes[name] = hooks define(name, hooks) end
require("bundled")
-- Runs each time that play has begun.
local function after_enter(fn)
  local own = scenes.play.enter
  scenes.play.enter = function(...) own(...) fn() end
end
local function after(hook, fn)
  local own = game[hook] or function() end
  game[hook] = function(...) own(...) fn(...) end
end
local function first(which)
  for o in pool.each(which) do return o end
end
-- Looks at the state that the game hands to its status display.
local function current_run()
  local screen, seen = require("screen"), nil
  local own = screen.status
  screen.status = function(run, ...) seen = run own(run, ...) end
  return function() return seen end
end
"""

# Lua's table of strings doubles if garbage happens to fill it, and then stays so. This takes it to
# its resting size first, so that two runs' memory can be compared.
SETTLE_STRINGS = """
    do local held = {} for i = 1, 4000 do held[i] = "settle" .. i end end
    for _ = 1, 8 do collectgarbage() end
"""


class GameTest(PlayerTest):
    GAME = None  # the folder's name in scripts/

    def probed_game(self, source):
        folder = self.folder / "game"
        shutil.copytree(ROOT / "scripts" / self.GAME, folder, dirs_exist_ok=True)
        (folder / "main.lua").replace(folder / "bundled.lua")
        return self.game(PRELUDE + textwrap.dedent(source))

    def probe(self, source, ticks, *arguments, drawn=False):
        """Returns the numbers that the probe printed, a list for each line."""
        options = ["--headless", "--seed", 1, "--ticks", ticks, "--stats", "stats.json"]
        options += [] if drawn else ["--no-draw"]
        output = self.quiver("run", self.probed_game(source), *options, "--", *arguments).stdout
        return [[float(word) for word in line.split()] for line in output.splitlines()]

    def assert_refused(self, *arguments):
        result = self.quiver("run", ROOT / "scripts" / self.GAME, "--headless", "--ticks", 1, "--",
                             *arguments, status=1)
        self.assertIn(arguments[0], result.stderr)
