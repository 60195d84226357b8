"""Saves on a real disk: the format, damage, failed writes and killed processes."""

import os
import resource
import signal
import subprocess
import zlib

from harness import PATIENCE, ROOT, PlayerTest, invocation

SAMPLE = (ROOT / "tests" / "samples" / "version1.save").read_bytes()
SAMPLE_TABLE = r"""{
  best = 61.25, level = 3, name = "화살 \"A\"\n\0\255", whole = 2.0, tiny = 5e-324,
  unlocked = { "bow", "bomb", [10] = true }, ["key map"] = { [false] = -math.huge }, empty = {},
}"""


class SaveTest(PlayerTest):
    def setUp(self):
        super().setUp()
        self.saves = self.folder / "data" / "demo"
        self.file = self.saves / "slot.save"

    def arguments(self, body):
        """A game whose on_start is `body`, which begins on line 2."""
        source = f"game.config {{ id = 'demo' }} function game.on_start()\n{body}\ngame.quit() end"
        return ["run", self.game(source), "--headless"]

    def play(self, body, **variables):
        return self.quiver(*self.arguments(body), **variables)

    def read_each(self, contents):
        """What save.read says of each file: "ok", or its message."""
        self.saves.mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(contents):
            (self.saves / f"{number}.save").write_bytes(data)
        lines = self.play(f"""for i = 0, {len(contents) - 1} do
            local data, message = save.read(tostring(i))
            print(data and "ok" or message) end""").stdout.splitlines()
        self.assertEqual(len(lines), len(contents))
        return lines

    def write_over_the_limit(self):
        """Saves a little, then more than the process may write."""
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.play("save.write('slot', { best = 1 })")
        arguments = self.arguments("print(save.write('slot', { ('x'):rep(10000) }))")
        result = subprocess.run(**invocation(arguments, self.folder, {}), preexec_fn=limit,
                                timeout=PATIENCE)
        self.assertEqual(self.play("print(save.read('slot').best)").stdout, "1\n")
        return result

    def test_the_version_1_sample_opens(self):
        self.saves.mkdir(parents=True)
        self.file.write_bytes(SAMPLE)
        result = self.play("""local s = save.read('slot')
            print(s.best, s.level, s.whole, s.tiny == 5e-324, s.unlocked[2], s.unlocked[10],
              s['key map'][false], next(s.empty), s.name == '화살 "A"\\n\\0\\255')""")
        self.assertEqual(result.stdout, "61.25\t3\t2.0\ttrue\tbomb\ttrue\t-inf\tnil\ttrue\n")

    def test_the_text_is_sorted_and_ends_with_its_crc(self):
        self.play(f"save.write('slot', {SAMPLE_TABLE})")
        self.assertEqual(self.file.read_bytes(), SAMPLE)
        body, checksum = SAMPLE.split(b"checksum ")
        self.assertEqual(int(checksum, 16), zlib.crc32(body))

    def test_an_editor_may_change_the_line_ends(self):
        edited = [b"\xEF\xBB\xBF" + SAMPLE, SAMPLE.replace(b"\n", b"\r\n"), SAMPLE.rstrip(),
                  SAMPLE + b"\r\n\n", b"quiver save 1\n{ a = 1, 2 }\nchecksum none"]
        self.assertEqual(self.read_each(edited), ["ok"] * len(edited))

    def test_every_cut_and_every_changed_byte_is_noticed(self):
        cut = [SAMPLE[:size] for size in range(len(SAMPLE) - 1)]
        changed = [SAMPLE[:i] + bytes([SAMPLE[i] ^ 1]) + SAMPLE[i + 1:] for i in range(len(SAMPLE))]
        for message in self.read_each(cut + changed):
            self.assertRegex(message, r"^cannot read save '\d+': it is damaged")

    def test_a_save_is_data_and_is_never_run(self):
        bodies = [b"{ a = print('ran') }", b"{ 1 + 1 }", b"return {}", b"{} {}", b"{" * 100000,
                  b"{ [nan] = 1 }", b"{ a = 1, a = 2 }", b'{ "\\q" }', b'{ "open }', b"{ 1e }",
                  b"{ 9223372036854775808 }", b"{ " + b"1" * 500 + b".0 }", b"{ [{}] = 1 }"]
        for message in self.read_each([b"quiver save 1\n%s\nchecksum none" % b for b in bodies]):
            self.assertIn("it is damaged: line 2: ", message)

    def test_a_later_format_is_named(self):
        self.assertIn("format 2, from a later version", self.read_each([b"quiver save 2\n?"])[0])

    def test_a_folder_in_place_of_a_save(self):
        self.file.mkdir(parents=True)
        result = self.play("print(save.read('slot')) print(save.write('slot', {}))")
        self.assertRegex(result.stdout, r"^nil\t.*not a file\nnil\tcannot write save 'slot': ")
        self.assertEqual(os.listdir(self.saves), ["slot.save"])

    def test_a_folder_that_cannot_be_made(self):
        (self.folder / "data").write_text("a file is in the way")
        result = self.play("print(save.write('slot', {}))")
        self.assertEqual(result.stdout, "nil\tcannot write save 'slot': Not a directory\n")
        self.assertRegex(result.stderr, r"main.lua:2: cannot write save .*data/demo/slot.save")

    def test_a_full_disk_keeps_the_previous_save(self):
        result = self.write_over_the_limit()
        self.assertEqual(result.stdout, "nil\tcannot write save 'slot': File too large\n")
        self.assertIn("main.lua:2: cannot write save", result.stderr)
        self.assertEqual(os.listdir(self.saves), ["slot.save"])

    def test_dying_halfway_keeps_the_previous_save(self):
        self.play("save.write('slot', { best = 1 })")
        (self.saves / ".slot.new").write_text("quiver save 1\n{ best =")
        self.assertEqual(self.play("print(save.read('slot').best)").stdout, "1\n")
        self.play("assert(save.write('slot', {}))")
        self.assertEqual(os.listdir(self.saves), ["slot.save"])

    def test_two_writers_killed_at_any_moment_leave_a_whole_save(self):
        for count in range(1, 6):
            arguments = self.arguments("""for i = 1, math.huge do
                assert(save.write('slot', { ('x'):rep(50000) }))
                if i == %d then print('saving') end end""" % count)
            writers = [self.start(*arguments) for _ in range(2)]
            for writer in writers:
                self.assertEqual(writer.stdout.readline(), "saving\n")
            for writer in writers:
                writer.kill()
                self.assertEqual(writer.wait(), -signal.SIGKILL)
            self.assertEqual(self.play("print(#save.read('slot')[1])").stdout, "50000\n")

    def test_the_default_folder_is_under_home(self):
        self.play("assert(save.write('slot', {}))", XDG_DATA_HOME="", HOME=str(self.folder))
        self.assertTrue((self.folder / ".local/share/demo/slot.save").is_file())

    def test_a_game_with_no_id_is_told_to_set_one(self):
        result = self.quiver("run", self.game("save.read('slot')"), "--headless", status=1)
        self.assertRegex(result.stderr, r"main.lua:1: save.read: .*game.config \{ id =")
