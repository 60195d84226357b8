"""What is asked of every target."""

import array
import hashlib
import re
import subprocess

from harness import PATIENCE, ROOT, PlayerTest, wait_for

PLAYERS = ROOT / "build" / "players"
SAMPLES = ROOT / "tests" / "samples"
DODGE = ROOT / "scripts" / "dodge"
MIX = ROOT / "tests" / "shipped" / "mix.c"
REPLAYS = {SAMPLES / name: SAMPLES / f"{name}.replay" for name in ("frozen", "frozen2")} | {
    ROOT / "scripts" / name: SAMPLES / f"{name}.replay"
    for name in ("dodge", "survivors", "boss", "crypt")}
LUA_TESTS = sorted((ROOT / "tests" / "lua").glob("test_*.lua"))
NOTICES = ("the Quiver authors", "Lua.org", "SIL OPEN FONT LICENSE", "Bitstream", "Xiph.org",
           "The FreeType Project", "Dieter Baron", "Jean-loup Gailly", "Yann Collet",
           "Sean Barrett", "Behdad Esfahbod", "Expat maintainers", "YaoYuan", "Wu Yongwei",
           "Droid is a trademark")


def call(args, **how):
    result = subprocess.run(args, capture_output=True, encoding="utf-8", timeout=PATIENCE, **how)
    assert result.returncode == 0, f"{args}:\n{result.stdout}{result.stderr}"
    return result.stdout


def is_near(color, wanted):
    return all(abs((color >> shift & 255) - (wanted >> shift & 255)) < 40 for shift in (0, 8, 16))


class ShippingTest(PlayerTest):
    def pack(self, game, name, *options):
        self.report = self.quiver("pack", game, "-o", name, *options,
                                  QUIVER_PLAYERS=str(PLAYERS)).stdout
        return self.folder / name

    def assert_lua_test_passed(self, output):
        self.assertRegex(output, r"(^|\n)[1-9]\d* passed, 0 failed\n$")

    def assert_notices(self, text, *more):
        for words in NOTICES + more:
            self.assertTrue(words.lower() in text.lower(), words)

    def assert_mixes_as_on_linux(self, samples):
        engine = ROOT / "build-players" / "linux" / "engine"
        call(["cc", "-I", ROOT / "engine/include", MIX, "-o", self.folder / "mix",
              engine / "libquiver.a", engine / "pinned/libquiver_pinned.a", "-lm"])
        call([self.folder / "mix", SAMPLES / "sounds", self.folder / "linux.f32"])
        expected = (self.folder / "linux.f32").read_bytes()
        self.assertEqual(len(expected), 300 * 800 * 2 * 4)
        self.assertGreater(sum(abs(sample) > 0.05 for sample in array.array("f", expected)), 200000)
        self.assertEqual(hashlib.sha256(samples).hexdigest(), hashlib.sha256(expected).hexdigest())

    def play_dodge(self, seat):
        """Plays Arrow Dodge to its end, and again after a restart.

        `seat` can start() and stop() the game, tap() or hold() a key, take a picture() of 1280 by
        720, and read the best save().
        """
        def has_menu(picture):  # a bar stands beside the selected row
            return sum(is_near(picture.at(425, y), 0x46EBFF) for y in range(200, 600, 4)) > 8

        def has_hero(picture, x):
            return is_near(picture.at(x, 360), 0xFFFFFF)

        def until(test, what):
            return wait_for(lambda: test(picture := seat.picture()) and picture, what)

        def reaches(key, x):
            """False if an arrow came first."""
            seat.hold(key)
            picture = until(lambda p: has_hero(p, x) or has_menu(p), f"the hero at {x}")
            seat.hold(key, False)
            return not has_menu(picture)

        def begin():
            self.assertTrue(is_near(until(has_menu, "a menu").at(5, 5), 0x060814))
            seat.tap("space")
            until(lambda p: has_hero(p, 640) and not has_menu(p), "the hero, in the middle")

        def reaches_the_edge():
            seat.start()
            begin()
            return reaches("d", 947) or seat.stop()

        def best_time():
            return float(re.search(r"seconds = ([\d.]+)", seat.save())[1])

        def best_label():
            picture = until(has_menu, "a menu")
            return [picture.at(x, y) for x in range(48, 170) for y in range(130, 152)]

        self.assertTrue(any(reaches_the_edge() for _ in range(5)))
        while reaches("a", 333) and reaches("d", 947):
            pass
        best, label = best_time(), best_label()
        self.assertGreater(best, 1)
        seat.stop()

        seat.start()
        begin()
        seat.tap("p")
        self.assertTrue(all(map(is_near, best_label(), label)), "the best time looks different")
        self.assertEqual(best_time(), best)
        seat.stop()
