"""--watch without a window: ways of saving, broken saves, errors and endless loops."""

import os
import shutil
import signal

from editing import Transcript, edit, save
from harness import ROOT, PlayerTest, make_png, read_png, wait_for

GAME = """
    game.config { time_limit = 0.3 }
    local words = require("words")
    local ticks = 0
    pool.define("dot", { radius = 1 })
    function game.on_start() pool.get("dot") end
    function game.on_update()
      ticks = ticks + 1
      print(("%s %d %d %d"):format(words.say(), game.tick, ticks, pool.count("dot")))
    end
    function game.on_draw() end
"""

LOOPS = {
    "hook": "while true do end",
    "task": "task.start(function() while true do end end)",
    "pcall": "while true do pcall(function() while true do end end) end",
    "handler": "xpcall(error, function() while true do end end)",
}


def words(word, before=""):
    return (f"local words = {{}}\nfunction words.say()\n  {before}\n  return '{word}'\nend\n"
            "return words\n").encode()


class WatchTest(PlayerTest):
    def watch(self, game, *arguments):
        self.main, self.words = game / "main.lua", game / "words.lua"
        self.player = self.start("run", game, "--headless", "--watch", *arguments)
        self.out, self.err = Transcript(self.player.stdout), Transcript(self.player.stderr)

    def watch_words(self):
        self.watch(self.game(GAME, {"words.lua": words("first")}))
        self.out.expect("first 10 ")

    def test_an_attack_of_prism_takes_an_edit_in_its_next_round(self):
        game = shutil.copytree(ROOT / "scripts/boss", self.folder / "boss")
        edit(game / "phases.lua", "local curl =", "print('old', n) local curl =")
        self.watch(game, "--", "--bot", "--immortal")
        self.out.expect("old\t1")
        edit(game / "phases.lua", "'old', n", "'new', n > 1")
        self.assertEqual(self.out.expect("new"), "new\ttrue")

    def expect_playing(self, word):
        """The clock and the file's own counter agree, so no tick was lost or half run."""
        self.out.skip()
        _, tick, counted, dots = self.out.expect(word).split()
        self.assertEqual((tick, dots), (counted, "1"))
        self.assertGreater(int(tick), 10)

    def expect_playing_on(self, word):
        """Lets 30 ticks pass: long enough for a finished save to load, and well short of the wait
        for an unfinished one."""
        self.out.skip()
        tick = int(self.out.expect(word).split()[1])
        self.out.expect(f"{word} {tick + 30} {tick + 30} 1")

    def assert_only_reloads(self, *names):
        wait_for(lambda: len(self.err.lines) >= len(names), "the notices")
        self.assertEqual(self.err.lines, [f"quiver: reloaded {name}.lua" for name in names])

    def test_every_way_of_saving_loads_once(self):
        self.watch_words()
        save(self.words, words("renamed"))
        self.expect_playing("renamed")
        self.words.write_bytes(words("inplace"))
        self.expect_playing("inplace")
        before = self.words.stat()
        self.words.write_bytes(words("samelen"))
        os.utime(self.words, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.expect_playing("samelen")
        self.assert_only_reloads("words", "words", "words")

    def test_an_unfinished_save_shows_no_error_and_wipes_nothing(self):
        self.watch_words()
        self.words.write_bytes(b"")
        self.expect_playing_on("first")
        self.words.unlink()
        self.expect_playing_on("first")
        self.words.write_bytes(words("second"))
        self.expect_playing("second")

        # The first half is good Lua, and would remove the type and the hooks.
        first, rest = self.main.read_bytes().split(b"\n", 1)
        with open(self.main, "wb", buffering=0) as file:
            file.write(first + b"\n")
            self.expect_playing_on("second")
            file.write(rest.replace(b'"%s ', b'"whole:%s '))
        self.expect_playing("whole:second")
        self.assert_only_reloads("words", "main")

    def test_a_file_left_empty_is_reported_and_wipes_nothing(self):
        self.watch_words()
        self.main.write_bytes(b"")
        self.err.expect("main.lua:1: the file is empty")
        self.expect_playing("first")

    def test_old_code_runs_on_after_a_syntax_error(self):
        self.watch_words()
        save(self.words, words("broken", "local = 1"))
        self.err.expect("words.lua:3:")
        self.err.expect("3 |   local = 1")
        self.expect_playing("first")
        save(self.words, words("mended"))
        self.expect_playing("mended")

    def test_an_error_pauses_at_the_last_good_tick(self):
        self.watch_words()
        save(self.words, words("bad", "pool.release_all() error('oops')"))
        self.err.expect("words.lua:3: oops")
        self.err.expect("3 |   pool.release_all()")
        self.err.expect("main.lua:8: in")
        last = int(self.err.expect("paused after").split()[3])
        self.out.expect(f"first {last} ")
        save(self.words, words("mended"))
        self.assertEqual(self.out.expect("mended"), f"mended {last + 1} {last + 1} 1")

    def test_an_error_in_on_draw_pauses_too(self):
        self.watch_words()
        edit(self.main, "on_draw() end", "on_draw() ticks = -1 draw.rect() end")
        self.err.expect("main.lua:10:")
        self.err.expect("paused after")
        edit(self.main, "ticks = -1 draw.rect()", "")
        self.expect_playing("first")

    def test_a_failed_load_waits_for_the_missing_file(self):
        self.watch(self.game(GAME))
        self.err.expect("main.lua:2:")
        self.err.expect("has not started")
        save(self.words, words("late"))
        self.assertEqual(self.out.expect("late"), "late 1 1 1")

    def test_endless_loops_are_stopped_and_a_fix_loads(self):
        self.watch_words()
        for place, loop in LOOPS.items():
            with self.subTest(place):
                save(self.words, words("stuck", loop))
                self.err.expect("words.lua:3: interrupted")
                self.err.expect("paused after")
                save(self.words, words(place))
                self.expect_playing(place)
        save(self.words, b"\nwhile true do end")
        self.err.expect("words.lua:2: interrupted")
        self.expect_playing("handler")
        save(self.words, words("mended"))
        self.expect_playing("mended")

    def test_ticks_and_signals_end_the_wait(self):
        game = self.game("function game.on_update() assert(game.tick < 3, 'oops') end")
        self.assertEqual(self.stats("run", game, "--watch", "--ticks", 20, status=1)["ticks"], 2)
        self.watch(game)
        self.err.expect("waiting for a save")
        self.player.terminate()
        self.assertEqual(self.player.wait(), -signal.SIGTERM)

    def test_images_reload_and_a_broken_one_stays(self):
        game = self.game("""
            game.config { width = 40, height = 40, background = 0 }
            pool.define("dot", { sprite = "dot.png" })
            function game.on_start() pool.get("dot", 20, 20) print("started") end
        """, {"dot.png": make_png([[0xFF0000FF] * 4] * 4)})
        self.watch(game, "--screenshot", "shot.png")
        self.out.expect("started")
        save(game / "dot.png", make_png([[0x00FF00FF] * 20] * 20))
        self.err.expect("reloaded dot.png")
        save(game / "dot.png", b"\x89PNG and no more")
        self.err.expect("'dot.png' is damaged")
        self.player.terminate()
        self.player.wait()
        picture = read_png(self.folder / "shot.png")
        self.assert_color(picture, 12, 12, 0x00FF00)
        self.assert_color(picture, 8, 8, 0)

    def test_a_folder_that_is_replaced_is_still_watched(self):
        self.watch_words()
        game, main = self.main.parent, self.main.read_bytes()
        for word, remove in (("deleted", shutil.rmtree),
                             ("renamed", lambda path: path.rename(self.folder / "old"))):
            remove(game)
            game.mkdir()
            save(self.words, words(word))
            save(self.main, main)
            self.expect_playing(word)
            save(self.words, words(word + "_again"))
            self.expect_playing(word + "_again")

    def test_a_strip_and_its_script_load_in_either_order(self):
        def strip(frames):
            return make_png([[0xFF0000FF] * 16 * frames] * 16)

        def script(frames):
            return (f"pool.define('p', {{ sprite = 's.png', frames = {frames}, fps = 8 }})\n"
                    "function game.on_start() pool.get('p') end\n"
                    f"function game.on_update() print('playing {frames}') end").encode()

        game = self.game(script(6).decode(), {"s.png": strip(6)})
        self.watch(game)
        self.out.expect("playing 6")
        picture, code = (game / "s.png", strip), (self.main, script)
        for frames, first, second, apart in ((7, picture, code, False), (9, code, picture, False),
                                             (11, picture, code, True), (13, code, picture, True)):
            self.err.skip()
            save(first[0], first[1](frames))
            if apart:
                self.err.expect("quiver: ")
            save(second[0], second[1](frames))
            self.out.expect(f"playing {frames}")
            self.out.skip()
            self.out.expect(f"playing {frames}")

    def test_an_error_in_a_pause_goes_back_to_the_last_good_tick(self):
        self.watch(self.game("""
            local ticks = 0
            function game.on_update()
              ticks = ticks + 1
              game.pause(true)
              assert(ticks < 20, "oops")
              print("tick " .. ticks)
            end
        """))
        self.err.expect("paused after 19 ticks")
        self.out.expect("tick 19")
        edit(self.main, "ticks < 20", "true")
        self.assertEqual(self.out.expect("tick"), "tick 20")

    def test_watch_and_no_watch_exclude_each_other(self):
        self.assertIn("not both", self.quiver("--watch", "--no-watch", status=2).stderr)


class TimeLimitTest(PlayerTest):
    def run_loop(self, source):
        game = self.game("game.config { time_limit = 0.1 }\n" + source)
        return self.quiver("run", game, "--headless", "--ticks", 5, status=1).stderr

    def test_an_endless_loop_ends_the_run(self):
        sources = [f"function game.on_update() {loop} end" for loop in LOOPS.values()]
        sources += [f"function game.{hook}() {LOOPS['pcall']} end"
                    for hook in ("on_start", "on_draw", "on_quit")]
        for source in sources:
            with self.subTest(source):
                self.assertIn("main.lua:2: interrupted", self.run_loop(source))

    def test_a_limit_set_during_the_load_holds_for_that_load(self):
        report = self.run_loop("game.config { time_limit = 1e-3 } for _ = 1, 1e8 do end")
        self.assertIn("main.lua:2: interrupted", report)

    def test_the_limit_is_for_each_tick(self):
        game = self.game("""
            game.config { time_limit = 0.25 }
            function game.on_update() for _ = 1, 1e5 do end end
        """)
        self.assertEqual(self.stats("run", game, "--ticks", 2000)["ticks"], 2000)

    def test_a_call_that_no_hook_can_stop_still_ends_the_run(self):
        report = self.run_loop("string.find(('a'):rep(200), ('a*'):rep(30) .. 'b')")
        self.assertIn("time_limit", report)

    def test_ctrl_c_says_where_the_loop_is_and_writes_the_stats(self):
        game = self.game("""
            game.config { time_limit = 1000 }
            function game.on_update() print('stuck') while true do end end
        """)
        player = self.start("run", game, "--headless", "--stats", "stats.json")
        self.assertEqual(player.stdout.readline(), "stuck\n")
        player.send_signal(signal.SIGINT)
        self.assertIn("main.lua:2: interrupted", player.stderr.read())
        self.assertEqual(player.wait(), -signal.SIGINT)
        self.assertEqual(self.read_stats()["ticks"], 1)
