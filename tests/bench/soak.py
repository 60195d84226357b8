#!/usr/bin/env python3
"""Lets the bot play each bundled game for a long time, and fails if memory keeps growing."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUIVER = os.environ.get("QUIVER", ROOT / "build" / "quiver")
GAMES = ("dodge", "survivors", "boss", "crypt")
SAMPLES = 120
ALLOWED_GROWTH = 1.1  # of the second half's peak over the first half's

PROBE = """
require("played")
local ticks = 0
function game.on_update()
  ticks = ticks + 1
  if ticks %% %d == 0 then
    collectgarbage()
    print(collectgarbage("count"))
  end
end
"""


def resident_kib(process):
    pages = Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1024


def play(name, minutes, options):
    """Returns samples of Lua's live memory and of the process's, in KiB."""
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(ROOT / "scripts" / name, Path(folder) / name)
        (game / "main.lua").rename(game / "played.lua")
        (game / "main.lua").write_text(PROBE % (minutes * 3600 // SAMPLES))
        command = [QUIVER, "run", game, "--headless", "--seed", "1", *options, "--", "--bot"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                              env=os.environ | {"XDG_DATA_HOME": folder}) as process:
            samples = [(float(line), resident_kib(process))
                       for _, line in zip(range(SAMPLES), process.stdout)]
            process.kill()
    if len(samples) < SAMPLES:
        sys.exit(f"soak: {name} ended early")
    return zip(*samples)


def main():
    parser = argparse.ArgumentParser(prog="./dev soak", description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="of game time; default: 60")
    parser.add_argument("--no-draw", action="store_true", help="build no draw lists")
    arguments = parser.parse_args()
    if arguments.minutes < 1:
        parser.error("--minutes must be 1 or more")
    print("The peak of each half, in KiB")
    flat = True
    for name in GAMES:
        series = play(name, arguments.minutes, ["--no-draw"] * arguments.no_draw)
        for title, values in zip(("Lua", "process"), series):
            first, second = max(values[:SAMPLES // 2]), max(values[SAMPLES // 2:])
            grows = second > first * ALLOWED_GROWTH
            flat &= not grows
            print(f"{name:<10}{title:<8}{first:>9,.0f}{second:>9,.0f}{'  grows' * grows}",
                  flush=True)
    sys.exit(not flat)


if __name__ == "__main__":
    main()
