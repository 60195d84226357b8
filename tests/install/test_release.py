"""What was written for a release works unchanged with today's player and libraries.

The sample is `git archive 2517d61 scripts docs/examples engine/include tests/samples | xz -9`.
"""

import json
import shutil

from installed import BUILD, CC, ROOT, OutsideTest

# What the release's own player gave after 300 ticks from seed 7.
HASHES = {"dodge": "6a0029c89083ed32", "survivors": "ec32a29f170cfe9d", "boss": "134f417432f33769"}


class ReleaseTest(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.old = cls.folder / "release"
        shutil.unpack_archive(ROOT / "tests/samples/release-2517d61.tar.xz", cls.old)
        cls.samples, cls.dodge = cls.old / "tests/samples", cls.old / "scripts/dodge"
        cls.prefix = cls.folder / "prefix"
        cls.call("cmake", "--install", BUILD, "--prefix", cls.prefix)
        cls.player = cls.prefix / "bin/quiver"

    def test_its_games_reach_the_same_state(self):
        for game, expected in HASHES.items():
            with self.subTest(game):
                self.assertEqual(self.play(self.player, "run", self.old / "scripts" / game),
                                 expected)

    def test_its_replays_give_their_hashes(self):
        for game in (self.samples / "frozen", *(self.old / "scripts").iterdir()):
            with self.subTest(game.name):
                output = self.call(self.player, "run", game, "--headless", "--stats", "-",
                                   "--replay", self.samples / f"{game.name}.replay")
                self.assertGreaterEqual(json.loads(output.splitlines()[-1])["ticks"], 600)

    def test_its_save_opens(self):
        (self.folder / "data/old").mkdir(parents=True)
        shutil.copy(self.samples / "version1.save", self.folder / "data/old/slot.save")
        (self.folder / "read.lua").write_text(
            'game.config { id = "old" } function game.on_start() print(save.read("slot").best) end')
        self.assertEqual(self.call(self.player, "run", "read.lua", "--headless", "--ticks", "1"),
                         "61.25\n")

    def test_its_packed_game_plays(self):
        self.assertIn("packed in format 1", self.call(
            self.player, "run", self.samples / "version1.zip", "--headless", "--ticks", "1"))

    def test_its_example_hosts_build_and_pass(self):
        build = self.build(self.old / "docs/examples", "examples", f"-DDODGE={self.dodge}",
                           f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.assertIn("0 tests failed out of 3", self.call("ctest", "--test-dir", build))

    def test_hosts_compiled_with_its_headers_print_what_they_did(self):
        library = next(self.prefix.rglob("libquiver.so.0"))
        for host, expected in (("smallest", "hash 988f3aa035a36c1a"),
                               ("look_ahead", "standing still: 4.5 s\nlooking ahead:  40.0 s")):
            with self.subTest(host):
                self.call(CC, "-I", self.old / "engine/include", "-o", host,
                          self.old / f"docs/examples/{host}.c", library, "-lm")
                self.assertIn(expected, self.call(self.folder / host, self.dodge,
                                                  LD_LIBRARY_PATH=library.parent))
