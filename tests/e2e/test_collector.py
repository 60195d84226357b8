"""Lua's collector works evenly, and keeps up however the garbage is made."""

from harness import PlayerTest

LIVE = """
    local live = {}
    for i = 1, 20000 do live[i] = { i } end
    collectgarbage()
    local base, peak = collectgarbage("count"), 0
    local function litter(count)
      for i = 1, count do
        local _ = { i, "text " .. i }
        peak = math.max(peak, collectgarbage("count"))
      end
    end
    function game.on_quit() print(peak / base, #live) end
"""


class CollectorTest(PlayerTest):
    def figure(self, source, ticks):
        result = self.quiver("run", self.game(LIVE + source), "--headless", "--ticks", ticks)
        return float(result.stdout.split()[0])

    def test_memory_is_bounded_when_ticks_make_garbage(self):
        self.assertLess(self.figure("function game.on_update() litter(300) end", 1000), 2.5)

    def test_memory_is_bounded_when_only_drawing_makes_garbage(self):
        self.assertLess(self.figure("function game.on_draw() litter(300) end", 1000), 2.5)

    def test_one_greedy_tick_does_not_run_away(self):
        self.assertLess(self.figure("function game.on_update() litter(500000) end", 1), 6)

    def test_no_tick_frees_much_of_the_heap(self):
        largest_drop = self.figure("""
            local last, drop = 0, 0
            function game.on_update()
              litter(100)
              local now = collectgarbage("count")
              last, drop = now, math.max(drop, last - now)
            end
            function game.on_quit() print(drop / base, #live) end
        """, 1500)
        self.assertGreater(largest_drop, 0)
        self.assertLess(largest_drop, 0.1)

    def test_a_game_can_stop_the_collector(self):
        self.assertGreater(self.figure("""
            collectgarbage("stop")
            function game.on_update() litter(300) end
        """, 500), 5)
