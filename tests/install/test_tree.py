"""What `cmake --install` gives works after it is moved."""

import re
import shlex

from installed import BUILD, CC, ROOT, OutsideTest, needed


class TreeTest(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.call("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved here")
        cls.lib = next(cls.prefix.rglob("libquiver.a")).parent
        cls.dodge = cls.prefix / "share/quiver/games/dodge"

    def flags(self, *arguments):
        return shlex.split(self.call("pkg-config", *arguments,
                                     PKG_CONFIG_PATH=self.lib / "pkgconfig"))

    def static_flags(self, package):
        flags = self.flags("--static", "--cflags", "--libs", package)
        return [re.sub(r"^-l(quiver.*)", r"-l:lib\1.a", flag) for flag in flags]

    def assert_compiles_and_plays(self, *arguments, compiler=CC):
        self.call(compiler, "-Wall", "-Wextra", "-Werror", "-o", "host", self.hosts / "play.c",
                  *arguments)
        self.assert_plays(self.folder / "host", self.dodge, LD_LIBRARY_PATH=self.lib)
        return needed(self.folder / "host")

    def test_the_player_plays_makes_and_packs_games(self):
        self.assert_player_works(self.prefix)

    def test_the_licences_are_there(self):
        self.assert_licences(self.prefix)

    def test_headers_and_editor_stubs_are_whole(self):
        for source, installed in (("engine/include/quiver", "include/quiver"),
                                  ("engine/script/types", "share/quiver/types")):
            self.assertEqual(
                {path.name: path.read_bytes() for path in (self.prefix / installed).iterdir()},
                {path.name: path.read_bytes() for path in (ROOT / source).iterdir()})

    def test_no_file_leads_back_to_where_it_was_built(self):
        for path in [*self.lib.rglob("*.cmake"), *self.lib.rglob("*.pc")]:
            for place in (ROOT, BUILD, self.folder):
                self.assertNotIn(f"{place}/", path.read_text(), path)
        for path in [self.prefix / "bin/quiver", *self.lib.glob("*.so")]:
            search = re.findall(r"R(?:UN)?PATH.*\[(.*)\]", self.call("readelf", "-d", path))
            self.assertIn(search, ([], ["$ORIGIN"]), path)

    def test_libraries_export_the_headers_functions_and_nothing_else(self):
        declared = {"quiver": set(), "quiver-sdl": set()}
        for header in (self.prefix / "include/quiver").iterdir():
            names = re.findall(r"^QV_API[^(]*\b(qv_\w+)\(", header.read_text(), re.MULTILINE)
            declared["quiver-sdl" if header.name == "sdl.h" else "quiver"].update(names)
        for library, names in declared.items():
            for suffix, table in ((".so", "--dynamic"), (".a", "--extern-only")):
                with self.subTest(library + suffix):
                    listing = self.call("nm", table, "--defined-only",
                                        self.lib / f"lib{library}{suffix}")
                    self.assertEqual(set(re.findall(r"^\w+ \w (.*)", listing, re.MULTILINE)), names)

    def test_shared_libraries_have_a_soname_and_the_core_needs_no_sdl_or_lua(self):
        for library in ("libquiver.so", "libquiver-sdl.so"):
            self.assertIn(f"soname: [{library}.0]", self.call("readelf", "-d", self.lib / library))
        self.assertNotRegex(" ".join(needed(self.lib / "libquiver.so")), "SDL|lua")
        self.assertNotRegex(" ".join(needed(self.prefix / "bin/quiver")), "quiver|lua")

    def test_find_package_gives_each_library(self):
        libraries = ("quiver", "quiver_static", "sdl", "sdl_static")
        build = self.build(self.hosts / "find", "find", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                           f"-DLIBRARIES={';'.join(libraries)}")
        for library in libraries:
            with self.subTest(library):
                self.assert_plays(build / library, self.dodge)
                self.assertEqual("libquiver.so.0" in needed(build / library),
                                 "static" not in library)

    def test_the_example_hosts_build_and_pass(self):
        examples = self.prefix / "share/doc/quiver/examples"
        build = self.build(examples, "examples", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                           "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror")
        report = self.call("ctest", "--test-dir", build, "--output-on-failure")
        self.assertCountEqual(re.findall(r"example/(\w+) \.+ +Passed", report),
                              [path.stem for path in (ROOT / "docs/examples").glob("*.c")])

    def test_the_manuals_links_lead_to_installed_files(self):
        manual = self.prefix / "share/doc/quiver"
        links = [link for page in manual.glob("*.md")
                 for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))]
        self.assertIn("../../../include/quiver/quiver.h", links)
        self.assertIn("](tutorial.md)", (manual / "README.md").read_text("utf-8"))
        self.assertEqual([link for link in links if not (manual / link).exists()], [])

    def test_pkg_config_gives_each_library(self):
        for package, defines in (("quiver", []), ("quiver-sdl", ["-DWITH_SDL"])):
            with self.subTest(package):
                shared = self.flags("--cflags", "--libs", package)
                self.assertIn(f"lib{package}.so.0",
                              self.assert_compiles_and_plays(*defines, *shared))
                self.assertNotIn("libquiver.so.0", self.assert_compiles_and_plays(
                    *defines, *self.static_flags(package)))

    def test_a_host_can_be_cpp(self):
        self.assert_compiles_and_plays(*self.flags("--cflags", "--libs", "quiver"), compiler="c++")

    def test_the_static_library_fits_in_a_hosts_shared_library(self):
        self.call(CC, "-shared", "-fPIC", "-o", "libplugin.so", self.hosts / "play.c",
                  *self.static_flags("quiver"))
        self.call(CC, "-o", "plugged", self.folder / "libplugin.so")
        self.assert_plays(self.folder / "plugged", self.dodge)

    def test_a_host_keeps_its_own_lua(self):
        ours = {"shared": self.flags("--cflags", "--libs", "quiver"),
                "static": self.static_flags("quiver")}
        luajit, lua53 = (self.flags("--cflags", "--libs", name) for name in ("luajit", "lua5.3"))
        exported = ["-Wl,-E", "-Wl,-Bstatic", *lua53, "-Wl,-Bdynamic", "-lm"]
        for kind, quiver in ours.items():
            for lua in (luajit, lua53, exported):
                for order in (lua + quiver, quiver + lua):
                    with self.subTest(kind=kind, order=order):
                        self.assert_compiles_and_plays("-DWITH_LUA", *order)

    def test_the_man_page_has_the_commands_and_options_of_the_help(self):
        page = self.prefix / "share/man/man1/quiver.1"
        self.assertEqual(self.call("sh", "-c", 'groff -man -ww -z "$0" 2>&1', page), "")
        manual = self.call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=200n", page)
        sections = dict(re.findall(r"^([A-Z ]+)\n((?: .*\n|\n)*)", manual, re.MULTILINE))
        help_text = self.call(self.prefix / "bin/quiver", "--help")

        def found(pattern, text):
            matches = re.findall(pattern, text, re.MULTILINE)
            self.assertTrue(matches, pattern)
            return sorted(matches)

        option = r"(-[a-z-]+(?: [A-Z]+(?:\.[a-z]+)?(?= |$))?)"
        self.assertEqual(found(rf"^ {{7}}{option}", sections["OPTIONS"]),
                         found(rf"^  {option}", help_text))
        usage = r"^(?:usage:)? +(quiver(?: \S+)*)"
        self.assertEqual(found(usage, sections["SYNOPSIS"]), found(usage, help_text))
        self.assertEqual(found(r"^ {7}([a-z]+)", sections["COMMANDS"]),
                         sorted(set(found(r"^ +quiver ([a-z]+)", help_text))))
        self.assertIn(self.call(self.prefix / "bin/quiver", "--version").split()[1], manual)
