"""Writes a run's figures into the manual, between <!-- bench:NAME --> and <!-- /bench -->."""

import math
import os
import platform
import re
from pathlib import Path

from measure import ROOT, fail

RUNNERS = {
    "quiver": ("Quiver", "#e8590c"),
    "luajit_ffi": ("LuaJIT, FFI arrays", "#1864ab"),
    "luajit": ("LuaJIT, tables", "#74b0e8"),
    "lua54": ("Lua 5.4, tables", "#7a8590"),
    "godot_tuned": ("Godot 3, tuned", "#b9a6dc"),
}
WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 800, 220, 740, 72, 13, 14


def number(value):
    """Three significant digits, or more for a whole number."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def table(*rows):
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])


def costs_table(results):
    return table(["Nanoseconds an object", *(name for name, _ in RUNNERS.values())], *(
        [r.workload.title, *(number(r.costs[key]) if key in r.costs else "" for key in RUNNERS)]
        for r in results))


def ratios_table(results):
    return table(["Workload", "Against", "Times as fast", "Checksums"], *(
        [r.workload.title, RUNNERS[r.workload.rival][0], number(r.ratio),
         " and ".join(number(r.checksums[key]) for key in ("quiver", r.workload.rival))]
        for r in results))


def losses_list(results):
    lines = []
    for r in results:
        winners = [f"{RUNNERS[key][0]} ({r.costs['quiver'] / cost:.1f}×)"
                   for key, cost in r.costs.items() if cost < r.costs["quiver"]]
        if winners:
            lines.append(f"- {r.workload.title}: slower than {'; '.join(winners)}.")
    return "\n".join(lines) or "In this run, nowhere."


def headline(results):
    straight, update, monsters = results["straight"], results["update"], results["monsters"]
    milliseconds = straight.costs["quiver"] * straight.workload.game.objects / 1e6
    return (f"A whole tick with 100,000 moving, colliding and respawning arrows takes"
            f" {milliseconds:.2f} ms on one core,\n{straight.ratio:.1f} times as fast as tuned"
            " LuaJIT. With their motion written in Lua, Quiver is"
            f" {update.ratio:.1f} times\nas fast. Monsters that chase and fire run"
            f" {monsters.ratio:.1f} times as fast as in LuaJIT with ordinary tables.")


def hardware(vector_width, rounds):
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    system = re.search(r'^PRETTY_NAME="(.*)"', Path("/etc/os-release").read_text(), re.MULTILINE)
    return (f"Measured on {os.cpu_count()} cores of an {model[1] if model else platform.machine()}"
            f" with {system[1] if system else platform.system()},\nwhere the kernels work on"
            f" {vector_width} floats at once. Rounds: {rounds}.")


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
        16, 26, "Nanoseconds an object: shorter is faster (logarithmic)", 'font-size="16"')]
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
            parts += [box(LEFT, y, across(cost) - LEFT, BAR - 2, RUNNERS[key][1]),
                      text(across(cost) + 5, y + BAR - 3, number(cost), 'font-size="10"')]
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
    fill(ROOT / "docs" / "performance.md",
         hardware=hardware(vector_width, rounds), costs=costs_table(rows),
         ratios=ratios_table(rows), losses=losses_list(rows),
         scale=table(["Case", "Measured"], *([f.title, number(f.value) + f.unit] for f in figures)))
    fill(ROOT / "README.md", headline=headline(results))
