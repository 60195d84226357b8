"""Crypt can be won and lost, and its walls break."""

import game_probe

MINUTE = 3600


class CryptTest(game_probe.GameTest):
    GAME = "crypt"

    def test_the_bot_gets_through_both_levels_and_no_monster_is_ever_in_a_wall(self):
        [[depth, kills, most]] = self.probe("""
            local map, run, most = require("quiver.map"), current_run(), 0
            after("on_late_update", function()
              most = math.max(most, pool.count("monster"))
              for o in pool.each("monster") do
                assert(o.age == 0 or not map.solid_at(o.x, o.y), "a monster is in a wall")
              end
              if run() and run().escaped then print(run().depth, run().kills, most) game.quit() end
            end)
        """, 6 * MINUTE, "--bot", "--immortal", drawn=True)
        self.assertEqual(depth, 2)
        self.assertGreater(kills, 50)
        self.assertGreater(most, 15)

    def test_the_horde_finds_a_hero_who_stands_still(self):
        [[hearts]] = self.probe("""
            require("bot").play = function() return 0, 0, 0, 0 end
            local run = current_run()
            after("on_late_update", function()
              if run() and run().ended then print(run().players[1].hearts) game.quit() end
            end)
        """, MINUTE, "--bot", drawn=True)
        self.assertEqual(hearts, 0)

    def test_a_cracked_wall_takes_three_strikes_and_a_sound_one_any_number(self):
        lines = self.probe("""
            local map = require("quiver.map")
            after("on_late_update", function()
              if game.tick % 10 ~= 1 then return end
              print(map.solid_at(232, 136) and 1 or 0, map.solid_at(232, 120) and 1 or 0)
              pool.get("star", { x = 210, y = 136, bounces = 0 })
              pool.get("star", { x = 210, y = 120, bounces = 0 })
            end)
        """, 31)
        self.assertEqual(lines, [[1, 1]] * 3 + [[0, 1]])

    def test_two_players_move_apart_within_the_view_and_the_run_ends_with_both(self):
        lines = self.probe("""
            scene.go("play", 2)
            input.move = function(pad) return pad == 1 and -1 or pad == 2 and 1 or 0, 0 end
            local run, count = current_run(), 2
            after("on_late_update", function()
              for o in pool.each("hero") do
                assert(math.abs(o.x - camera.x) < 160)
                if game.tick == 10 then print(o.player, o.vx) end
              end
              if pool.count("hero") ~= count then
                count = pool.count("hero")
                print(count, run().ended and 1 or 0)
              end
              if count == 0 then game.quit() end
            end)
        """, 2 * MINUTE, drawn=True)
        self.assertEqual(lines, [[1, -72], [2, 72], [1, 0], [0, 1]])

    def test_wrong_arguments(self):
        self.assert_refused("--level", "3")
        self.assert_refused("--fast")
