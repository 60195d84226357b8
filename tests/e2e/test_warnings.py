"""What looks like a slip, such as a hook that is never called, gets one warning."""

from harness import PlayerTest


class WarningTest(PlayerTest):
    def warnings(self, source):
        return self.quiver("run", self.game(source), "--headless", "--ticks", 5).stderr.splitlines()

    def test_the_warning_has_a_line_and_names_the_hook(self):
        for name, hook in {"game.update": "on_update", "game.draw": "on_draw",
                           "game.load": "on_start", "on_update": "on_update",
                           "on_draw": "on_draw"}.items():
            with self.subTest(name):
                [warning] = self.warnings(f"game.on_late_update = game.restart\n"
                                          f"function {name}()\nend")
                self.assertRegex(warning, rf"main.lua:2: warning: .* {name}; .* game.{hook}\?$")

    def test_a_global_that_became_the_hook_is_fine(self):
        self.assertEqual(self.warnings("""
            function on_update() end
            function on_draw() end
            game.on_update = on_update
            function game.on_start() game.on_draw = on_draw end
        """), [])

    def test_other_values_and_strict_globals_are_fine(self):
        self.assertEqual(self.warnings("""
            game.load, on_wave = 0.5, true
            setmetatable(_G, { __index = function(_, name) error(name) end })
        """), [])

    def test_a_near_miss_in_game(self):
        [warning] = self.warnings("game.score = 0\n"
                                  "function game.on_update() game.pasued = true end")
        self.assertRegex(warning, r"main.lua:2: warning: .*pasued.*paused")

    def test_replacing_game(self):
        [warning] = self.warnings("game = {}\nfunction game.on_update() error('never') end")
        self.assertRegex(warning, r"main.lua:\d: warning: .*game")

    def test_luas_own_warn_is_off_at_first(self):
        [warning] = self.warnings("warn('a') warn('@on') warn('b', 'c') warn('@off') warn('d')")
        self.assertRegex(warning, "warning: bc$")
