"""Once warm, a game's ticks take no memory from the system."""

from harness import PlayerTest

MINUTE = 3600


class AllocationTest(PlayerTest):
    def dodge_at_level_6(self, minutes):
        return self.stats("--seed", 1, "--ticks", minutes * MINUTE,
                          "--", "--bot", "--immortal", "--start", 120)

    def test_ten_minutes_of_dodge_at_level_6(self):
        warm, late = self.dodge_at_level_6(1), self.dodge_at_level_6(11)
        self.assertGreaterEqual(sum(pool["active"] for pool in late["pools"].values()), 30)
        self.assertEqual(late["system_allocations"], warm["system_allocations"])
        # Lua lets its heap double between collections, so two readings may be that far apart.
        self.assertLess(late["lua_bytes"], warm["lua_bytes"] * 2.5)

    def test_the_counter_notices_growth(self):
        game = self.game("""
            pool.define("dot", { max = 1000000 })
            function game.on_update() spawn.ring("dot", { count = 10000, x = 0, y = 0 }) end
        """)
        early, late = (self.stats("run", game, "--no-draw", "--ticks", ticks) for ticks in (1, 50))
        self.assertGreater(late["system_allocations"], early["system_allocations"])
