"""Endless work inside one library call still ends, with a file and line."""

from harness import PlayerTest


class RunawayTest(PlayerTest):
    def run_line(self, line, status=1):
        game = self.game("game.config { time_limit = 0.2, memory_limit = 256 << 20 }\n"
                         "function game.on_start()\n" + line + "\nend")
        return self.quiver("run", game, "--headless", "--ticks", 2, status=status)

    def test_library_calls_are_interrupted(self):
        sparse = "setmetatable({}, { __len = function() return 1 << 50 end })"
        for line in (
            "table.move({}, 1, 1 << 50, 2)",
            f"table.insert({sparse}, 1, 0)",
            f"table.remove({sparse}, 1)",
            "('a'):rep(60):find(('a*'):rep(30) .. 'b')",
            "('a'):rep(60):match(('a?'):rep(60) .. ('a'):rep(60) .. 'b')",
            "for _ in ('a'):rep(9000):gmatch('(.-)(.-)%1b') do end",
            "(('('):rep(1 << 21)):gsub('%b()', '')",
            "('a'):rep(1 << 23):find(('a'):rep(1 << 20) .. 'b', 1, true)",
            "while true do pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b') end",
            "setmetatable({}, { __gc = function() while true do end end }) collectgarbage()",
            "error(setmetatable({}, { __tostring = function() while true do end end }))",
        ):
            with self.subTest(line):
                self.assertRegex(self.run_line(line).stderr, r"main\.lua:3: interrupted")

    def test_repeating_nothing_takes_no_time(self):
        self.assertEqual(self.run_line("print(#(''):rep(1 << 50))", status=0).stdout, "0\n")

    def test_memory_runs_out_cleanly(self):
        for line in ("local _ = ('x'):rep(1 << 30)",
                     "pool.define('a', { prewarm = 1 << 22, max = 1 << 22 })"
                     " pool.define('b', { extends = 'a' })"):
            with self.subTest(line):
                game = self.game("game.config { memory_limit = 200 << 20 }\n" + line)
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertRegex(result.stderr, r"main\.lua:2: out of memory.*memory_limit")

    def test_endless_recursion_is_explained(self):
        for line in ("pool.define('a', { on_spawn = function() pool.get('a') end }) pool.get('a')",
                     "event.on('e', function() event.emit('e') end) event.emit('e')",
                     "local function f() task.start(f) end f()"):
            with self.subTest(line):
                self.assertRegex(self.run_line(line).stderr, r"main\.lua:3: .*setting itself off")

    def test_a_pile_too_dense_is_refused(self):
        for rule in ("collide.on('a', 'a', print)", "collide.separate('a')"):
            with self.subTest(rule):
                game = self.game("game.config { time_limit = 100 }\n"
                                 "pool.define('a', { radius = 4 })\n" + rule + "\n"
                                 "function game.on_start() spawn.ring('a', { count = 60000 }) end")
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertRegex(result.stderr, r"main\.lua:3: too many objects")
