"""A game's mistakes end the run with file:line: message and status 1."""

from harness import PlayerTest, make_png


class FailureTest(PlayerTest):
    def assert_fails(self, source, line, message, files=None, file="main.lua"):
        result = self.quiver("run", self.game(source, files), "--headless", "--ticks", 5,
                             "--seed", 42, status=1)
        self.assertRegex(result.stderr.splitlines()[0], rf"^\S*{file}:{line}: .*{message}")
        self.assertIn("--seed 42", result.stderr)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def test_syntax_error(self):
        self.assert_fails("local a = 1\nlocal b = = 2", 2, "unexpected symbol")

    def test_error_in_each_hook(self):
        for hook in ("on_start", "on_update", "on_late_update", "on_draw", "on_quit"):
            with self.subTest(hook):
                source = f"function game.{hook}()\nerror('100%s')\nend"
                self.assertEqual(self.assert_fails(source, 2, "100%s").count("100%s"), 1)

    def test_error_in_a_module_has_a_traceback(self):
        report = self.assert_fails("""
            local helper = require("helper")
            function game.on_update()
              helper()
            end
        """, 2, "nil value", {"helper.lua": b"return function(t)\nreturn t.x\nend"}, "helper.lua")
        self.assertIn("main.lua:3:", report)

    def test_missing_image(self):
        self.assert_fails("local a\npool.define('a', { sprite = 'gone.png' })", 2, "gone.png")

    def test_broken_image(self):
        for data in (b"", b"not a picture", make_png([[0xFF0000FF] * 8] * 8)[:45]):
            with self.subTest(data):
                self.assert_fails("local a\npool.define('a', { sprite = 'bad.png' })", 2, "bad.png",
                                  {"bad.png": data})

    def test_misspelt_key(self):
        self.assert_fails("local a\npool.define('a', { raduis = 3 })", 2, "raduis.*radius")

    def test_misspelt_hook(self):
        self.assert_fails("local a\nfunction game.on_updat() end", 2, "on_updat.*on_update")

    def test_dead_handle(self):
        self.assert_fails("""
            pool.define("arrow", {})
            function game.on_start()
              local o = pool.get("arrow")
              pool.release(o)
              o.x = 1
            end
        """, 5, "arrow")

    def test_missing_game(self):
        (self.folder / "empty").mkdir()
        for name in ("nowhere", "nowhere.lua", "empty"):
            self.assertIn(name, self.quiver("run", name, "--headless", status=1).stderr)
