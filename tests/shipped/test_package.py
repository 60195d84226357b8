"""The .deb, unpacked, packs for every target with the players that it holds."""

from harness import ROOT
from shipping import DODGE, ShippingTest, call


class PackageTest(ShippingTest):
    def test_it_packs_the_same_files_as_the_build_folder(self):
        call(["cpack", "--config", ROOT / "build/CPackConfig.cmake"], cwd=self.folder)
        call(["dpkg-deb", "--extract", next(self.folder.glob("*.deb")), self.folder / "root"])
        (self.folder / "link").symlink_to("root/usr/bin/quiver")
        for name in ("a.exe", "a.html", "a"):
            with self.subTest(name):
                call(["./link", "pack", DODGE, "-o", f"installed-{name}"], cwd=self.folder, env={})
                self.assertTrue((self.folder / f"installed-{name}").read_bytes() ==
                                self.pack(DODGE, name).read_bytes())
