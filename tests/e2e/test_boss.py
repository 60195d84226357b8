"""Prism, the boss game, keeps to its rules."""

import math

import game_probe

STILL = """
    local bot = require("bot")
    bot.move, bot.wants_bomb = function() return 0, 0 end, function() return false end
"""


class BossTest(game_probe.GameTest):
    GAME = "boss"

    def test_the_bot_wins_three_phases_with_over_10000_bullets_at_the_peak(self):
        *phases, [peak, left] = self.probe("""
            local peak, shield = 0, nil
            after("on_late_update", function()
              peak = math.max(peak, pool.count("bullet"))
              if first("shield") and first("shield") ~= shield then
                shield = first("shield")
                print(first("boss").phase, pool.count("hazard") - pool.count("bullet"))
              end
            end)
            event.on("victory", function()
              print(peak, pool.count("hazard"))
              game.quit()
            end)
        """, 20_000, "--bot", "--immortal")
        self.assertEqual(phases, [[1, 1], [2, 6], [3, 1]])  # the boss, and five lasers
        self.assertGreater(peak, 10_000)
        self.assertEqual(left, 0)  # no attack outlived its phase
        for name in ("pellet", "ball", "needle"):
            stats = self.read_stats()["pools"][name]
            self.assertEqual((stats["peak"] > 0, stats["dropped"]), (True, 0), name)

    def test_fans_aim_at_the_player(self):
        [[miss]] = self.probe(STILL + """
            after_enter(function() pool.place(first("player"), 100, 500) end)
            after("on_late_update", function()
              local sum, boss = 0, first("boss")
              if pool.count("needle") == 0 then return end
              for o in pool.each("needle") do sum = sum + o.angle % (2 * math.pi) end
              print(sum / pool.count("needle") - math.atan(500 - boss.y, 100 - boss.x))
              game.quit()
            end)
        """, 600, "--bot", "--immortal")
        self.assertAlmostEqual(miss, 0, delta=0.01)

    def test_fans_point_down_when_there_is_no_player(self):
        [[heading]] = self.probe("""
            after("on_late_update", function()
              local sum = 0
              if pool.count("needle") == 0 then return end
              for o in pool.each("needle") do sum = sum + o.angle end
              print(sum / pool.count("needle"))
              game.quit()
            end)
        """, 600)
        self.assertAlmostEqual(heading, math.pi / 2, delta=0.01)

    def test_a_laser_turns_about_the_boss_and_burns_only_after_its_warning(self):
        lines = self.probe("""
            after("on_late_update", function()
              local o, boss = first("laser"), first("boss")
              if not o then return end
              local bearing = math.atan(o.world_y - boss.y, o.world_x - boss.x)
              print(o.age, o.collides and 1 or 0, o.world_angle, math.cos(bearing - o.world_angle))
            end)
        """, 300, "--bot", "--immortal", "--phase", 2)
        self.assertGreater(lines[-1][0], 2)
        for age, burns, _, alignment in lines:
            self.assertEqual(burns, age > 1.199, age)
            self.assertAlmostEqual(alignment, 1, places=4)
        turned = (lines[-1][2] - lines[0][2]) / (lines[-1][0] - lines[0][0])
        self.assertAlmostEqual(abs(turned), 0.2, places=2)

    def test_a_near_miss_is_one_graze_and_two_hits_at_once_cost_one_life(self):
        lines = self.probe(STILL + """
            local run = current_run()
            after("on_late_update", function()
              local player = first("player")
              if game.tick == 1 then pool.get("ball", player.x - 60, player.y + 16, 0, 200) end
              if game.tick == 50 or game.tick == 100 then print(run().lives, run().grazes) end
              if game.tick ~= 50 then return end
              for _ = 1, 2 do pool.get("ball", player.x - 60, player.y, 0, 200) end
            end)
        """, 100, "--bot", drawn=True)
        self.assertEqual((lines[0], lines[1][0]), ([3, 1], 2))

    def test_a_bomb_is_spent_and_wipes_out_every_bullet(self):
        [[before, bombs_before], [survivors, bombs]] = self.probe(STILL + """
            local run, old = current_run(), {}
            bot.wants_bomb = function() return game.tick == 300 end
            after("on_late_update", function()
              if game.tick == 299 then
                for o in pool.each("bullet") do old[#old + 1] = o end
                print(#old, run().bombs)
              elseif game.tick == 360 then
                local alive = 0
                for _, o in ipairs(old) do alive = alive + (pool.alive(o) and 1 or 0) end
                print(alive, run().bombs)
              end
            end)
        """, 360, "--bot", "--phase", 3, drawn=True)
        self.assertGreater(before, 3000)
        self.assertEqual((survivors, bombs_before, bombs), (0, 3, 2))

    def test_losing_every_life_restarts_from_empty_pools(self):
        lines = self.probe(STILL + """
            after_enter(function()
              print(pool.count("bullet"), pool.count("player"))
              task.every(0.5, function(o) pool.get("ball", o.x, o.y) end, first("player"))
            end)
        """, 600, "--bot", drawn=True)
        self.assertEqual(lines, [[0, 1], [0, 1]])

    def test_a_hit_stops_time_for_a_moment_and_a_broken_shield_slows_it(self):
        lines = self.probe(STILL + """
            after("on_late_update", function()
              local player = first("player")
              if game.tick == 10 then pool.get("ball", player.x, player.y) end
              if game.tick == 200 then pool.release(first("shield")) end
              print(pool.frozen(player) and 1 or 0, game.speed())
            end)
        """, 300, "--bot")
        self.assertEqual(sum(frozen for frozen, _ in lines[:100]), 12)
        self.assertEqual((min(speed for _, speed in lines), lines[-1]), (0.2, [0, 1]))

    def test_wrong_arguments_are_explained(self):
        self.assert_refused("--phase", "4")
        self.assert_refused("--fast")
