"""Includes point one way."""

import re
import unittest

from harness import ROOT

ENGINE = ROOT / "engine"
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)

# Besides itself and the C library. "quiver" is the public headers, whose plain types any layer
# above the simulation may use.
MAY_INCLUDE = {
    "include": {"quiver"},
    "link": set(),
    "base": {"xxhash"},
    "sim": {"base"},
    "asset": {"base", "quiver", "stb", "freetype", "xxhash", "zip"},
    "render": {"base", "sim", "asset", "quiver"},
    "script": {"base", "sim", "asset", "render", "quiver", "lua"},
    "runtime": {"base", "sim", "asset", "render", "script", "quiver", "lua", "xxhash"},
    "sdl": {"quiver", "stb", "SDL"},
    "player": {"quiver"},
}

LIBRARIES = {
    "quiver": r"quiver/",
    "lua": r"(lua|lauxlib|lualib|luaconf)\.h",
    "SDL": r"SDL",
    "stb": r"stb",
    "freetype": r"ft2build|freetype/",
    "xxhash": r"xxh",
    "zip": r"zip\.h",
}


def includes():
    """Yields (file, its layer, header, whether the header is in quotes)."""
    for path in sorted(ENGINE.rglob("*.[ch]")):
        file = path.relative_to(ENGINE)
        for mark, header in INCLUDE.findall(path.read_text()):
            yield file, file.parts[0], header, mark == '"'


def owner(header, quoted):
    """The layer or library that a header belongs to; None for the C library."""
    folder = header.split("/")[0]
    if quoted or folder in MAY_INCLUDE:
        return folder
    return next((name for name, start in LIBRARIES.items() if re.match(start, header)), None)


class LayeringTest(unittest.TestCase):
    def test_every_layer_is_listed(self):
        self.assertEqual({layer for _, layer, _, _ in includes()}, set(MAY_INCLUDE))

    def test_includes_point_one_way(self):
        wrong = [f"{file} includes {header}" for file, layer, header, quoted in includes()
                 if ".." in header
                 or owner(header, quoted) not in MAY_INCLUDE[layer] | {layer, None}]
        self.assertEqual(wrong, [])

    def test_the_simulation_reads_no_clock_or_file(self):
        calls = re.compile(r"\b(clock|clock_gettime|gettimeofday|time|fopen|open|getenv|rand)\(")
        sources = ENGINE.glob("sim/**/*.[ch]")
        wrong = [path.name for path in sources if calls.search(path.read_text())]
        self.assertEqual(wrong, [])
