"""No Mac is at hand, so this only compiles and links its part of the platform layer."""

import os
import re

from harness import ROOT, PlayerTest
from shipping import call

PLATFORM = ROOT / "engine" / "platform"


class MacTest(PlayerTest):
    def test_the_platform_layer_links_and_is_whole(self):
        listed = (PLATFORM / "CMakeLists.txt").read_text().split("APPLE")[1].split("else")[0]
        sources = [PLATFORM / name for name in re.findall(r"[\w/]+\.c\b", listed)]
        headers = "".join(path.read_text() for path in PLATFORM.glob("*.h"))
        functions = re.findall(r"(?m)^(?!static|typedef)\w[\w *]*\b(\w+)\([^{;]*\);", headers)
        self.assertGreater(len(functions), 25)
        (self.folder / "all.c").write_text(
            "".join(f'#include "platform/{path.name}"\n' for path in PLATFORM.glob("*.h"))
            + f"void *volatile all[] = {{{', '.join(functions)}}};\n"
            "int main(void) { return !all[0]; }")
        cache = ROOT / "build" / "zig-cache"
        call(["zig", "cc", "-target", "aarch64-macos", "-std=c11", "-D_DARWIN_C_SOURCE", "-Wall",
              "-Wextra", "-Werror", "-I", ROOT / "engine", *sources, "all.c", "-o", "all"],
             cwd=self.folder, env={"PATH": f"{ROOT}/build/zig/bin:{os.environ['PATH']}",
                                   "ZIG_GLOBAL_CACHE_DIR": cache, "ZIG_LOCAL_CACHE_DIR": cache})
        self.assertEqual((self.folder / "all").read_bytes()[:4], b"\xcf\xfa\xed\xfe")  # Mach-O
