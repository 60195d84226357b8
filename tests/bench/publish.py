"""Writes a run's figures into the manual, between <!-- bench:NAME --> and <!-- /bench -->."""

import itertools
import math
import os
import platform
import re
import textwrap
from pathlib import Path

from measure import ROOT, fail
from scale import SECTIONS

RUNNERS = {
    "quiver": ("Quiver", "#e8590c"),
    "luajit_ffi": ("LuaJIT, FFI arrays", "#1864ab"),
    "luajit": ("LuaJIT, tables", "#74b0e8"),
    "lua54": ("Lua 5.4, tables", "#7a8590"),
    "godot_tuned": ("Godot 3, tuned", "#b9a6dc"),
}
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 800, 220, 740, 72, 8, 12


def number(value):
    """Three significant digits, or more for a whole number."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def table(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def costs_table(results):
    """Each peer's cost is followed by its ratio to Quiver's, and is bold if it is lower."""
    def cell(costs, key):
        if key == "quiver" or key not in costs:
            return number(costs[key]) if key in costs else ""
        ratio = costs[key] / costs["quiver"]
        text = f"{number(costs[key])} ({number(ratio)}×)"
        return f"**{text}**" if ratio < 1 else text

    return table(["Workload", *(name for name, _ in RUNNERS.values())],
                 *([r.workload.title, *(cell(r.costs, key) for key in RUNNERS)] for r in results))


def figures_table(figures):
    return table(["Case", *dict.fromkeys(figure.column for figure in figures)], *(
        [title, *(number(figure.value) + figure.unit for figure in row)]
        for title, row in itertools.groupby(figures, lambda figure: figure.title)))


def processor(vector_width):
    facts = dict(re.findall(r"^(.*?)\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    name = facts.get("model name", platform.machine())
    if "cpu MHz" in facts and "GHz" not in name:
        name += f" at {float(facts['cpu MHz']) / 1000:.1f} GHz"
    return name + {8: " with AVX2", 16: " with AVX-512"}.get(vector_width, "")


def headline(results, vector_width):
    def loss(name, peer):
        return f"{results[name].costs['quiver'] / results[name].costs[peer]:.1f}"

    straight, update, monsters = results["straight"], results["update"], results["monsters"]
    milliseconds = straight.costs["quiver"] * straight.workload.game.objects / 1e6
    wins = (f"On one core of an {processor(vector_width)}, Quiver moves, collides and respawns"
            f" 100,000 arrows in {milliseconds:.2f} ms. That is {straight.ratio:.1f} times as fast"
            " as LuaJIT, which LÖVE uses, tuned with FFI arrays. With the arrows' motion written in"
            f" Lua, Quiver is {update.ratio:.1f} times as fast.")
    losses = ("Quiver loses where Lua runs for each object. Monsters that chase and fire are"
              f" {monsters.ratio:.1f} times as fast as in LuaJIT with ordinary tables, but take"
              f" {loss('monsters', 'luajit_ffi')} times as long as with FFI arrays. Against LuaJIT"
              " with tables, an `update` that Quiver cannot compile takes"
              f" {loss('interpreted', 'luajit')} times as long, a coroutine for each bullet"
              f" {loss('tasks', 'luajit')} times, and a loop of `pool.get` and `pool.release`"
              f" {loss('burst', 'luajit')} times.")
    return "\n\n".join(textwrap.fill(text, 100) for text in (wins, losses))


def hardware(vector_width, rounds):
    system = re.search(r'^PRETTY_NAME="(.*)"', Path("/etc/os-release").read_text(), re.MULTILINE)
    return textwrap.fill(
        f"The figures come from {rounds} rounds on {os.cpu_count()} cores of an"
        f" {processor(vector_width)}, under {system[1] if system else platform.system()}.", 100)


def chart(results):
    """Bars on a logarithmic axis, since the costs span several powers of ten."""
    costs = [cost for r in results for cost in r.costs.values()]
    low, high = math.floor(math.log10(min(costs) / 1.5)), math.ceil(math.log10(max(costs)))
    height = TOP + BAR * len(costs) + GAP * len(results) + 24

    def across(cost):
        return LEFT + (RIGHT - LEFT) * (math.log10(cost) - low) / (high - low)

    def text(x, y, words, style=""):
        return f'<text x="{x:.0f}" y="{y:.0f}"{style and " " + style}>{words}</text>'

    def box(x, y, width, tall, color):
        return f'<rect x="{x:.0f}" y="{y}" width="{width:.0f}" height="{tall}" fill="{color}"/>'

    parts = [box(0, 0, WIDTH, height, "#fff"), text(
        16, 26, "Nanoseconds per object: shorter is faster (logarithmic)", 'font-size="16"')]
    for i, (name, color) in enumerate(RUNNERS.values()):
        parts += [box(16 + 155 * i, 41, 12, 12, color), text(33 + 155 * i, 51, name)]
    for power in range(low, high + 1):
        x = across(10 ** power)
        parts += [box(x, TOP - 6, 1, height - TOP - 22, "#dee2e6"),
                  text(x, height - 12, f"{10 ** power:,}", 'text-anchor="middle"')]
    y = TOP
    for r in results:
        parts.append(text(LEFT - 10, y + BAR * len(r.costs) / 2 + 4,
                          r.workload.title.replace("`", ""), 'text-anchor="end"'))
        for key, cost in r.costs.items():
            parts.append(box(LEFT, y, across(cost) - LEFT, BAR - 1, RUNNERS[key][1]))
            y += BAR
        y += GAP
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        f' viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12" fill="#212529">',
        *parts, "</svg>\n"])


def fill(page, **sections):
    text = page.read_text(encoding="utf-8")
    for name, body in sections.items():
        found = re.search(f"<!-- bench:{name} -->\n(.*?)<!-- /bench -->", text, re.DOTALL)
        if not found:
            fail(f"{page} has no place marked bench:{name}")
        text = f"{text[:found.start(1)]}\n{body}\n\n{text[found.end(1):]}"
    page.write_text(text, encoding="utf-8")


def publish(results, figures, vector_width, rounds):
    rows = list(results.values())
    (ROOT / "docs" / "performance.svg").write_text(chart(rows), encoding="utf-8")
    tables = {name: figures_table([figure for each in section for figure in figures[each.__name__]])
              for name, section in SECTIONS.items()}
    fill(ROOT / "docs" / "performance.md", hardware=hardware(vector_width, rounds),
         costs=costs_table(rows), **tables)
    fill(ROOT / "README.md", headline=headline(results, vector_width))
