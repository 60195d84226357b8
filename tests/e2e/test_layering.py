"""Includes and calls point one way, and only platform/ reaches the operating system."""

import graphlib
import re
import subprocess
import unittest
from pathlib import Path

from harness import QUIVER, ROOT

ENGINE = ROOT / "engine"
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)

# Besides itself and standard C. "quiver" is the public headers, whose plain types any layer above
# the simulation may use. A header's own name allows that one alone.
CORE = {"platform", "base", "sim", "asset", "render", "quiver"}
MAY_INCLUDE = {
    "include": {"quiver"},
    "platform": {"system", "emscripten"},
    "pinned": {"freetype"},
    "base": {"platform", "xxhash"},
    "lua": {"base", "Lua", "Lua's internals"},
    "sim": {"base"},
    "asset": {"platform", "base", "quiver", "stb", "freetype", "xxhash", "zip", "ogg",
              "miniaudio", "harfbuzz", "yyjson", "expat", "zlib", "zstd"},
    "render": {"base", "sim", "asset", "quiver", "harfbuzz", "unibreak"},
    "services": CORE,
    "audio": {"base", "asset", "services", "quiver", "speex"},
    "script": CORE | {"services", "Lua", "lua/reload.h", "zlib", "yyjson", "expat"},
    "runtime": CORE | {"services", "audio", "script", "Lua", "xxhash", "zlib"},
    "front": {"quiver", "OpenGL"},
    "web": {"front", "quiver", "emscripten"},
    "sdl": {"platform", "front", "quiver", "stb", "SDL"},
    "player": {"platform", "quiver", "base/text.h"},
}
EXCEPTIONS = {"script/motion/bytecode.c": {"Lua's internals"}}

# The headers of C11 and of the compiler that need no operating system.
STANDARD = (r"(ctype|errno|fenv|float|inttypes|limits|math|std(arg|atomic|bool|def|int|io|lib)|"
            r"string|\w+intrin|wasm_simd128|cpuid|sanitizer/\w+)\.h$")

# What those still declare that reaches it.
SYSTEM_CALLS = re.compile(r"\b(fopen|freopen|remove|rename|tmpfile|tmpnam|getenv|system|exit|"
                          r"abort|atexit|rand|srand)\(")

LIBRARIES = {
    "quiver": r"quiver/",
    None: STANDARD,
    "Lua": r"(lua|lauxlib|lualib)\.h",
    "Lua's internals": r"l(debug|do|func|gc|lex|opcodes|parser|state|string|table|vm)\.h",
    "zlib": r"zlib\.h",
    "zstd": r"zstd",
    "ogg": r"ogg/|vorbis/",
    "miniaudio": r"miniaudio",
    "speex": r"speex/",
    "emscripten": r"emscripten",
    "OpenGL": r"GLES3/|SDL_opengl",
    "SDL": r"SDL",
    "stb": r"stb",
    "freetype": r"ft2build|freetype/",
    "harfbuzz": r"hb\.h",
    "unibreak": r"linebreak\.h",
    "yyjson": r"yyjson\.h",
    "expat": r"expat\.h",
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
    """The layer or library that a header belongs to; None for standard C."""
    folder = header.split("/")[0]
    if quoted:
        return folder
    return next((name for name, start in LIBRARIES.items() if re.match(start, header)), "system")


def calls():
    """Maps each source file of the library to those whose functions or data it uses."""
    folder = Path(QUIVER).parent / "engine" / "CMakeFiles" / "quiver_objects.dir"
    homes, uses = {}, {}
    for source in sorted(path.relative_to(ENGINE) for path in ENGINE.rglob("*.c")):
        if not (folder / f"{source}.o").exists():
            continue
        table = subprocess.check_output(["nm", "-gP", folder / f"{source}.o"], text=True)
        for name, kind, *_ in map(str.split, table.splitlines()):
            if kind == "U":
                uses.setdefault(str(source), set()).add(name)
            elif kind in "TDRB" and not name.startswith("_"):
                homes[name] = str(source)
    return {source: {homes[name] for name in names if name in homes}
            for source, names in uses.items()}


class LayeringTest(unittest.TestCase):
    def test_every_layer_is_listed(self):
        self.assertEqual({layer for _, layer, _, _ in includes()}, set(MAY_INCLUDE))

    def test_includes_point_one_way(self):
        wrong = []
        for file, layer, header, quoted in includes():
            allowed = MAY_INCLUDE[layer] | EXCEPTIONS.get(str(file), set()) | {layer, None}
            if ".." in header or not {owner(header, quoted), header} & allowed:
                wrong.append(f"{file} includes {header}")
        self.assertEqual(wrong, [])

    def test_only_the_platform_layer_calls_the_system(self):
        wrong = [f"{path.name} calls {name}" for path in ENGINE.rglob("*.[ch]")
                 if ENGINE / "platform" not in path.parents
                 for name in SYSTEM_CALLS.findall(path.read_text())]
        self.assertEqual(wrong, [])

    def test_the_library_leaves_the_process_to_its_host(self):
        layers = {layer for _, layer, header, _ in includes() if header == "platform/process.h"}
        self.assertEqual(layers, {"platform", "player"})

    def test_no_files_call_each_other_in_a_circle(self):
        graph = {source: used for source, used in calls().items()
                 if source.startswith(("script/", "runtime/", "services/"))}
        self.assertIn("runtime/engine.c", graph["runtime/lifetime.c"])
        graphlib.TopologicalSorter(graph).prepare()  # its error names the circle
