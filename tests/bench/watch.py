"""What --watch costs, and how soon a save shows, in the real player."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from measure import QUIET, ROOT, fail, output_of

sys.path.append(str(ROOT / "tests" / "e2e"))

from editing import Transcript, edit  # noqa: E402
from harness import QUIVER, invocation  # noqa: E402
from virtual_display import VirtualDisplay  # noqa: E402

# Each at a busy stage.
GAMES = {
    "Arrow Dodge": ("dodge", "--start", 120),
    "Neon Survivors": ("survivors", "--start", 240),
    "Prism": ("boss", "--phase", 3),
    "Crypt": ("crypt", "--level", 2),
}
BOT = ("--seed", 1, "--", "--bot", "--immortal")
TICKS, SAVES = 600, 10

MARK = """
require("quiver.plugin").on("draw", function()
  draw.rect(game.width / 2 - 4, game.height / 2 - 4, 8, 8, { color = %(color)d })
  print(%(color)d)
end)
"""

# Large states of which little changes. Each says how it stands twice a second.
LARGE_GAMES = {
    "100,000 tables": """
local map = {}
for y = 1, 316 do
  map[y] = {}
  for x = 1, 317 do map[y][x] = { kind = 1, solid = false } end
end
local function count() return #map * #map[1] end
""",
    "100,000 tables with a metatable": """
local Tile, grass, map = {}, { cost = 1 }, {}
Tile.__index = Tile
for y = 1, 316 do
  map[y] = {}
  for x = 1, 317 do map[y][x] = setmetatable({ kind = grass, solid = false }, Tile) end
end
local function count() return #map * #map[1] end
""",
    "50,000 waiting tasks": """
local waiting = 0
function game.on_start()
  for i = 1, 50000 do
    task.start(function() waiting = waiting + 1 task.wait(1000 + i) waiting = waiting - 1 end)
  end
end
local function count() return waiting end
""",
}
REPORTING = """
function game.on_update()
  if game.tick % 30 == 0 then print("version 0", count()) end
end
"""
REPORTS = 8  # that a run lasts after its last reload


def watched_stats(name, *arguments):
    output = output_of(QUIVER, "run", ROOT / "scripts" / name, "--headless", "--watch",
                       "--ticks", TICKS, "--stats", "-", *BOT, *arguments)
    return json.loads(output.splitlines()[-1])


def run_large(source, *arguments, reloads=0):
    """Returns the stats of a run that begins with so many edits, and its peak memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        main, stats = Path(folder, "main.lua"), Path(folder, "stats.json")
        main.write_text(source + REPORTING, encoding="utf-8")
        start = invocation(("run", main, "--headless", "--stats", stats, *arguments), folder, {})
        with subprocess.Popen(**start) as player:
            try:
                printed = Transcript(player.stdout)
                for version in range(reloads):
                    printed.expect(f"version {version}")
                    edit(main, f"version {version}", f"version {version + 1}")
                for _ in range(REPORTS):
                    if int(printed.expect(f"version {reloads}").split()[-1]) < 50_000:
                        fail("a large game lost its state")
                # getrusage would count this script's memory too, from before the exec.
                status = Path(f"/proc/{player.pid}/status").read_text(encoding="utf-8")
            finally:
                player.terminate()
        peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
        return json.loads(stats.read_text(encoding="utf-8")), peak


def time_a_save(shown, main, source, color):
    draft = main.with_suffix(".draft")
    draft.write_text(source + MARK % {"color": color}, encoding="utf-8")
    start = time.monotonic()
    os.replace(draft, main)
    while not shown(color):
        if time.monotonic() - start > 30:
            fail(f"a save of {main} never showed")
        time.sleep(0.004)
    return 1000 * (time.monotonic() - start)


def slowest_save(name, *arguments, pixels):
    """Milliseconds from saving main.lua until its change is among the X server's pixels, or
    else, with Mesa filling none, until its on_draw has run."""
    with tempfile.TemporaryDirectory() as folder, \
            closing(VirtualDisplay(folder, 1280, 720)) as display:
        main = shutil.copytree(ROOT / "scripts" / name, Path(folder, "game")) / "main.lua"
        source = main.read_text(encoding="utf-8")
        variables = {"DISPLAY": display.name} | ({} if pixels else QUIET)
        start = invocation(("run", main.parent, *BOT, *arguments), folder, variables)
        with subprocess.Popen(**start) as player:
            printed = Transcript(player.stdout).lines

            def shown(color):
                if pixels:
                    return display.screen().at(640, 360) == color
                return str(color) in printed[-1:]

            try:
                time_a_save(shown, main, source, 0xFF00FF)  # includes starting up
                times = []
                for color in range(0xFF0000, 0xFF0000 + SAVES):
                    time.sleep(0.31)  # out of step with the player's polling
                    times.append(time_a_save(shown, main, source, color))
                return max(times)
            finally:
                player.kill()
