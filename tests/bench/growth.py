#!/usr/bin/env python3
"""Runs each kind of work at a usual size and at ten times that, and prints how the cost grows."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

QUIVER = os.environ.get("QUIVER", Path(__file__).resolve().parents[2] / "build" / "quiver")
ROUNDS = 3
TICKS = 300

# A title, the usual size, the top level and the body of on_start; the size is `n` in both.
GAMES = [
    ("Types, each with a group, an object and a rule", 99, """
        pool.define("player", { radius = 1 })
        for i = 1, n do
          pool.define("t" .. i, { radius = 1, speed = 1, group = { "all", "g" .. i } })
          collide.on("t" .. i, "player", print)
        end""", 'pool.get("player", -9, 0) for i = 1, n do pool.get("t" .. i, i, 0) end'),
    ("Rules, running", 1000, """
        pool.define("a", { radius = 1 })
        for _ = 1, n do collide.on("a", "a", print) end""", 'pool.get("a")'),
    ("Rules, added and removed", 5000, 'pool.define("a", { radius = 1 })', """
        local ids = {}
        for i = 1, n do ids[i] = collide.on("a", "a", print) end
        for i = 1, n do collide.off(ids[i]) end"""),
    ("Tasks, waiting and cancelled", 10000, "", """
        for i = 1, n do
          local id = task.start(function() while true do task.wait(1 + i % 60 / 60) end end)
          task.after(4, function() task.cancel(id) end)
        end"""),
    ("Subscriptions, called and ended", 5000, 'pool.define("a", {})', """
        for _ = 1, n do event.on("e", function() end, pool.get("a")) end
        task.every(1, function() event.emit("e") end)
        task.after(4, function() pool.release_all() end)"""),
    ("Depth of a family, built from the root", 1000, 'pool.define("a", { spin = 1 })', """
        local last = pool.get("a")
        for _ = 2, n do last = pool.get("a", { parent = last, x = 1 }) end
        task.after(4, function() pool.release_all() end)"""),
    ("Objects in a pattern", 100000, 'pool.define("a", { max = n, speed = 1, lifetime = 1 })',
     'task.every(2, function() spawn.ring("a", { count = n }) end)'),
    ("Entries in a save, written and read", 10000, 'game.config { id = "growth" }', """
        local data = {}
        for i = 1, n do data["key" .. i] = { i, i / 3 } end
        assert(save.write("slot", data) and save.read("slot")["key" .. n][1] == n)"""),
]
REPLAY_TICKS = 36000


def cost(folder, top, start, *options):
    """The least processor time of a few runs, and the bytes of simulation state."""
    (folder / "main.lua").write_text(f"{top}\nfunction game.on_start()\n{start}\nend")
    command = [QUIVER, "run", folder, "--headless", "--no-draw", "--stats", "-", *options]
    times = []
    for _ in range(ROUNDS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE,
                                env=os.environ | {"XDG_DATA_HOME": str(folder)})
        if result.returncode:
            sys.exit("growth: the game failed")
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), json.loads(result.stdout)["state_bytes"]


def game_cost(folder, size, top, start):
    return cost(folder, f"local n = {size} {top}", start, "--ticks", TICKS)


def replay_cost(folder, ticks):
    """The time to record and to play back, and the size of the file."""
    path = folder / "run.replay"
    recording, _ = cost(folder, "", "", "--ticks", ticks, "--record", path)
    playing, _ = cost(folder, "", "", "--replay", path)
    return recording + playing, path.stat().st_size


def show(title, size, empty, usual, large):
    (time, memory), (more_time, more_memory) = (
        (seconds - empty[0], size - empty[1]) for seconds, size in (usual, large))
    print(f"| {title} | {size:,} | {time * 1000:,.0f} ms | {more_time / time:.1f}× "
          f"| {memory / 1024:,.0f} KiB | {more_memory / memory:.1f}× |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        empty = game_cost(folder, 0, "", "")
        for title, size, *game in GAMES:
            show(title, size, empty, *(game_cost(folder, n, *game) for n in (size, 10 * size)))
        show("Ticks of a replay, recorded and played", REPLAY_TICKS,
             *(replay_cost(folder, n) for n in (1, REPLAY_TICKS, 10 * REPLAY_TICKS)))


if __name__ == "__main__":
    main()
