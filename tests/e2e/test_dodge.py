"""Arrow Dodge keeps to its rules. A probe loads the real game and watches it from its hooks."""

import shutil
import textwrap

from game_probe import SETTLE_STRINGS
from harness import ROOT, PlayerTest

DODGE = ROOT / "scripts" / "dodge"
KINDS = ["normal", "fast", "large", "homing"]
PROBE = """
require("dodge")
local function after(hook, fn)
  local own = game[hook] or function() end
  game[hook] = function(...) own(...) fn(...) end
end
local function from_centre(o) return math.sqrt((o.x - 640) ^ 2 + (o.y - 360) ^ 2) end
"""


class DodgeTest(PlayerTest):
    def probe(self, source, ticks, *arguments, drawn=False):
        """Returns the numbers that the probe printed, a list for each line."""
        folder = self.folder / "game"
        shutil.copytree(DODGE, folder, dirs_exist_ok=True)
        (folder / "main.lua").replace(folder / "dodge.lua")
        self.game(PROBE + textwrap.dedent(source))
        options = ["--headless", "--seed", 1, "--ticks", ticks, "--stats", "stats.json"]
        options += [] if drawn else ["--no-draw"]
        output = self.quiver("run", folder, *options, "--", *arguments).stdout
        return [[float(word) for word in line.split()] for line in output.splitlines()]

    def test_each_kind_has_its_own_prewarmed_pool(self):
        self.probe("", 1)
        for kind in KINDS:
            stats = self.read_stats()["pools"][kind]
            self.assertEqual((stats["capacity"], stats["max"]), (30, 120), kind)

    def test_levels_start_on_time_and_send_their_counts(self):
        lines = self.probe("""
            after("on_difficulty", function(level) print(game.tick, table.unpack(level.count)) end)
            after("on_wave", function(count, level)
              local new = 0
              for o in pool.each("arrow") do new = new + (o.age == 0 and 1 or 0) end
              assert(new == count and count >= level.count[1] and count <= level.count[2])
            end)
        """, 9000, "--bot", "--immortal")
        self.assertEqual(lines, [[1, 1, 2], [900, 2, 4], [1800, 4, 8], [3600, 8, 15],
                                 [5400, 15, 30], [7200, 30, 50]])
        for kind in KINDS:
            self.assertGreater(self.read_stats()["pools"][kind]["peak"], 0, kind)

    def test_arrows_fade_in_at_370_aim_within_30_degrees_and_fade_out_by_520(self):
        lines = self.probe("""
            local lives = {}
            after("on_wave", function()
              for o in pool.each("arrow") do
                local miss = (o.angle - math.atan(360 - o.y, 640 - o.x) + math.pi) % (2 * math.pi)
                lives[o] = lives[o] or { from_centre(o), math.deg(miss - math.pi), o.alpha, 0 }
              end
            end)
            after("on_late_update", function()
              for o, life in pairs(lives) do
                if pool.alive(o) then
                  life[4], life[5], life[6] = math.max(life[4], o.alpha), from_centre(o), o.alpha
                else
                  print(table.unpack(life))
                  lives[o] = nil
                end
              end
            end)
        """, 1500, "--bot", "--immortal", "--start", 120)
        self.assertGreater(len(lines), 200)
        for start, miss, first_alpha, top_alpha, end, last_alpha in lines:
            self.assertAlmostEqual(start, 370, delta=0.01)
            self.assertLessEqual(abs(miss), 30.01)
            self.assertAlmostEqual(end, 517, delta=3.01)
            self.assertEqual((first_alpha, top_alpha), (0, 1))
            self.assertLess(last_alpha, 0.05)
        self.assertGreater(max(abs(line[1]) for line in lines), 28)

    def test_the_player_cannot_leave(self):
        lines = self.probe("""
            require("bot").move = function() return 0.6, 0.8 end
            after("on_late_update", function()
              for o in pool.each("player") do print(from_centre(o) + o.radius) end
            end)
        """, 300, "--bot", "--immortal")
        self.assertTrue(310 < max(lines)[0] <= 320, max(lines))

    def test_a_hit_clears_the_arena_until_the_restart(self):
        lines = self.probe("""
            require("bot").move = function() return 0, 0 end
            after("on_late_update", function()
              print(game.tick, pool.count("player"), pool.count("arrow"), pool.count("spark"))
            end)
        """, 3000, "--bot", "--start", 120, drawn=True)
        dead = [line for line in lines if line[1] == 0]
        self.assertTrue(dead)
        self.assertTrue(all(arrows == 0 and sparks > 0 for _, _, arrows, sparks in dead))
        starts = [line for line in lines if line[0] == 1]
        self.assertGreater(len(starts), 2)
        self.assertTrue(all(line == [1, 1, 0, 0] for line in starts))

    def test_a_hit_in_the_tick_that_asks_for_a_pause_still_leads_to_a_restart(self):
        lines = self.probe("""
            input.pressed = function(action) return action == "pause" and game.tick == 5 end
            after("on_update", function()
              if game.tick == 5 and not game.paused then error("no pause is pending") end
              if game.tick == 5 then pool.get("large", 640, 360) end
            end)
            after("on_start", function() print(1) end)
            after("on_late_update", function()
              if game.tick == 5 then print(pool.count("player")) end
            end)
        """, 44, "--bot")
        self.assertEqual(lines, [[1], [0], [1]])

    def test_a_save_that_fails_is_reported_once(self):
        (self.folder / "data").write_text("not a folder")
        probe = """input.pressed = function(action) return action == "confirm" end"""
        self.assertEqual(self.probe(probe, 30), [])
        result = self.quiver("run", self.folder / "game", "--headless", "--ticks", 30)
        self.assertEqual(result.stderr.count("cannot write save 'best'"), 1)

    def test_ten_minutes_at_level_6_allocate_nothing_and_keep_memory_flat(self):
        def play(minutes):
            [[kilobytes]] = self.probe(SETTLE_STRINGS + """
                after("on_quit", function()
                  collectgarbage()
                  print(collectgarbage("count"))
                end)
            """, minutes * 3600, "--bot", "--immortal", "--start", 120, drawn=True)
            return kilobytes, self.read_stats()

        (warm_kilobytes, warm), (late_kilobytes, late) = play(1), play(11)
        self.assertEqual(late["ticks"], 11 * 3600)
        self.assertEqual(late["system_allocations"], warm["system_allocations"])
        self.assertLess(late_kilobytes, warm_kilobytes + 8)
        self.assertEqual([late["pools"][kind]["dropped"] for kind in KINDS], [0] * 4)

    def test_only_a_fair_run_saves_its_best_time(self):
        def play(ticks, *arguments):
            """Leaves the title, stands still, and returns the best time that was loaded."""
            return self.probe("""
                print(require("best").seconds)
                input.pressed = function(action) return action == "confirm" end
            """, ticks, *arguments)[0][0]

        for arguments in (["--bot"], ["--immortal"], ["--start", 5]):
            self.assertEqual(play(900, *arguments), 0)
        self.assertEqual(play(61), 0)
        self.assertEqual(play(31), 1)  # quitting kept the time
        self.assertEqual(play(900), 1)  # a worse run did not replace it
        self.assertGreater(play(1), 1)

    def test_wrong_arguments_are_explained(self):
        for arguments in (["--start"], ["--start", "soon"], ["--fast"]):
            result = self.quiver("run", DODGE, "--headless", "--ticks", 1, "--", *arguments,
                                 status=1)
            self.assertIn(arguments[0], result.stderr)
