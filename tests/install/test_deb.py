"""The .deb is unpacked, never installed."""

import re

from installed import BUILD, OutsideTest, needed


class DebTest(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.call("cpack", "--config", BUILD / "CPackConfig.cmake")
        (cls.package,) = cls.folder.glob("*.deb")
        cls.call("dpkg-deb", "--raw-extract", cls.package, "root")
        cls.prefix = cls.folder / "root" / "usr"

    def field(self, name):
        return self.call("dpkg-deb", "--field", self.package, name).strip()

    def test_the_player_plays_makes_and_packs_games(self):
        self.assert_player_works(self.prefix)

    def test_the_licences_are_there(self):
        self.assert_licences(self.prefix)

    def test_hosts_build_against_it(self):
        build = self.build(self.hosts / "find", "find", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                           "-DLIBRARIES=sdl;quiver_static")
        for host in ("sdl", "quiver_static"):
            self.assert_plays(build / host, self.prefix / "share/quiver/games/boss")

    def test_it_is_named_for_the_players_version(self):
        self.assertEqual(f"{self.field('Package')} {self.field('Version')}\n",
                         self.call(self.prefix / "bin/quiver", "--version"))

    def test_it_depends_on_the_libraries_that_it_uses_and_no_others(self):
        files = [self.prefix / "bin/quiver", *self.prefix.rglob("*.so")]
        libraries = {name for path in files for name in needed(path) if "quiver" not in name}
        libraries |= {"libGL.so.1", "libEGL.so.1"}  # SDL opens these
        architecture = self.field("Architecture")
        owners = set()
        for library in libraries:
            listing = self.call("dpkg-query", "--search", f"*/{library}")
            owners.update(re.findall(rf"^([^:\n]+):{architecture}:", listing, re.MULTILINE))
        depends = {entry.split()[0] for entry in self.field("Depends").split(",")}
        self.assertEqual(depends, owners)
        self.assertRegex(self.field("Depends"), r"libc6 \(>= ")

    def test_it_holds_only_roots_files_under_usr(self):
        for line in self.call("dpkg-deb", "--contents", self.package).splitlines():
            self.assertRegex(line, r"^(lrwxrwxrwx|[-d]rw.r-.r-.) root/root .* \./usr/")
