#!/usr/bin/env python3
"""Prints the tables of docs/performance.md on shipped games. Run `./dev shipped` first."""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.dont_write_bytecode = True
sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("e2e", "shipped")]

from bare_engine import literal, open_bare  # noqa: E402
from browser import Browser  # noqa: E402
from harness import QUIVER, wait_for  # noqa: E402
from measure import HERE, ROOT, fail, host, output_of  # noqa: E402
from publish import number, table  # noqa: E402

ROUNDS, WARM_UP, TICKS = 5, 300, 600
GAMES = {"Arrow Dodge": "dodge", "Neon Survivors": "survivors", "Prism": "boss", "Crypt": "crypt"}
OUTPUTS = {"Windows": ["game.exe"], "Linux": ["game"], "One page": ["game.html"],
           "Upload for itch.io": ["game.zip", "--target", "web"]}
BOT = ("--bot", "--immortal")
TICKED = {
    "100,000 straight arrows": (HERE / "workloads/straight.lua", "100000"),
    "100,000 with a compiled `update`": (HERE / "workloads/scripted.lua", "100000", "update"),
    "10,000 with an interpreted one": (HERE / "workloads/scripted.lua", "10000", "interpreted"),
    "10,000 monsters that fire": (HERE / "workloads/monsters.lua", "10000"),
    "Neon Survivors, four minutes in": (ROOT / "scripts/survivors", "--start", "240", *BOT),
    "Prism's last phase": (ROOT / "scripts/boss", "--phase", "3", *BOT),
}
NOTE_FIRST_FRAME = """
    const draw = WebGL2RenderingContext.prototype.drawArraysInstanced;
    WebGL2RenderingContext.prototype.drawArraysInstanced = function (...rest) {
      draw.apply(this, rest);
      if (window.firstFrame) return;
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      window.firstFrame = performance.now();
    };"""


def pack(game, name, *options):
    """Returns the output, and the seconds that making it took."""
    start = time.monotonic()
    output_of(QUIVER, "pack", game, "-o", name, *options)
    return Path(name).resolve(), time.monotonic() - start


def first_frame(page):
    """Milliseconds from opening the page, in a browser that has never seen it."""
    with tempfile.TemporaryDirectory() as profile, closing(Browser(profile)) as browser:
        browser.before_each_page(NOTE_FIRST_FRAME)
        time.sleep(2)  # for the browser's own start to end
        browser.open(page.as_uri())
        return wait_for(lambda: browser.evaluate("window.firstFrame"), "the first frame")


def size_row(title, name):
    packs = [pack(ROOT / "scripts" / name, *output) for output in OUTPUTS.values()]
    start = statistics.median(first_frame(Path("game.html").resolve()) for _ in range(ROUNDS))
    return [title, *(f"{path.stat().st_size / 1e6:.2f} MB" for path, _ in packs),
            f"{max(seconds for _, seconds in packs):.2f} s", f"{start:,.0f} ms"]


def web_tick(browser, game, arguments):
    """Returns the mean in microseconds, and the numbers that the game printed on quit."""
    open_bare(browser, Path.cwd())
    mean = browser.evaluate(f"""loadBare({literal(game)}, 1, "", {list(arguments)}).then((e) => {{
        runBare(e, {WARM_UP});
        const start = performance.now();
        runBare(e, {TICKS});
        const mean = 1000 * (performance.now() - start) / {TICKS};
        e._player_finish();
        return mean;
    }})""")
    return mean, [float(word) for line in browser.printed() for word in line.split()]


def tick_row(title, game, *arguments):
    packed, _ = pack(game, "ticked.zip")
    native, web = [], []
    with tempfile.TemporaryDirectory() as profile, closing(Browser(profile)) as browser:
        for _ in range(ROUNDS):
            report, expected = host(game, WARM_UP, TICKS, *arguments)
            mean, printed = web_tick(browser, packed, arguments)
            if printed != expected:
                fail(f"{title}: the browser's checksum is {printed}, not {expected}")
            native.append(report["mean_us"])
            web.append(mean)
    return [title, f"{number(min(native))} µs", f"{number(min(web))} µs",
            f"{min(web) / min(native):.1f}×"]


def main():
    output_of("cmake", "--build", ROOT / "build", "--target", "bench_host")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(table(["Game", *OUTPUTS, "Slowest `pack`", "First frame"],
                    *(size_row(*game) for game in GAMES.items())), end="\n\n", flush=True)
        print(table(["A mean tick of", "Native", "Chromium", "Ratio"],
                    *(tick_row(title, *game) for title, game in TICKED.items())))


if __name__ == "__main__":
    main()
