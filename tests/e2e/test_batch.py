"""--seeds and game.report."""

import json
import os
import re
import signal
from pathlib import Path

from harness import PATIENCE, PlayerTest, wait_for

# Seed 2 says so, and then plays until it is stopped.
ONE_ENDLESS = """
    function game.on_start()
      game.report { n = game.seed }
      if game.seed == 2 then print("playing") else game.quit() end
    end
"""


def arguments_of(pid):
    """Empty once the process has ended."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_text().split("\0")[:-1]
    except OSError:
        return []


class ReportTest(PlayerTest):
    def test_values_are_merged_and_outlast_a_restart(self):
        stats = self.stats("run", self.game(r"""
            game.report { version = 1 << 60 }
            function game.on_update()
              game.report { time = 0.1 + 0.2, won = false, ['"\n'] = "민\\", version = 3 }
              game.restart()
              game.on_update = nil
            end
            function game.on_quit() game.report { won = true, big = (1 << 60) + 1 } end
        """), "--ticks", 3)
        self.assertEqual(stats["report"], {"version": 3, "time": 0.1 + 0.2, "won": True,
                                           '"\n': "민\\", "big": 2 ** 60 + 1})

    def test_it_changes_no_hash_and_a_games_own_key_wins(self):
        plain, reporting, own = (self.stats("run", self.game(source), "--ticks", 2, "--seed", 1)
                                 for source in ("assert(not rawget(game, 'report'))",
                                                "game.report { a = 1 }",
                                                "game.report = 5 assert(game.report == 5)"))
        self.assertEqual(plain["hash"], reporting["hash"])
        self.assertEqual(["report" in stats for stats in (plain, reporting, own)],
                         [False, True, False])

    def test_a_wrong_call_names_its_line_and_changes_nothing(self):
        for call in ("", "{ 1 }", "{ a = 2, b = {} }", "{ a = 0 / 0 }", "{ a = -math.huge }",
                     "{ [''] = 1 }", "{ [('n'):rep(65)] = 1 }", "{ a = ('x'):rep(1025) }",
                     r"{ a = '\0' }", "many"):
            with self.subTest(call):
                stats = self.stats("run", self.game(f"""
                    many = {{}} for n = 1, 256 do many["n" .. n] = n end game.report {{ a = 1 }}
                    game.report({call})
                """), status=1)
                self.assertIn("main.lua:2: game.report: ", stats["error"])
                self.assertEqual(stats["report"], {"a": 1})
        drawing = self.game("function game.on_draw() game.report {} end")
        self.assertIn("on_draw", self.stats("run", drawing, status=1)["error"])


class BatchTest(PlayerTest):
    def batch(self, source, *options, status=0):
        self.game(source)
        return self.quiver("run", "game", *options, status=status)

    def start_with_endless_seed(self):
        """Returns the batch, and the id of the child that plays seed 2."""
        process = self.start("run", self.game(ONE_ENDLESS), "--seeds", "1-4", "--jobs", 2,
                             "--ticks", 1 << 60, "--stats", "-")
        self.assertTrue(any("[seed 2] playing" in line for line in process.stderr))
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        return process, next(int(pid) for pid in children if "--seed=2" in arguments_of(pid))

    def test_stats_come_in_order_and_match_single_runs(self):
        result = self.batch("""
            pool.define("report", { speed = 50 })
            function game.on_update()
              pool.get("report", math.random(99), 0)
              if game.tick < (game.seed == 5 and 3000 or 10) then return end
              print('{"ticks": "' .. game.args[1])
              game.report { roll = math.random() }
              game.quit()
            end
        """, "--seeds", "5-12", "--jobs", 3, "--stats", "-", "--", 'a "b"')
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual([line["seed"] for line in lines], list(range(5, 13)))
        single = self.stats("run", "game", "--seed", 9, "--", "")
        for key in ("hash", "ticks", "report"):
            self.assertEqual(lines[4][key], single[key])
        self.assertIn('[seed 7] {"ticks": "a "b"\n', result.stderr)
        self.assertIn("quiver: 8/8 seeds\n", result.stderr)
        self.assertIn("3 at a time: 8 passed, 0 failed", result.stderr)

    def test_the_summary(self):
        output = self.batch("""
            local n = game.seed
            game.report { square = n * n, tenth = n / 10, same = 2.5, small = n % 3, won = n > 7,
                          name = n < 3 and 'a", }' or "n" .. n, huge = (n % 2 - 0.5) * 1.7e308 * 2 }
        """, "--seeds", "1-20", "--ticks", 0).stdout
        self.assertIn(f"{min(len(os.sched_getaffinity(0)), 20)} at a time", output)
        self.assertIn("square: 20 seeds, mean 143.5, min 1, 10% 8.5, median 110.5, 90% 327.7, "
                      "max 400\n", output)
        bins = {part.split(":")[0]: [(label, int(count)) for label, count
                                     in re.findall(r"^ +(.*) \|#* * (\d+)$", part, re.MULTILINE)]
                for part in output.split("\n\n")[1:]}
        self.assertEqual([sum(count for _, count in each) for each in bins.values()], [20] * 7)
        self.assertEqual(bins["square"][:2], [("0 to 49", 7), ("50 to 99", 2)])
        self.assertEqual(bins["tenth"][:4], [("0 to 0.2", 1), ("0.2 to 0.4", 2), ("0.4 to 0.6", 2),
                                             ("0.6 to 0.8", 2)])
        self.assertEqual(bins["same"], [("2.5", 20)])
        self.assertEqual(bins["small"], [("0", 6), ("1", 7), ("2", 7)])
        self.assertEqual(bins["won"], [("true", 13), ("false", 7)])
        self.assertEqual((bins["name"][0], bins["name"][-1]), (('a", }', 2), ("(others)", 9)))

    def test_seeds_that_fail_are_named_and_left_out_of_the_summary(self):
        result = self.batch("""
            game.report { n = game.seed }
            assert(game.seed ~= 2 and game.seed ~= 3 and game.seed ~= 6, "unlucky")
            if game.seed ~= 5 then game.quit(game.seed == 4 and 7 or 0) end
        """, "--seeds", "1-7", "--no-draw", "--stats", "all.json", status=1)
        self.assertIn("seeds 2-3, 6 failed: game/main.lua:2: unlucky\n", result.stderr)
        self.assertIn("seed 4 failed: the game ended with status 7\n", result.stderr)
        self.assertRegex(result.stderr, "seed 5 failed: the game did not quit .* --ticks")
        self.assertIn("2 passed, 5 failed", result.stdout)
        self.assertIn("n: 2 seeds, mean 4,", result.stdout)
        lines = [json.loads(line) for line in (self.folder / "all.json").read_text().splitlines()]
        self.assertEqual([line["seed"] for line in lines if "error" in line], [2, 3, 4, 5, 6])

    def test_a_crash_costs_one_seed(self):
        process, child = self.start_with_endless_seed()
        os.kill(child, signal.SIGKILL)
        output, errors = process.communicate(timeout=PATIENCE)
        lines = [json.loads(line) for line in output.splitlines()]
        self.assertEqual(lines[1], {"seed": 2, "error": "the process crashed: Killed"})
        self.assertEqual([line["seed"] for line in lines], [1, 2, 3, 4])
        self.assertIn("seed 2 failed: the process crashed", errors)
        self.assertEqual(process.returncode, 1)

    def test_no_child_outlives_the_batch(self):
        for number in (signal.SIGINT, signal.SIGKILL):
            process, child = self.start_with_endless_seed()
            self.assertEqual(json.loads(process.stdout.readline())["seed"], 1)
            process.send_signal(number)
            _, errors = process.communicate(timeout=PATIENCE)
            self.assertEqual(process.returncode, -number)
            wait_for(lambda: not arguments_of(child), "the child's end")
            self.assertEqual("Stopped after 1 of 4 seeds" in errors, number == signal.SIGINT)

    def test_no_seed_sees_a_save_or_leaves_one(self):
        source = """
            game.config { id = "saver" }
            function game.on_start()
              game.report { found = #save.list() }
              assert(save.write("s" .. game.seed, {}) and save.read("s" .. game.seed))
              game.quit()
            end
        """
        self.batch(source, "--headless", "--seed", 0)
        self.assertIn("max 0\n", self.batch(source, "--seeds", "1-3", "--jobs", 1).stdout)
        self.assertEqual([path.name for path in self.folder.glob("data/*/*")], ["s0.save"])

    def test_the_last_seeds_and_an_output_that_cannot_be_written(self):
        last = 2 ** 63 - 1
        self.assertIn("2 passed", self.batch("game.quit()", f"--seeds={last - 1}-{last}").stdout)
        for path in ("missing/stats.json", "/dev/full"):
            result = self.batch("game.quit()", "--seeds", 1, "--stats", path, status=1)
            self.assertIn(f"cannot write {path}", result.stderr)
        self.assertIn("cannot open", self.quiver("run", "gone", "--seeds", 1, status=1).stderr)

    def test_wrong_usage(self):
        for words in ("9-1", "1-", "-3", "a-b", "1-2-3", "1,2", "0-10000000", f"1-{2 ** 63}",
                      "1 --jobs 0", "1 --jobs 513", "1 --seed 1", "1 --watch", "1 --record r",
                      "1 --replay r", "1 --screenshot s.png"):
            self.assertIn("--", self.quiver("--seeds", *words.split(), status=2).stderr)
        self.assertIn("needs --seeds", self.quiver("--jobs", 2, status=2).stderr)
