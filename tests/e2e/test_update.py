"""A compiled `update`: what --stats says of it, and that its errors are the interpreter's."""

import json

from harness import PlayerTest

GAME = """
local calls, settings, player = 0, {{ speed = 2 }}
pool.define("player", {{}})
pool.define("bat", {{ fields = {{ id = 0, mood = "calm" }}, update = function(o, dt) {first}
  o.x = o.x + math.sin(o.id) * settings.speed * dt
  {line}
  o.y = o.y + 1
end }})
function game.on_start()
  player = pool.get("player")
  for id = 1, {count} do pool.get("bat", {{ id = id }}) end
end
"""


class UpdateTest(PlayerTest):
    def bats(self, line, count=3000, first=""):
        return self.game(GAME.format(line=line, count=count, first=first).lstrip())

    def verdict(self, line, count=3000):
        bat = self.stats("run", self.bats(line, count), "--ticks", 40)["pools"]["bat"]
        return bat["compiled"], bat.get("obstacle")

    def test_rare_side_effects_leave_it_compiled(self):
        for line in ("", "if o.id % 200 == 0 then calls = calls + 1 end",
                     "if o.id % 200 == 0 then pool.get('player', math.random(), 0) end",
                     "if o.id == 9 then settings.speed = math.random() end",
                     "if o.id == game.tick then for _ = 1, 3 do o.mood = 'cross' end end"):
            with self.subTest(line):
                self.assertEqual(self.verdict(line), (True, None))

    def test_the_line_that_prevents_it_is_named(self):
        for line, why in {
            "o.x = math.random()": "call math.random",
            "calls = calls + 1": "write outside its object",
            "settings.speed = 3": "write outside its object",
            "speed = 3": "set a global (is a 'local' missing?)",
            "for _ = 1, 2 do o.x = 1 end": "have a loop",
            "if o.mood == 'calm' then o.x = 1 end":
                "use 'mood', which is not a number or boolean field",
            "if o.id > 50 then collide.nearest('player', 0, 0) end": "call collide.nearest",
            "if o.id % 30 == 0 then settings.speed = math.random() end": "call math.random",
        }.items():
            with self.subTest(line):
                self.assertEqual(self.verdict(line), (False, f"main.lua:5: cannot {why}"))

    def test_a_few_objects_are_interpreted(self):
        self.assertEqual(self.verdict("", count=10), (False, "too few objects"))
        self.assertEqual(self.verdict("", count=0), (False, "too few objects"))

    def test_a_lookup_that_costs_too_much_is_named(self):
        tables = ("LONG, GRID = {}, {} for i = 1, 8000 do LONG[i] = i end"
                  " for i = 1, 40 do GRID[i] = { table.unpack(LONG, 1, 10) } end")
        for line in ("o.x = LONG[o.id]", "o.x = GRID[o.id % 10 + 1][o.id % 7 + 1]"):
            with self.subTest(line):
                game = self.game(GAME.format(line=line, count=2000, first="").lstrip() + tables)
                self.assertEqual(
                    self.stats("run", game, "--ticks", 40)["pools"]["bat"]["obstacle"],
                    "main.lua:5: cannot gain on Lua with so large a table to look values up in")

    def test_it_is_compiled_again_once_that_pays(self):
        self.assertEqual(self.verdict("if game.tick < 5 then calls = calls + 1 end"), (True, None))

    def test_a_function_too_long_to_compile_still_runs(self):
        compiled, obstacle = self.verdict("o.x = math.sin(o.x) + o.y " * 1500, count=70)
        self.assertEqual((compiled, obstacle), (False, "main.lua:5: cannot be this long"))

    def test_motion_is_compiled_and_other_types_say_nothing(self):
        game = self.game("pool.define('a', { motion = function() end }) pool.define('b', {})")
        pools = self.stats("run", game, "--ticks", 1)["pools"]
        self.assertEqual((pools["a"]["compiled"], "compiled" in pools["b"]), (True, False))

    def test_an_error_leaves_the_same_words_and_the_same_world(self):
        for fault in ("o.x = 0 / 0", "o.x = settings.missing + 1", "o.x = o.id // (o.id - 1234)",
                      "o.hp = 1", "o.age = 2", "pool.release(o)", "settings.go()",
                      "o.x = math.sin(settings)", "error('on purpose')", "settings = nil",
                      "pool.release(player) o.x = player.x", "o.x = o.id & 0.5"):
            with self.subTest(fault):
                results = []
                for first in ("", "calls = calls + 1"):
                    game = self.bats(f"if o.id == 1234 and game.tick == 3 then {fault} end",
                                     first=first)
                    run = self.quiver("run", game, "--headless", "--ticks", 9, "--seed", 1,
                                      "--stats", "-", status=1)
                    results.append((run.stderr.replace(str(game), ""),
                                    json.loads(run.stdout)["hash"]))
                self.assertEqual(*results)
                self.assertRegex(results[0][0], r"main\.lua:[456]: ")
