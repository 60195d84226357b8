"""Packed Linux games, in a root of another Debian release that holds only a bare desktop."""

import re
import shutil

from desktop import DesktopChecks
from harness import ROOT
from shipping import DODGE, ShippingTest, call
from virtual_display import VirtualDisplay

RELEASE = "trixie"
OTHER_ROOT = ROOT / "build-players" / RELEASE
PACKAGES = "libc6 libx11-6 libxext6 libgl1 libgl1-mesa-dri"


class LinuxTest(DesktopChecks, ShippingTest):
    SUFFIX = ""

    @classmethod
    def setUpClass(cls):
        call([ROOT / "tests/portable/sysroot", "amd64", OTHER_ROOT, PACKAGES, RELEASE])
        (OTHER_ROOT / "proc").mkdir(exist_ok=True)
        (OTHER_ROOT / "game").mkdir(exist_ok=True)

    def setUp(self):
        super().setUp()
        self.saves = self.folder / "home/.local/share"
        self.display = VirtualDisplay(self.folder, 1280, 720)
        self.addCleanup(self.display.close)

    def launch(self, program, *arguments):
        enter = ('mount --rbind /proc "$1/proc" && mount --bind "$2" "$1/game" && root=$1 && '
                 'shift 2 && exec unshare --root "$root" --wd /game "$@"')
        return dict(args=["unshare", "--map-root-user", "--mount", "sh", "-c", enter, "sh",
                          OTHER_ROOT, self.folder, f"/game/{program.name}", *arguments],
                    env={"DISPLAY": self.display.name, "HOME": "/game/home",
                         "SDL_AUDIODRIVER": "dummy", "PATH": "/usr/bin:/bin"})

    def test_it_needs_only_glibc_2_28(self):
        program = self.pack(DODGE, "dodge")
        self.assertIn("glibc 2.28", self.report)
        table = call(["readelf", "--dynamic", "--version-info", program])
        self.assertLessEqual(set(re.findall(r"NEEDED.*\[(.*)\]", table)), {
            "libc.so.6", "libm.so.6", "libpthread.so.0", "libdl.so.2", "ld-linux-x86-64.so.2"})
        self.assertLessEqual(max(map(int, re.findall(r"GLIBC_2\.(\d+)", table))), 28)

    def test_the_everyday_player_would_not_start_there(self):
        program = shutil.copy(ROOT / "build/quiver", self.folder)
        with self.assertRaisesRegex(AssertionError, "error while loading shared libraries"):
            self.call(self.folder / program, "--version")
