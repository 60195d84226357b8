"""Games in zips that other tools made."""

import io
import random
import struct
import warnings
import zipfile

from harness import ROOT, PlayerTest, make_png

GAME = {
    "main.lua": 'pool.define("a", { sprite = "art/점.png" }) print(require("lib.words"))',
    "lib/words.lua": 'return "hello"',
    "art/점.png": make_png([[0xFF0000FF]]),
}
SAMPLE = ROOT / "tests" / "samples" / "version1.zip"


def zipped(files, method=zipfile.ZIP_DEFLATED, comment=b""):
    """Takes a dictionary or pairs, of a name or ZipInfo and the contents."""
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a name that is used twice
        archive.comment = comment
        for name, data in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, data)
    return target.getvalue()


def with_header(data, layout, local_at, value):
    """Changes a field of the only entry, in both of its headers."""
    data = bytearray(data)
    struct.pack_into(layout, data, local_at, value)
    struct.pack_into(layout, data, data.rindex(b"PK\1\2") + local_at + 2, value)
    return data


class ZipTest(PlayerTest):
    def play(self, data, name="game.zip", status=0):
        (self.folder / name).write_bytes(data)
        return self.quiver("run", name, "--headless", "--ticks", 1, status=status)

    def assert_refused(self, data, message):
        self.assertRegex(self.play(data, status=1).stderr, "game.zip.*" + message)

    def test_layouts(self):
        in_folder = {"My Game/" + name: data for name, data in GAME.items()}
        extras = {"__MACOSX/My Game/._main.lua": "\0", "__MACOSX/main.lua": "\0", ".DS_Store": "",
                  "._My Game": "\0", "My Game/": ""}
        layouts = {
            "flat": GAME,
            "one folder": in_folder,
            "macOS": extras | in_folder,
            "a note beside the folder": {"README.txt": "hi"} | in_folder,
            "dots": {"./" + name: data for name, data in GAME.items()},
            "backslashes": {name.replace("/", "\\"): data for name, data in in_folder.items()},
            "a second main.lua below": GAME | {"lib/main.lua": "error()"},
            "a replaced entry": [("main.lua", "error()"), *GAME.items()],
        }
        for title, files in layouts.items():
            with self.subTest(title):
                self.assertEqual(self.play(zipped(files)).stdout, "hello\n")

    def test_any_name_comment_or_no_compression(self):
        data = zipped(GAME, zipfile.ZIP_STORED, b"made by hand")
        for name in ("GAME.ZIP", "game.quiver"):
            self.assertEqual(self.play(data, name).stdout, "hello\n")

    def test_an_error_names_the_zip_file_and_line(self):
        result = self.play(zipped({"main.lua": '\nerror("no")'}), status=1)
        self.assertIn("game.zip/main.lua:2: no", result.stderr)

    def test_a_zip_is_not_watched_by_default(self):
        # A watched game would wait for a fix, and so go on to miss its display.
        (self.folder / "game.zip").write_bytes(zipped({"main.lua": "error()"}))
        self.assertNotIn("--headless", self.quiver("run", "game.zip", status=1).stderr)

    def test_no_game_or_two(self):
        self.assert_refused(zipped({}), "has no main.lua")
        self.assert_refused(zipped({"a/b/main.lua": ""}), "has no main.lua")
        self.assert_refused(zipped({"a/main.lua": "", "b/main.lua": ""}), "more than one game")

    def test_names_that_lead_elsewhere(self):
        for name in ("../x.lua", "/x.lua", "a\\..\\..\\x.lua"):
            self.assert_refused(zipped(GAME | {name: ""}), "outside the game's folder")
        link = zipfile.ZipInfo("x.lua")
        link.external_attr = 0o120777 << 16
        self.assert_refused(zipped(GAME | {link: "main.lua"}), "'x.lua' is a symbolic link")

    def test_damage(self):
        whole = zipped(GAME, zipfile.ZIP_STORED)
        for data in (b"", b"not a zip", whole[:100], whole[:-5]):
            self.assert_refused(data, "damaged, cut short or not a zip")
        self.assert_refused(whole.replace(b"hello", b"jello"), "'lib/words.lua' is damaged")

    def test_random_damage_never_changes_the_game(self):
        whole, dice = zipped(GAME), random.Random(1)
        for _ in range(40):
            data = bytearray(whole)
            data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
            (self.folder / "game.zip").write_bytes(data)
            process = self.start("run", "game.zip", "--headless", "--no-draw", "--ticks", 0)
            output, errors = process.communicate()
            self.assertIn((process.returncode, output), [(0, "hello\n"), (1, "")], errors)
            self.assertNotIn("Sanitizer", errors)

    def test_encryption_and_unknown_compression(self):
        plain = zipped({"main.lua": "-- " * 20})
        self.assert_refused(with_header(plain, "<H", 6, 1), "'main.lua' is encrypted")
        self.assert_refused(with_header(plain, "<H", 8, 77), "compressed in an unknown way")

    def test_sizes_are_not_taken_on_trust(self):
        plain = zipped({"main.lua": " " * 1_000_000})
        self.assert_refused(with_header(plain, "<I", 22, 3 << 30), "unpacks to over 1024 MiB")
        for stated in (0, 10, 2_000_000):
            self.assert_refused(with_header(plain, "<I", 22, stated), "'main.lua' is damaged")

    def test_too_many_entries(self):
        files = {str(number): "" for number in range(65535)} | {"main.lua": ""}
        self.assert_refused(zipped(files, zipfile.ZIP_STORED), "over 65535 entries")

    def test_the_version_1_sample_plays(self):
        self.assertEqual(self.play(SAMPLE.read_bytes()).stdout, "packed in format 1\n")

    def test_a_later_format_is_refused(self):
        data = SAMPLE.read_bytes()
        self.assertTrue(data.endswith(b"Quiver game, format 1"))
        self.assert_refused(data[:-1] + b"2", "newer Quiver, in format 2")
