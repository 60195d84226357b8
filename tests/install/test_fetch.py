"""Another project pulls Quiver from git with FetchContent, and builds it without SDL."""

import json
import shutil

from installed import ROOT, OutsideTest, needed


class FetchTest(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # A repository of the working tree, so that uncommitted changes are tested too.
        repository = cls.folder / "repository"
        shutil.copytree(ROOT, repository, ignore=shutil.ignore_patterns(".git", "build", "build-*"))
        git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=",
               "-c", "commit.gpgsign=false")
        cls.call(*git, "init", "--initial-branch=main")
        cls.call(*git, "add", ".")
        cls.call(*git, "commit", "--message=Quiver")
        cls.host = cls.build(cls.hosts / "fetch", "host", f"-DREPOSITORY={repository.as_uri()}",
                             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        cls.dodge = repository / "scripts" / "dodge"

    def install(self, name):
        prefix = self.folder / name
        self.call("cmake", "--install", self.host, "--prefix", prefix)
        return prefix

    def test_the_host_plays_beside_its_own_luajit(self):
        self.assert_plays(self.host / "host", self.dodge)
        self.assertNotRegex(" ".join(needed(self.host / "host")), "SDL|quiver")

    def test_nothing_is_forced_on_the_host(self):
        self.assertIn("Total Tests: 0", self.call("ctest", "--test-dir", self.host, "-N"))
        commands = json.loads((self.host / "compile_commands.json").read_text())
        self.assertEqual([entry for entry in commands if "-Werror" in entry["command"]], [])
        (own,) = (entry for entry in commands if entry["file"].endswith("hosts/play.c"))
        self.assertNotRegex(own["command"], " -[WfO]")
        self.assertRegex((self.host / "CMakeCache.txt").read_text(), "CMAKE_BUILD_TYPE:STRING=\n")
        self.assertEqual([path.name for path in self.install("own").rglob("*")], ["bin", "host"])

    def test_when_asked_it_installs_a_package_without_sdl(self):
        self.addCleanup(self.call, "cmake", "-DQUIVER_INSTALL=OFF", self.host)
        self.build(self.hosts / "fetch", "host", "-DQUIVER_INSTALL=ON")
        prefix = self.install("core")
        self.assertNotIn("SDL2", (self.host / "CMakeCache.txt").read_text())
        self.assertEqual([*prefix.glob("lib*/*sdl*"), *prefix.glob("include/*/sdl.h")], [])
        build = self.build(self.hosts / "find", "find", f"-DCMAKE_PREFIX_PATH={prefix}",
                           "-DLIBRARIES=quiver")
        self.assert_plays(build / "quiver", self.dodge)
        self.assertIn("no component 'sdl'",
                      self.call("cmake", "-DLIBRARIES=sdl", build, status=1))
