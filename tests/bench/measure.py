"""Runs Quiver and its peers, and checks that they did the work."""

import json
import math
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
HOST = os.environ.get("QUIVER_BENCH_HOST", ROOT / "build" / "bench_host")
WINDOW = ("xvfb-run", "-a", "-s", "-screen 0 1280x720x24",
          "env", "ASAN_OPTIONS=detect_leaks=0")  # graphics drivers leak

# Only the main thread's time counts, so Mesa's software renderer need not fill any pixels.
QUIET = {"LP_NO_RAST": "1", "SDL_AUDIODRIVER": "dummy"}

# The checksum of each game, for each of its objects; see peers/README.md.
CHECKSUMS = {
    "straight": 0.00135, "mixed": 0.0077, "scripted": 0.00135, "shooter": 0.305, "draw": 0.00135,
    "garbage": 0.00135, "burst": 1, "pattern": 1, "fields": 1, "overhead": 1, "pictures": 1,
    "changing": 1,
}
# Those of the play workloads, after 600 ticks, from the number of objects.
PLAY_CHECKSUMS = {"monsters": lambda n: 0.41 * n, "tasks": lambda _: 770, "queries": lambda _: 32,
                  "dungeon": lambda _: 40, "tweens": lambda _: 229}
MODES = {"draw": "window", "pictures": "list", "changing": "list"}
OVERLAP_TICKS = 6  # about how long one overlap is counted for


@dataclass(frozen=True)
class Game:
    """A file of workloads/, and how to run it."""
    name: str
    objects: int
    option: object = ""
    warm_up: int = 300
    ticks: int = 600


def fail(message):
    sys.exit(f"bench: {message}")


def output_of(*command):
    with tempfile.TemporaryDirectory() as data:  # keeps saves and settings away from the user's
        result = subprocess.run(list(map(str, command)), capture_output=True, text=True,
                                env=os.environ | QUIET | {"XDG_DATA_HOME": data})
    if result.returncode:
        fail(f"{' '.join(result.args)} ended with status {result.returncode}\n"
             + result.stdout + result.stderr)
    return result.stdout


def host(path, warm_up, ticks, *arguments, mode="headless"):
    """Returns the host's report, and the numbers that the game printed on quit."""
    command = (*WINDOW, HOST) if mode == "window" else (HOST,)
    report, *printed = output_of(*command, mode, warm_up, ticks, path, *arguments).splitlines()
    return json.loads(report), [float(word) for line in printed for word in line.split()]


def allowance(expected, ticks):
    """The random streams differ, so counts of chance meetings agree only statistically: within
    four standard deviations, and 3% for how each reaches its steady state."""
    return 0.03 * expected + 4 * math.sqrt(expected * min(1, OVERLAP_TICKS / ticks))


def play_allowance(expected, objects):
    """For means over all objects: 4% at 10,000."""
    return expected * (0.01 + 3 / math.sqrt(objects))


def check(what, checksum, expected, allowed):
    if abs(checksum - expected) > allowed:
        fail(f"{what}: the checksum is {checksum:.2f} and not {expected:.2f},"
             " so the work done is not the same")


def run_quiver(game):
    """Games with no checksum here check themselves against plain Lua."""
    report, (checksum, *overlap) = host(
        HERE / "workloads" / f"{game.name}.lua", game.warm_up, game.ticks, game.objects,
        *([game.option] if game.option else []), mode=MODES.get(game.name, "headless"))
    ticks = 1 if game.name == "shooter" else game.ticks  # that the checksum is a mean of
    if rate := CHECKSUMS.get(game.name):
        expected = rate * game.objects
        check(game.name, checksum, expected, 0 if rate == 1 else allowance(expected, ticks))
    if overlap:
        report["overlap"] = overlap[0]
    if game.name in PLAY_CHECKSUMS and not game.option:
        expected = PLAY_CHECKSUMS[game.name](game.objects)
        check(game.name, checksum, expected, play_allowance(expected, game.objects))
    if game.name == "draw" or game.name == "pictures" and game.option != "lasers":
        check("sprites drawn", report["quads"], game.objects, 0.01 * game.objects + 10)
    if game.name == "nearest" and checksum < 0.95:
        fail(f"nearest: only {checksum:.0%} of the missiles turned toward the nearest target")
    return report | {"checksum": checksum, "n": game.objects, "ticks": ticks}


def run_peer(peer, workload, objects):
    output = output_of(HERE / "peers" / "run", peer, workload, objects)
    return json.loads(next(line for line in output.splitlines() if line.startswith("{")))
