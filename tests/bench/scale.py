"""Measurements with no peer. Each takes a number of rounds and yields Figures."""

import base64
import ctypes
import json
import shutil
import statistics
import struct
import tempfile
import time
import timeit
import zlib
from dataclasses import dataclass
from pathlib import Path

from measure import HERE, HOST, ROOT, Game, check, host, output_of, run_quiver
from watch import GAMES, LARGE_GAMES, run_large, slowest_save, watched_stats

QUARTER_FRAME_US = 1e6 / 60 / 4


@dataclass(frozen=True)
class Figure:
    title: str
    value: float
    unit: str
    limit: object = None
    column: str = "Measured"  # figures with one title share a row of the manual's table

    @property
    def verdict(self):
        if not self.limit:
            return "none"
        return f"at most {self.limit:,g}{self.unit}, " + (
            "met" if self.value <= self.limit else "missed")


def median(report):
    return report["median_us"]


def spread(report):
    return report["p99_us"] / report["median_us"]


def best(rounds, *games, by=median):
    """The best report of each game; they take turns."""
    turns = [[run_quiver(game) for game in games] for _ in range(rounds)]
    return [min(reports, key=by) for reports in zip(*turns)]


def growth(small, large):
    return (median(large) / large["n"]) / (median(small) / small["n"])


def million(rounds):
    small, large = best(rounds, Game("straight", 100_000), Game("straight", 1_000_000, "", 60, 200))
    yield Figure("A tick of a million straight objects", median(large), " µs", QUARTER_FRAME_US)
    yield Figure("Cost per object with a million, against 100,000", growth(small, large), "×", 2)
    yield Figure("Memory per object", large["state_bytes"] / large["n"], " bytes", 64)


def steady(rounds):
    plain, littered = best(rounds, Game("straight", 100_000), Game("garbage", 100_000), by=spread)
    yield Figure("99th-percentile tick against the median, with 100,000 objects", spread(plain),
                 "×", 2)
    yield Figure("The same with 100,000 live Lua tables, 1,000 replaced a tick",
                 spread(littered), "×", 2)
    yield Figure("The median tick of that game", median(littered), " µs")
    yield Figure("The worst tick of that game", littered["max_us"], " µs")


def nearest(rounds):
    few, many = best(rounds, Game("nearest", 2000, 200, 20, 60),
                     Game("nearest", 20_000, 2000, 20, 60))
    yield Figure("A tick of 20,000 missiles homing on the nearest of 2,000", median(many), " µs")
    yield Figure("Cost per missile, against a tenth as many of both",
                 growth(few, many), "×", 3)


def sizes(rounds):
    few, many = best(rounds, Game("sizes", 10_000, "", 20, 60), Game("sizes", 100_000, "", 20, 60))
    yield Figure("A tick of 100,000 tiny shots among fast and huge bodies", median(many), " µs")
    yield Figure("Cost per shot, against a tenth of that scene",
                 growth(few, many), "×", 3)


def dungeons(rounds):
    """A map of 416 tiles a side has over ten times the area. The first tick makes the field."""
    def mean(report):
        return report["mean_us"]

    def game(objects, side):
        return Game("dungeon", objects, side, 1, 599)

    usual, crowded, wide, both = best(rounds, game(5000, 128), game(50_000, 128), game(5000, 416),
                                      game(50_000, 416), by=mean)
    yield Figure("A tick of 5,000 monsters in a dungeon of 128 × 128 tiles", mean(usual), " µs")
    yield Figure("Cost per monster, with ten times the monsters", mean(crowded) / mean(usual) / 10,
                 "×", 2)
    yield Figure("Cost per monster, with ten times the map", mean(wide) / mean(usual), "×", 2)
    yield Figure("Cost per monster, with ten times both", mean(both) / mean(usual) / 10, "×", 2)
    yield Figure("99th-percentile tick against the median, on the larger map", spread(wide), "×", 2)


def map_loading(rounds):
    """A whole run of the player that loads and uses a map with two layers, in each format."""
    side = 1000
    cells = [(i * 7 + i // side) % 32 + 1 for i in range(side * side)]
    packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(cells)}I", *cells))).decode()
    size = {"orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16,
            "tileheight": 16}

    def as_xml(encoding, text):
        attributes = " ".join(f'{key}="{value}"' for key, value in size.items())
        layers = "".join(f'<layer name="{name}"><data {encoding}>{text}</data></layer>'
                         for name in ("Floor", "Walls"))
        return f'<map {attributes}><tileset firstgid="1" source="crypt.tsx"/>{layers}</map>'

    formats = {
        "CSV": as_xml('encoding="csv"', ",".join(map(str, cells))),
        "zlib": as_xml('encoding="base64" compression="zlib"', packed),
        "JSON": json.dumps(size | {
            "tilesets": [{"firstgid": 1, "source": "crypt.tsx"}],
            "layers": [{"type": "tilelayer", "name": name, "data": cells}
                       for name in ("Floor", "Walls")]}),
    }
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(ROOT / "scripts" / "crypt", Path(folder, "game"))
        (game / "main.lua").write_text("""local map = require("quiver.map")
            function game.on_start() map.use(map.load("levels/big", { solid = "Walls" })) end""")
        for name, text in formats.items():
            (game / "levels" / "big").write_text(text)
            seconds = min(timeit.repeat(lambda: host(game, 0, 1), number=1, repeat=rounds))
            yield Figure(f"Starting a game with a 1,000 × 1,000 map of two layers, in {name}",
                         1000 * seconds, " ms", 1000)


def fields(rounds):
    games = [Game("fields", 10_000, kind, 10, 60) for kind in ("none", "builtin", "declared")]
    call, builtin, declared = (1000 * median(r) / r["n"] for r in best(rounds, *games))
    yield Figure("Calling `update` for one object", call, " ns")
    yield Figure("Reading or writing a built-in field in `update`", (builtin - call) / 10, " ns")
    yield Figure("Reading or writing a declared field in `update`", (declared - call) / 10, " ns")


def overhead(rounds):
    """By the mean, since compiling is tried only now and then."""
    def mean(report):
        return report["mean_us"]

    for kind, title in (("back", "needs Lua for every object"), ("few", "has ten objects")):
        tried, base = best(3 * rounds, *(Game("overhead", 1000, option, 100, 3000)
                                         for option in (kind, f"{kind}_base")), by=mean)
        yield Figure(f"An `update` that {title}, against only interpreting it",
                     mean(tried) / mean(base), "×", 1.1)


def tweens(rounds):
    tweened, tasks = best(rounds, *(Game("tweens", 10_000, kind, 0, 600) for kind in ("", "tasks")))
    check("tweens", tweened["checksum"], tasks["checksum"], 0.5)
    yield Figure("A tick of 10,000 objects that each tween x and y", median(tweened), " µs")
    yield Figure("The same against a task for each", median(tweened) / median(tasks), "×", 1)


def pairs(rounds):
    """One file times itself under stock Lua, and is timed by the host as a game."""
    for kind, keys, title in (("sequence", 1000, "a sequence of 1,000"),
                              ("names", 8, "8 string keys"), ("names", 1000, "1,000 string keys")):
        costs, stock = [], []
        for _ in range(rounds):
            report, (visits,) = host(HERE / "pairs.lua", 10, 60, kind, keys)
            seconds, stock_visits = map(
                float, output_of("lua5.4", HERE / "pairs.lua", kind, keys).split())
            check("pairs", visits, stock_visits, 0)
            costs.append(1000 * median(report) / visits)
            stock.append(1e9 * seconds / visits)
        yield Figure(f"Ordered `pairs` over {title}, for each key", min(costs), " ns")
        yield Figure("The same against stock Lua 5.4", min(costs) / min(stock), "×", 1.2)


def build(report):
    return report["fill_us"]


def pictures(rounds):
    """The draw list, built in the engine's own memory."""
    def costs(count, *kinds):
        games = [Game("pictures", count, kind, 30, 200) for kind in kinds]
        return map(build, best(3 * rounds, *games, by=build))

    still, animated = costs(100_000, "still", "animated")
    yield Figure("The draw list of 100,000 sprites from a sheet", still, " µs")
    yield Figure("The same when they are animated", animated / still, "×", 1.3)
    plain, by_y, by_age, by_z = costs(20_000, "plain", "y", "age", "z")
    yield Figure("The draw list of 20,000 sprites", plain, " µs")
    yield Figure('The same with `order = "y"`', by_y / plain, "×", 3)
    yield Figure('The same with `order = "age"`', by_age / plain, "×", 3)
    yield Figure("The same with a `z` for each", by_z / plain, "×")
    lasers, = best(rounds, Game("pictures", 500, "lasers", 60, 200))
    yield Figure("A tick and the draw list of 500 curved lasers of 48 points",
                 median(lasers) + build(lasers), " µs", round(1e6 / 60 / 10))


def changing(rounds):
    """By the mean, since a new stamp is made only now and then."""
    def mean(report):
        return report["mean_fill_us"]

    for kind, count, title in (("rings", 100, "100 rings that grow and thin out"),
                               ("text", 200, "200 Korean labels that grow")):
        moving, still = best(rounds, *(Game("changing", count, f"{kind}{motion}", 0, 600)
                                       for motion in ("", "_still")), by=mean)
        yield Figure(f"Drawing {title}, against still ones", mean(moving) / mean(still), "×", 3)


def play_bundled(name, driver, rounds):
    """The best median of a bundled game, played by its bot under a file that requires it."""
    with tempfile.TemporaryDirectory() as folder:
        game = shutil.copytree(ROOT / "scripts" / name, Path(folder, "game"))
        (game / "main.lua").rename(game / f"{name}.lua")
        shutil.copy(HERE / driver, game / "main.lua")
        return min(median(host(game, 300, 600, "--bot", "--immortal")[0]) for _ in range(rounds))


def dodge(rounds):
    yield Figure("Arrow Dodge: a tick that spawns 50 arrows, moves 150 and releases 50",
                 play_bundled("dodge", "dodge_wave.lua", rounds), " µs")


def survivors(rounds):
    yield Figure("Neon Survivors: a tick with 20,000 shots and 2,000 monsters",
                 play_bundled("survivors", "survivors_crowd.lua", rounds), " µs", QUARTER_FRAME_US)


def hosts(rounds):
    def least(*arguments, mode):
        return min((host(*arguments, mode=mode)[0] for _ in range(rounds)), key=median)

    read = least(HERE / "read_all.lua", 100, 1000, mode="read")
    check("objects read", read["objects"], 2000, 0)
    check("their hp", read["hp"], 2000 * 3, 0)
    yield Figure("`qv_object_read_all`: 5 fields of 2,000 objects", median(read), " µs", 20)
    yield Figure("The same from Python, through ctypes",
                 min(read_through_ctypes() for _ in range(rounds)), " µs", 20)
    reset = least(ROOT / "scripts" / "dodge", 0, 600, mode="reset")
    yield Figure("Arrow Dodge: `qv_reset`", median(reset), " µs")
    yield Figure("The same, against `qv_create` and `qv_load`",
                 100 * median(reset) / reset["new_us"], "%", 10)
    yield Figure("An engine's first `qv_reset`, against `qv_create` and `qv_load`",
                 100 * reset["first_us"] / reset["new_us"], "%")


def read_through_ctypes():
    """The median of a call after each tick, in microseconds."""
    qv = ctypes.CDLL(Path(HOST).parent / "engine" / "libquiver.so")
    qv.qv_create.restype = ctypes.c_void_p
    engine = ctypes.c_void_p(qv.qv_create(None))
    qv.qv_load(engine, bytes(HERE / "read_all.lua"))
    fields = (ctypes.c_char_p * 5)(b"x", b"y", b"vx", b"vy", b"hp")
    values, count, samples = (ctypes.c_double * 10_000)(), ctypes.c_size_t(), []
    for _ in range(1000):
        qv.qv_tick(engine)
        start = time.thread_time_ns()
        qv.qv_object_read_all(engine, None, fields, ctypes.c_size_t(5), values, None,
                              ctypes.c_size_t(2000), ctypes.byref(count))
        samples.append(time.thread_time_ns() - start)
    qv.qv_destroy(engine)
    check("hp read through ctypes", sum(values[4::5]), 2000 * 3, 0)
    return statistics.median(samples) / 1000


def watch(_):
    """One round, since it runs in real time."""
    for title, game in GAMES.items():
        stats = watched_stats(*game)
        yield Figure(title, stats["history_us"]["median"], " µs", QUARTER_FRAME_US,
                     "History per tick")
        yield Figure(title, stats["file_check_us"]["median"], " µs", None, "Checking the files")
        yield Figure(title, slowest_save(*game, pixels=False), " ms", 200, "Save to `on_draw`")
        yield Figure(title, slowest_save(*game, pixels=True), " ms", 200, "Save to screen")


def history(_):
    """One round, since it runs in real time."""
    for game, source in LARGE_GAMES.items():
        _, unwatched = run_large(source)
        for reloads, title in ((0, game), (1, f"{game}, one edit"), (5, f"{game}, five edits")):
            stats, peak = run_large(source, "--watch", reloads=reloads)
            yield Figure(title, stats["history_us"]["median"], " µs", round(1e6 / 60 / 16),
                         "History per tick")
            yield Figure(title, peak / unwatched, "×", 4, "Peak memory, against no `--watch`")


# The tables of the manual, and the measurements in each.
SECTIONS = {
    "objects": (million, steady, nearest, sizes, dungeons, map_loading, dodge, survivors),
    "lua": (fields, overhead, tweens, pairs),
    "drawing": (pictures, changing),
    "hosts": (hosts,),
    "watch": (watch,),
    "history": (history,),
}
MEASUREMENTS = {each.__name__: each for section in SECTIONS.values() for each in section}
