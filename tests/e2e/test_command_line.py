"""Options, exit statuses and the standard streams."""

import signal

from harness import PlayerTest


class UsageTest(PlayerTest):
    def test_help_and_version(self):
        self.assertIn("--screenshot F.png", self.quiver("--help").stdout)
        self.assertIn("usage:", self.quiver("run", "-h").stdout)
        self.assertRegex(self.quiver("--version").stdout, r"^quiver \d+\.\d+\.\d+\n$")

    def test_wrong_usage_is_named_with_status_2(self):
        for line, complaint in {
            "--tick 5": "unknown option '--tick'",
            "game.lua": "unknown command 'game.lua'",
            "run": "run needs a GAME",
            "run a b": "unexpected 'b'",
            "--ticks": "--ticks needs a value",
            "--stats --headless": "--stats needs a value",
            "--screenshot=": "--screenshot needs a value",
            "--screenshot z.jpg": "needs a .png name, not 'z.jpg'",
            "--ticks -1": "not '-1'",
            "--ticks 1.5": "not '1.5'",
            "--seed 9223372036854775808": "--seed needs a whole number",
            "--vector-width 5": "4, 8 or 16",
            "--no-draw": "needs --headless",
            "--headless=yes": "takes no value",
        }.items():
            with self.subTest(line):
                result = self.quiver(*line.split(), status=2)
                self.assertIn(complaint, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_without_a_display_it_suggests_headless(self):
        self.assertRegex(self.quiver(status=1).stderr, r"no display\n.*--headless")

    def test_an_unwritable_output_is_reported_before_the_run(self):
        game = self.game("print('loaded')")
        for option in ("--stats", "--screenshot"):
            result = self.quiver("run", game, "--headless", option, "nowhere/file", status=1)
            self.assertIn("cannot write nowhere/file", result.stderr)
            self.assertEqual(result.stdout, "")

    def test_an_output_that_fails_at_the_end_is_reported(self):
        for option in ("--stats", "--screenshot"):
            result = self.quiver("--headless", "--ticks", 1, option, self.folder, status=1)
            self.assertIn(f"cannot write {self.folder}", result.stderr)


class RunTest(PlayerTest):
    HOOKS = """
        function game.on_start() print("start") end
        function game.on_update() print("tick " .. game.tick) end
        function game.on_draw() print("draw") end
        function game.on_quit() print("quit") end
    """

    def printed(self, source, *arguments, status=0):
        result = self.quiver("run", self.game(source), "--headless", *arguments, status=status)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def test_headless_draws_once_a_tick(self):
        self.assertEqual(self.printed(self.HOOKS, "--ticks", 2),
                         ["start", "tick 1", "draw", "tick 2", "draw", "quit"])

    def test_no_draw_skips_on_draw(self):
        self.assertEqual(self.printed(self.HOOKS, "--ticks=2", "--no-draw"),
                         ["start", "tick 1", "tick 2", "quit"])

    def test_zero_ticks(self):
        self.assertEqual(self.printed(self.HOOKS, "--ticks", 0), ["start", "quit"])

    def test_arguments_and_seed_reach_the_game(self):
        source = "print(game.seed) print(table.concat(game.args, '|'))"
        self.assertEqual(self.printed(source, "--ticks", 0, "--seed", 7, "--", "--help", "", "한 글"),
                         ["7", "--help||한 글"])

    def test_the_code_given_to_quit_is_the_exit_status(self):
        for hook in ("on_start", "on_update"):
            source = f"function game.{hook}() game.quit(5) end function game.on_quit() print(1) end"
            self.assertEqual(self.printed(source, status=5), ["1"])

    def test_a_single_file_is_a_game(self):
        (self.folder / "one.lua").write_text("print('alone')")
        result = self.quiver("run", "one.lua", "--headless", "--ticks", 1)
        self.assertEqual(result.stdout, "alone\n")

    def test_a_signal_ends_the_run_in_good_order(self):
        game = self.game("""
            function game.on_update() if game.tick == 10 then print("running") end end
            function game.on_quit() print("quit") end
        """)
        for number in (signal.SIGINT, signal.SIGTERM):
            player = self.start("run", game, "--headless", "--stats", "stats.json")
            self.assertEqual(player.stdout.readline(), "running\n")  # so lines are not held back
            player.send_signal(number)
            self.assertEqual(player.stdout.read(), "quit\n")
            self.assertEqual(player.wait(), -number)
            self.assertGreaterEqual(self.read_stats()["ticks"], 10)
            (self.folder / "stats.json").unlink()

    def test_a_signal_ends_an_endless_tick(self):
        game = self.game("function game.on_update() print('stuck') while true do end end")
        player = self.start("run", game, "--headless")
        self.assertEqual(player.stdout.readline(), "stuck\n")
        player.send_signal(signal.SIGINT)
        self.assertEqual(player.wait(), -signal.SIGINT)
