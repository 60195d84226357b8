"""--record and --replay."""

import shutil
import struct
import zlib
from pathlib import Path

from editing import Transcript, edit, save
from harness import ROOT, PlayerTest, make_png, wait_for
from virtual_display import VirtualDisplay

GAME = """
    game.config { id = "demo", title = "Under test", width = 320, height = 180 }
    pool.define("dot", { lifetime = 1 })
    local names = { north = 1, south = 2, [{}] = 3, [print] = 4 }
    local x, frames = 0, 0
    function game.on_update()
      x = x + input.move()
      for _, speed in pairs(names) do pool.get("dot", x, math.random(100), 0, speed) end
      if input.pressed("space") then print("space", game.tick, x) end
      if input.pressed("q") then game.quit() end
      --update
    end
    function game.on_draw()
      frames = frames + 1
      draw.text(tostring(math.random()), 0, 0)
    end
"""
SAVING = """
    game.config { id = "demo" }
    local runs = (save.read("slot") or { runs = 0 }).runs
    function game.on_start() print(runs, save.write("slot", { runs = runs + 1 })) end
    function game.on_update() print(save.read("slot").runs, save.read("other")) end
    function game.on_quit() print(save.write("last", {}), save.read("slot").runs) end
"""


class ReplayCase(PlayerTest):
    def edit(self, line):
        return self.game(GAME.replace("--update", line))

    def record(self, *options, ticks=100, status=0):
        return self.quiver("run", "game", "--headless", "--ticks", ticks, "--record", "r",
                           *options, status=status)

    def replay(self, *options, status=0):
        return self.quiver("run", "game", "--headless", "--replay", "r", "--stats", "stats.json",
                           *options, status=status)


class ReplayTest(ReplayCase):
    def test_a_replay_repeats_the_seed_and_arguments_and_stops_at_its_end(self):
        self.edit("print(game.args[1], #game.args, math.random(1000))")
        recorded = self.record("--stats", "stats.json", "--", "화살", "")
        stats = self.read_stats()
        for options in ([], ["--no-draw"], ["--ticks", 500], ["--vector-width", 4]):
            result = self.replay(*options)
            self.assertEqual((result.stdout, result.stderr), (recorded.stdout, ""))
            for key in ("ticks", "seed", "hash"):
                self.assertEqual(self.read_stats()[key], stats[key])
        self.assertLess((self.folder / "r").stat().st_size, 700)
        self.replay("--ticks", 7)
        self.assertEqual(self.read_stats()["ticks"], 7)

    def test_an_edit_is_reported_and_the_first_differing_tick_is_named(self):
        self.edit("")
        self.record()
        self.edit("-- only a comment")
        self.assertIn("game/main.lua differs", self.replay().stderr)
        for line in ("x = x + 1", "math.random()", "game.quit()", "error('new')"):
            self.edit(f"if game.tick == 43 then {line} end")
            tick = 44 if line == "x = x + 1" else 43
            self.assertIn(f"tick {tick} differs", self.replay(status=1).stderr)

    def test_a_variable_that_on_draw_writes_is_found_either_way(self):
        self.edit("if game.tick == 30 then pool.get('dot', frames, 0) end")
        for recording, playing in (([], ["--no-draw"]), (["--no-draw"], [])):
            self.record(*recording)
            self.assertRegex(self.replay(*playing, status=1).stderr, "tick 30 differs.*on_draw")

    def test_a_module_that_on_draw_required_first_changes_no_tick(self):
        self.game("""
            local drawn
            function game.on_draw() drawn = drawn or require("stars") end
            function game.on_update()
              if game.tick == 10 then print(require("stars")[1], math.random(9999)) end
              if game.tick == 11 then assert(not drawn or drawn == require("stars")) end
            end
        """, {"stars.lua": b"return { math.random(9999) }"})
        recorded = self.record()
        self.assertRegex(recorded.stdout, r"^\d+\t\d+\n$")
        result = self.replay("--no-draw")
        self.assertEqual((result.stdout, result.stderr), (recorded.stdout, ""))

    def test_saves_come_from_the_replay_and_are_never_touched(self):
        self.game(SAVING)
        self.record(ticks=1)
        (self.folder / "data/demo/other.save").write_text("damaged")
        (self.folder / "data/demo/last.save").unlink()
        (self.folder / "data/demo/last.save").mkdir()  # so that writing it fails
        recorded = self.record(ticks=2).stdout
        self.assertRegex(recorded, r"^1\ttrue\n2\tnil\tcannot read.*\n.*\nnil\t2\n$")
        shutil.rmtree(self.folder / "data")
        self.assertEqual(self.replay().stdout, recorded)
        self.assertFalse((self.folder / "data").exists())

    def test_a_failure_is_recorded_and_comes_again(self):
        for source, ticks in (("error('boom')", 0),
                              ("function game.on_update() assert(game.tick < 47, 'boom') end", 47),
                              ("function game.on_draw() assert(game.tick < 9, 'boom') end", 9),
                              ("function game.on_quit() error('boom') end", 100)):
            self.game(source)
            self.record(status=1)
            errors = self.replay(status=1).stderr
            self.assertIn("boom", errors)
            self.assertNotRegex(errors, "differs|cut off")
            self.assertEqual(self.read_stats()["ticks"], ticks)

    def test_a_failure_that_does_not_come_again_is_reported(self):
        self.edit("assert(game.tick < 47, 'boom')")
        self.record(status=1)
        self.edit("")
        self.assertRegex(self.replay(status=1).stderr, "tick 47 differs.*where it failed.*boom")
        self.game("function game.on_draw() assert(game.tick < 9, 'boom') end")
        self.record(status=1)
        self.assertRegex(self.replay("--no-draw").stderr, "failure in on_draw.*boom")

    def test_a_killed_recording_plays_to_its_last_whole_chunk(self):
        self.edit("if game.tick == 100 then print('stuck') while true do end end")
        player = self.start("run", "game", "--headless", "--record", "r")
        self.assertEqual(player.stdout.readline(), "stuck\n")
        player.kill()
        player.wait()
        self.assertRegex(self.replay().stderr, "cut off.*tick 90")
        self.assertEqual(self.read_stats()["ticks"], 90)
        file = self.folder / "r"
        file.write_bytes(file.read_bytes()[:-3])
        self.assertRegex(self.replay().stderr, "cut off.*tick 60")

    def test_bad_files_are_refused_before_the_game_runs(self):
        self.edit("print('ran')")
        self.record()
        file = self.folder / "r"
        good = file.read_bytes()
        for data, words in ((b"", "empty"), (b"\x89PNG" * 9, "not a Quiver replay"),
                            (good[:12], "truncated"), (good[:-1], "truncated"),
                            (good + b"x", "damaged"),
                            (good[:300] + bytes([good[300] ^ 1]) + good[301:], "damaged"),
                            (good[:8] + b"\3" + good[9:], "newer Quiver")):
            file.write_bytes(data)
            result = self.replay(status=1)
            self.assertRegex(result.stderr, f"^quiver: cannot replay r: .*{words}")
            self.assertEqual(result.stdout, "")
        file.unlink()
        self.assertIn("No such file", self.replay(status=1).stderr)

    def test_another_engine_version_is_reported(self):
        self.edit("")
        self.record()
        data = bytearray((self.folder / "r").read_bytes())
        data[37] = ord("9")  # the version's first digit
        at, crc = 16, 0
        while at < len(data):
            end = at + 8 + struct.unpack_from("<I", data, at)[0]
            crc = zlib.crc32(data[at + 8:end], crc)
            struct.pack_into("<I", data, at + 4, crc)
            at = end
        (self.folder / "r").write_bytes(data)
        self.assertIn("recorded with Quiver 9.", self.replay().stderr)

    def test_wrong_usage_and_missing_games_cost_no_recording(self):
        self.edit("")
        self.record()
        for options in (["--seed", 1], ["--", "a"], ["--record", "r"]):
            self.replay(*options, status=2)
        self.quiver("run", "nothing", "--headless", "--record", "r", status=1)
        self.assertIn("cannot write", self.record("--record", "no/r", status=1).stderr)
        self.assertIn("cannot write", self.record("--record", "game", status=1).stderr)
        self.assertEqual(self.replay().stderr, "")

    def test_the_bundled_game_plays_its_sample(self):
        sample = ROOT / "tests/samples/dodge.replay"
        self.assertEqual(self.stats("--replay", sample)["ticks"], 1200)


class WatchedReplayTest(ReplayCase):
    def watch(self, *options):
        self.main = self.folder / "game/main.lua"
        self.player = self.start("run", "game", "--headless", "--watch", *options)
        self.out, self.err = Transcript(self.player.stdout), Transcript(self.player.stderr)

    def test_a_script_ends_the_recording_but_an_image_or_a_failure_does_not(self):
        self.edit("print('tick', game.tick, pool.get('dot', { sprite = 'dot.png' }).x)")
        image = self.folder / "game/dot.png"
        image.write_bytes(make_png([[0xFF0000FF]]))
        self.watch("--record", "r")
        self.out.expect("tick\t5\t")
        original = self.main.read_bytes()
        save(image, make_png([[0x00FF00FF]]))
        self.err.expect("reloaded dot.png")
        edit(self.main, "local x,", "local local x,")
        self.err.expect("changed nothing")
        self.assertNotIn("record", str(self.err))
        save(self.main, original.replace(b"north = 1", b"north = 9"))
        ticks = int(self.err.expect("the recording ends after tick").split()[6].rstrip(","))
        self.out.expect(f"tick\t{ticks + 40}\t")
        self.player.kill()
        save(self.main, original)
        self.assertEqual(self.replay().stderr, "")
        self.assertEqual(self.read_stats()["ticks"], ticks)

    def test_a_new_font_ends_the_recording(self):
        mono, sans = (next(Path("/usr/share/fonts").rglob(name)).read_bytes()
                      for name in ("DejaVuSansMono.ttf", "DejaVuSans.ttf"))
        self.edit("pool.get('dot', draw.measure('iii', { font = 'f.ttf' }))"
                  " print('tick', game.tick)")
        font = self.folder / "game/f.ttf"
        font.write_bytes(mono)
        self.watch("--record", "r")
        self.out.expect("tick\t5")
        save(font, sans)
        ticks = int(self.err.expect("the recording ends after tick").split()[6].rstrip(","))
        self.out.expect(f"tick\t{ticks + 5}")
        self.player.kill()
        save(font, mono)
        self.assertEqual(self.replay().stderr, "")
        self.assertEqual(self.read_stats()["ticks"], ticks)

    def test_a_caught_error_stays_in_the_recording(self):
        self.edit("assert(game.tick < 12, 'boom')")
        self.record("--watch", ticks=20, status=1)
        self.assertRegex(self.replay(status=1).stderr, "tick 12 fails, as it did")

    def test_a_replay_goes_on_unchecked_after_a_fix(self):
        self.edit("assert(game.tick < 12, 'boom')")
        self.record(status=1)
        self.watch("--replay", "r")
        self.err.expect("waiting for a save")
        edit(self.main, "assert(game.tick < 12, 'boom')", "print('fixed', game.tick)")
        self.err.expect("no longer checked")
        self.out.expect("fixed\t12")
        self.assertEqual(self.player.wait(), 0)


class WindowReplayTest(ReplayCase):
    def setUp(self):
        super().setUp()
        self.display = VirtualDisplay(self.folder, 640, 480)
        self.addCleanup(self.display.close)

    def in_window(self, *options, status=0):
        return self.quiver("run", "game", *options, status=status, DISPLAY=self.display.name)

    def test_keys_recorded_in_a_window_replay_at_any_frame_rate(self):
        self.edit("if game.tick == 1 then print('ready') end if x == 12 and input.down('d') then"
                  " print('moved') end")
        player = self.start("run", "game", "--record", "r", DISPLAY=self.display.name)
        self.assertEqual(player.stdout.readline(), "ready\n")
        xdotool = self.display.xdotool
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "Under test")
        xdotool("windowfocus", "--sync", window, "keydown", "d")
        self.assertEqual(player.stdout.readline(), "moved\n")
        xdotool("key", "space", "keyup", "d", "key", "space")
        # Two taps in one slow frame take two ticks, so a "q" sent with them could cut one off.
        recorded = "ready\nmoved\n" + player.stdout.readline() + player.stdout.readline()
        xdotool("key", "q")
        wait_for(lambda: player.poll() is not None, "the game to quit")
        recorded += player.stdout.read()
        self.assertEqual(recorded.count("space"), 2)
        for result in (self.replay("--no-draw"), self.in_window("--replay", "r")):
            self.assertEqual(result.stdout, recorded)

    def test_a_watched_window_plays_on_past_the_end(self):
        self.edit("if game.tick == 20 then game.quit(7) end")
        self.record(ticks=10)
        self.in_window("--replay", "r")
        self.in_window("--replay", "r", "--watch", status=7)

    def test_a_window_and_no_draw_disagree_where_on_draw_wrote(self):
        self.edit("if game.tick == 30 then pool.get('dot', frames, 0) end")
        self.in_window("--record", "r", "--ticks", 40)
        self.assertIn("tick 30 differs", self.replay("--no-draw", status=1).stderr)
        self.record("--no-draw")
        self.assertIn("tick 30 differs", self.in_window("--replay", "r", status=1).stderr)
