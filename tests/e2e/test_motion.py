"""Compiled `motion`: every vector width, and the errors that only a tick can find."""

from harness import ROOT, PlayerTest


class MotionTest(PlayerTest):
    def test_random_functions_match_update_at_every_width(self):
        for width in (4, 8, 16):
            result = self.quiver("run", ROOT / "tests" / "lua" / "test_compiled_random.lua",
                                 "--headless", "--seed", width, "--vector-width", width)
            self.assertIn("2 passed, 0 failed", result.stdout)

    def error_of(self, key, body, start="pool.get('a', 0, 0)"):
        game = self.game(f"""
            local player
            pool.define("a", {{ speed = 60, fields = {{ n = 0 }}, {key} = function(o)
              {body}
            end }})
            function game.on_start() {start} end
        """)
        result = self.quiver("run", game, "--headless", "--ticks", 20, "--seed", 1, status=1)
        return result.stderr

    def test_a_failure_is_the_same_as_from_update(self):
        for body in ("if o.x > 5 then o.y = player.y end", "o.y = 1 / (o.x // 1 - 3)",
                     "o.n = 5 // o.n", "o.speeed = 1", "pool.release(o) o.x = 1", "o.drag = 0 / 0",
                     "o.visible = 1", "o.age = 0", "o.n = o.x | 0.5", "o.color = o.x / 7"):
            with self.subTest(body):
                report = self.error_of("motion", body)
                self.assertIn("main.lua:3:", report)
                self.assertEqual(report, self.error_of("update", body))

    def test_what_turns_out_to_be_beyond_motion_says_to_use_update(self):
        for body, start in (("if o.n == 1 then o.y = 1 end", "pool.get('a', { n = 'text' })"),
                            ("if player then o.y = player.y end", "player = pool.get('a')"),
                            ("if player then player() end", "pool.get('a') player = print")):
            with self.subTest(body):
                self.assertRegex(self.error_of("motion", body, start), "main.lua:3: .*use update")
