"""The public headers, the library's symbols, and the example hosts."""

import os
import re
import subprocess
import sys
from pathlib import Path

from harness import PATIENCE, QUIVER, ROOT, PlayerTest, invocation, wait_for
from virtual_display import VirtualDisplay

BUILD = Path(QUIVER).parent
INCLUDE = ROOT / "engine" / "include"
HEADERS = sorted(INCLUDE.glob("quiver/*.h"))
DODGE = ROOT / "scripts" / "dodge"


def output_of(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True, timeout=PATIENCE,
                          **options).stdout


class LibraryTest(PlayerTest):
    def test_each_header_compiles_alone_as_c_and_cpp(self):
        for header in HEADERS:
            (self.folder / f"{header.stem}.c").write_text(f"#include <quiver/{header.name}>\n")
        for compiler, language, standard in (("cc", "c", "c11"), ("c++", "c++", "c++17")):
            output_of(compiler, "-x", language, f"-std={standard}", "-Wall", "-Wextra", "-pedantic",
                      "-Werror", "-fsyntax-only", "-I", INCLUDE, *self.folder.glob("*.c"))

    def test_cpp_sees_every_function_by_its_c_name(self):
        names = {name for header in HEADERS
                 for name in re.findall(r"^QV_API [^(]*\b(qv_\w+)\(", header.read_text(), re.M)}
        source = "".join(f"#include <quiver/{header.name}>\n" for header in HEADERS)
        source += "".join(f"auto *use_{name} = {name};\n" for name in names)
        output_of("c++", "-x", "c++", "-c", "-I", INCLUDE, "-o", self.folder / "uses.o", "-",
                  input=source)
        self.assertEqual(set(output_of("nm", "-uj", self.folder / "uses.o").split()), names)

    def test_the_library_has_no_writable_data(self):
        objects = [path for folder in ("quiver_objects", "quiver_kernels_*")
                   for path in BUILD.glob(f"engine/CMakeFiles/{folder}.dir/**/*.o")]
        symbols = output_of("objdump", "-t", *objects)
        self.assertIn("qv_create", symbols)
        # Constant tables of pointers lie in .data.rel.ro, which is read-only once loaded.
        # Thread-local data, in .tbss, is not shared.
        writable = re.findall(r" (?:\.data(?!\.rel\.ro)|\.bss|\*COM\*)\S*\t\w+ +(.*)", symbols)
        made_by_tools = re.compile(r"^\.[a-z.]+$|asan")
        # stb_image and miniaudio only read these, but leave out `const`.
        tables = """first_row_filter mul_table shift_table adaptationTable clz_table_4 coeff1Table
            coeff2Table g_ma_dr_wavAlawTable g_ma_dr_wavMulawTable indexTable leftoverDataMaskTable
            lpcCoefficientsTable ma_dr_flac__crc16_table ma_dr_flac__crc8_table stepTable""".split()
        own = [name for name in writable if name.split(".")[0] not in tables]
        self.assertEqual([name for name in own if not made_by_tools.search(name)], [])


class ExampleTest(PlayerTest):
    def test_the_readme_shows_the_smallest_host(self):
        source = (ROOT / "docs" / "examples" / "smallest.c").read_text()
        self.assertLess(source.count("\n"), 30)
        self.assertIn(f"```c\n{source}```", (ROOT / "README.md").read_text(encoding="utf-8"))

    def start_example(self, name, **variables):
        options = invocation([], self.folder, variables)
        process = subprocess.Popen(**options | {"args": [BUILD / "examples" / name, DODGE]})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_the_smallest_host_agrees_with_the_player(self):
        expected = self.stats("--seed", 7, "--ticks", 600)["hash"]
        self.assertEqual(self.start_example("smallest").communicate(timeout=PATIENCE),
                         (f"hash {expected}\n", ""))

    def test_python_steps_and_resets_dodge(self):
        library = BUILD / "engine" / "libquiver.so"
        if "san_" in output_of("nm", "-Du", library):
            self.skipTest("Python cannot load a library that is built with a sanitizer")
        script = ROOT / "docs" / "examples" / "environment.py"
        printed = output_of(sys.executable, script, library, DODGE,
                            env=os.environ | {"XDG_DATA_HOME": str(self.folder / "data")})
        still, dodging = ([float(word) for word in line.split()[1:]]
                          for line in printed.splitlines())
        self.assertEqual((still[0], dodging[0]), (still[-1], dodging[-1]), "both are of seed 1")
        self.assertGreater(len(set(still)), 1)
        self.assertGreater(min(still), 0)
        self.assertGreater(sum(dodging), 1.5 * sum(still))
        self.assertFalse((self.folder / "data").exists())

    def test_the_minigame_is_drawn_in_the_hosts_window(self):
        display = VirtualDisplay(self.folder, 960, 600)
        self.addCleanup(display.close)
        host = self.start_example("minigame", DISPLAY=display.name)

        def shows_game_and_score():
            picture = display.screen()
            panel = {picture.at(x, 284) for x in range(32, 928)}
            cabinet, bar = picture.at(8, 8), picture.at(40, 568)
            return (cabinet, bar) == (0x5A3A22, 0xFFD040) and len(panel) > 9

        wait_for(shows_game_and_score, "the game and the host's score bar")
        self.assertRegex(host.communicate(timeout=PATIENCE)[0], r"^score \d+\.\d\n$")
        self.assertEqual(host.returncode, 0)
