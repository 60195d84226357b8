"""What --stats writes."""

import json

from harness import PlayerTest


class StatsTest(PlayerTest):
    def test_the_figures(self):
        game = self.game("""
            pool.define("shot", { prewarm = 4, max = 4 })
            function game.on_start()
              for _ = 1, 5 do pool.get("shot") end
              for o in pool.each("shot") do pool.release(o) break end
            end
        """)
        stats = self.stats("run", game, "--ticks", 50, "--seed", 9, "--vector-width", 4)
        self.assertEqual((stats["ticks"], stats["seed"], stats["vector_width"]), (50, 9, 4))
        self.assertRegex(stats["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(stats["pools"], {
            "shot": {"active": 3, "free": 1, "capacity": 4, "max": 4, "peak": 4, "dropped": 1}})
        self.assertGreater(stats["lua_bytes"], 0)
        self.assertIsInstance(stats["system_allocations"], int)
        for times in (stats["tick_us"], stats["draw_list_us"]):
            self.assertTrue(0 <= times["median"] <= times["p99"] <= times["max"] > 0, times)

    def test_on_standard_output_they_are_the_last_line(self):
        game = self.game("function game.on_quit() print('bye') end")
        output = self.quiver("run", game, "--headless", "--ticks", 3, "--stats", "-").stdout
        printed, stats = output.splitlines()
        self.assertEqual((printed, json.loads(stats)["ticks"]), ("bye", 3))

    def test_any_pool_name_makes_valid_json(self):
        game = self.game(r"""pool.define("a\"b\\c\n화살\xff\xed\xa0\x80", {})""")
        self.assertEqual(list(self.stats("run", game, "--ticks", 0)["pools"]),
                         ['a"b\\c\n화살\xff\xed\xa0\x80'])

    def test_ticks_count_through_pauses_and_restarts(self):
        game = self.game("""
            local updates = 0
            function game.on_update()
              updates = updates + 1
              if updates == 5 then game.restart() elseif updates == 8 then game.pause(true) end
            end
            function game.on_quit() assert(updates == 20 and game.tick == 3) end
        """)
        self.assertEqual(self.stats("run", game, "--ticks", 20)["ticks"], 20)

    def test_fresh_seeds_differ_and_fit_a_double(self):
        game = self.game("")
        seeds = {self.stats("run", game, "--ticks", 0)["seed"] for _ in range(5)}
        self.assertEqual(len(seeds), 5)
        self.assertLess(max(seeds), 2**53)

    def test_they_are_written_after_a_failure(self):
        game = self.game("function game.on_update() assert(game.tick < 7) end")
        self.assertEqual(self.stats("run", game, status=1)["ticks"], 7)
        self.assertEqual(self.stats("run", self.game("not Lua"), status=1)["ticks"], 0)
