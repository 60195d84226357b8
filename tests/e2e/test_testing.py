"""`quiver test` and quiver.test."""

import textwrap
import zipfile

from harness import PlayerTest

GAME = """
    game.config { id = "tested", time_limit = 0.3 }
    input.bind("fire", "space")
    input.bind("nothing")
    pool.define("hero", { update = function(o, dt) o.x = o.x + input.move() * 60 * dt end })
    starts, shots, typed = 0, 0, ""
    function game.on_start() starts, hero = starts + 1, pool.get("hero", 0, 0) end
    function game.on_update()
      if input.pressed("fire") then shots = shots + 1 end
      if input.pressed("mouse:left") then clicked = { input.mouse() } end
      if input.pressed("q") then game.quit(3) end
      if input.pressed("x") then error("boom") end
      typed = typed .. input.text()
    end
    function game.on_draw() assert(not broken, "cannot draw") end
    function game.on_quit() assert(not stuck, "cannot quit") end
"""


def script(*bodies):
    """A file whose test number n, called `n`, is on line n + 1."""
    tests = (f'test("{n}", function(t) {" ".join(body.split())} end)\n'
             for n, body in enumerate(bodies, 1))
    return ('local test = require("quiver.test")\n' + "".join(tests)).encode()


class TestingTest(PlayerTest):
    def run_tests(self, files, *options, status=0, main=GAME):
        self.game(main, {f"tests/{name}": text for name, text in files.items()})
        return self.quiver("test", "game", *options, status=status)

    def passes(self, *bodies, options=()):
        result = self.run_tests({"a.lua": script(*bodies)}, *options)
        self.assertTrue(result.stdout.endswith(f"\n{len(bodies)} passed, 0 failed\n"))
        return result.stdout

    def test_each_test_has_a_fresh_game_that_has_started(self):
        self.passes(*["""t.equal(starts, 1) t.equal(game.tick, 0) t.equal(hero.x, 0)
                         t.hold("d") t.ticks(30) t.near(hero.x, 30) starts = 9"""] * 2,
                    "t.ticks(5) t.equal(hero.x, 0)")

    def test_an_action_wins_over_a_key_of_its_name(self):
        self.passes('input.bind("pause", "space") t.press("pause") t.equal(shots, 1)')

    def test_equal_explains_itself(self):
        result = self.run_tests({"a.lua": script(
            "t.equal(0.1 + 0.2, 0.3)", "t.equal(nil)", "t:equal(1, 1)", 't.equal(1, 2, "lives")',
            "t.near(math.huge, math.huge)")}, status=1)
        for part in ("0.30000000000000004; for fractions, use t.near", "it needs the actual",
                     "not a colon", "lives: expected 2, but got 1"):
            self.assertIn(part, result.stderr)
        self.assertIn("1 passed, 4 failed", result.stdout)

    def test_input_and_waiting(self):
        self.passes(
            't.hold("move:right", "fire") t.wait(0.1) t.release("d") t.ticks() t.near(hero.x, 6)',
            't.press("fire") t.press("space") t.equal(shots, 2) t.equal(game.tick, 2)',
            "t.click(3, 4) t.equal(clicked[2], 4)",
            "t.mouse(5, 6) t.ticks() t.equal(input.mouse(), 5)",
            't.stick("left", -1, 0) t.ticks(2) t.near(hero.x, -2)',
            't.stick("right", 1, 0, 2) t.ticks() t.equal(input.aim(2), 1) t.equal(input.aim(1), 0)',
            'input.typing(true) t.text(("민"):rep(99)) t.equal(typed, ("민"):rep(99))',
            "t.equal(t.wait_until(function() return game.tick > 6 and game.tick end), 7)",
            "t.equal(t.wait_until(function() return 1 end), 1) t.equal(game.tick, 0)",
            't.press("q") t.equal(t.wait_for_quit(), 3)',
            "game.restart() t.ticks() t.equal(starts, 2)",
            "task.after(0.5, function() shots = 7 end) t.wait(1) t.equal(shots, 7)",
            "game.pause(true) t.ticks(3) t.equal(game.tick, 0)")

    def test_failures_have_their_line_and_do_not_stop_the_rest(self):
        cases = [
            ("t.ticks(2) assert(false)", "assertion failed"),
            ("error({})", "the error is a table value"),
            ('t.equal(1, "1")', 'expected "1", but got 1'),
            ("t.near(0 / 0, 1)", "expected 1 within 0.001"),
            ('t.hold("spcae")', "unknown button or action 'spcae'; did you mean 'space'?"),
            ('t:hold("d")', "a button must be a string"),
            ('t.press("nothing")', "has no button"),
            ("t.tick(1)", "did you mean 'ticks'?"),
            ("t.ticks(-1)", "the count must be"),
            ("t.mouse(1)", "t.mouse: y must be"),
            ('t.text("a")', "input.typing(true)"),
            ("t.wait_until(function() end, 0.5)", "still false after 0.5 seconds"),
            ("t.wait_for_quit(0.5)", "still running after 0.5 seconds"),
            ("while true do t.ticks() end", "still running after 100 ticks"),
            ("while true do end", "endless loop"),
            ("while true do pcall(t.ticks) end", "endless loop"),
            ("coroutine.yield()", "use t.ticks"),
            ("task.wait(1)", "task.wait"),
            ("task.start(function() t.ticks() end)", "only in the test's own function"),
            ('test("inner", print)', "only at a file's top level"),
            ('t.hold("q") t.ticks(9)', "the game has quit, with code 3"),
            ("game.quit()", "call t.wait_for_quit()"),
            ('t.press("x")', "in the test"),
            ("broken = true t.ticks()", "in the test"),
        ]
        bodies = [body for body, _ in cases] + ["stuck = true", ""]
        result = self.run_tests({"a.lua": script(*bodies)}, "--ticks", 100, status=1)
        for line, (body, message) in enumerate(cases, 2):
            found = [text for text in result.stderr.splitlines() if message in text]
            self.assertTrue(any(f"game/tests/a.lua:{line}: " in text for text in found), body)
        self.assertIn("game/main.lua:11: boom", result.stderr)
        self.assertIn("game/main.lua:15: cannot quit", result.stderr)
        self.assertIn("FAIL  tests/a.lua: 1\n", result.stdout)
        self.assertTrue(result.stdout.endswith(f"1 passed, {len(cases) + 1} failed\n"))

    def test_an_endless_test_fails_without_being_given_a_limit(self):
        files = {"a.lua": script("t.ticks(1 << 62)")}
        result = self.run_tests(files, "--no-draw", main="", status=1)
        self.assertIn("after 216000 ticks", result.stderr)

    def test_the_seed_and_arguments(self):
        body = "print(game.seed, math.random(1 << 40), game.args[1])"
        first = self.passes(body, body).splitlines()
        self.assertEqual(first[0], first[2])
        self.assertRegex(first[0], r"^1\t\d+\tnil$")
        self.assertRegex(self.passes(body, options=("--seed", 5, "--", "x")), r"^5\t\d+\tx\n")

    def test_saves_work_but_are_neither_the_users_nor_shared(self):
        real = self.folder / "data/tested/a.save"
        real.parent.mkdir(parents=True)
        real.write_text(text := "quiver save 1\n{ n = 9, }\nchecksum none\n")
        self.passes(*["""t.equal(save.read("a"), nil) t.equal(#save.list(), 0)
                         for n, name in ipairs { "a", "b", "c", "a" } do save.write(name, { n }) end
                         save.delete("b") t.equal(table.concat(save.list()), "ac")
                         t.equal(save.read("a")[1], 4)"""] * 2)
        self.assertEqual([path.read_text() for path in real.parent.iterdir()], [text])

    def test_files_run_in_order_and_may_share_helpers(self):
        files = {"b.spec.lua": script('t.equal(require("tests.shared"), 7)'),
                 "a.lua": script("", ""), "shared.lua": b"return 7", ".#a.lua": b"?", "x.txt": b"?"}
        self.assertEqual(self.run_tests(files).stdout, textwrap.dedent("""\
            ok    tests/a.lua: 1
            ok    tests/a.lua: 2
            ok    tests/b.spec.lua: 1
            3 passed, 0 failed
        """))
        for text, line in (("2", "a.lua: 2"), ("spec", "b.spec.lua: 1")):
            self.assertEqual(self.run_tests(files, "--only", text).stdout,
                             f"ok    tests/{line}\n1 passed, 0 failed\n")
        self.assertIn("no tests ran", self.run_tests(files, "--only", "zz", status=1).stderr)

    def test_it_fails_unless_some_ran(self):
        for files in ({}, {"a.lua": b"-- to do"}):
            self.assertIn("no tests ran", self.run_tests(files, status=1).stderr)
        self.assertIn("cannot open", self.quiver("test", "missing", status=1).stderr)
        self.assertIn("folder", self.quiver("test", "game/main.lua", status=1).stderr)

    def test_a_broken_file_fails_and_a_broken_game_is_reported_once(self):
        files = {"a.lua": b"\nlocal = 1", "b.lua": script("", "")}
        result = self.run_tests(files, status=1)
        self.assertIn("game/tests/a.lua:2:", result.stderr)
        self.assertIn("2 passed, 1 failed", result.stdout)
        for main, message in (("error('no')", "game/main.lua:1: no"), ("game.quit()", "game quit")):
            self.assertEqual(self.run_tests(files, main=main, status=1).stderr.count(message), 1)

    def test_a_test_in_an_ordinary_run_says_what_to_do(self):
        result = self.quiver("run", self.game(script("").decode()), "--headless", status=1)
        self.assertRegex(result.stderr, "main.lua:2: .*quiver test GAME")

    def test_wrong_usage(self):
        for words in ("test", "test g --watch", "test g --seeds 1-2", "test g --stats -",
                      "test g -o x", "run g --only a"):
            self.quiver(*words.split(), status=2)

    def test_pack_leaves_out_tests_but_not_a_games_own_folder_of_that_name(self):
        def packed(files):
            self.quiver("pack", self.game("", files), "-o", "game.zip")
            with zipfile.ZipFile(self.folder / "game.zip") as archive:
                return archive.namelist()

        self.assertEqual(packed({"tests/level.lua": b"return 1", "tests.lua": b""}),
                         ["main.lua", "tests.lua", "tests/level.lua"])
        self.assertEqual(packed({"tests/a.lua": script("broken syntax"), "tests/b/c.png": b"."}),
                         ["main.lua", "tests.lua"])

    def test_each_new_game_has_one_passing_test(self):
        for name in ("starter", "dodge", "survivors", "boss", "crypt"):
            self.quiver("new", name, *([] if name == "starter" else ["--from", name]))
            self.assertIn("1 passed, 0 failed", self.quiver("test", name).stdout)
