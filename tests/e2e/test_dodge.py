"""Arrow Dodge keeps to its rules. A probe loads the real game and watches it from its hooks."""

import game_probe
from game_probe import SETTLE_STRINGS

KINDS = ["normal", "fast", "large", "homing"]
FROM_CENTRE = "local function from_centre(o) return ((o.x - 640) ^ 2 + (o.y - 360) ^ 2) ^ 0.5 end"
# Presses the menus' keys that are listed by tick, paused ones included.
PRESS = """
    local function press(keys)
      local tick = 0
      after("on_update", function() tick = tick + 1 end)
      input.pressed = function(action) return action == keys[tick] end
    end
"""


class DodgeTest(game_probe.GameTest):
    GAME = "dodge"

    def probe(self, source, *rest, **options):
        return super().probe(FROM_CENTRE + PRESS + source, *rest, **options)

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
        self.assertTrue(all(arrows == 0 for _, _, arrows, _ in dead))
        self.assertGreater(dead[0][3], 0)
        starts = [line for line in lines if line[0] == 1]
        self.assertGreater(len(starts), 2)
        self.assertTrue(all(line == [1, 1, 0, 0] for line in starts))

    def test_a_hit_in_the_tick_that_asks_for_a_pause_still_leads_to_a_restart(self):
        lines = self.probe("""
            press { [5] = "pause", [9] = "ui:back" }
            after_enter(function() print(1) end)
            after("on_late_update", function()
              if game.tick == 4 then pool.get("large", 640, 360) end
              if game.tick == 5 then print(pool.count("player")) end
            end)
        """, 66, "--bot")
        self.assertEqual(lines, [[1], [0], [1]])

    def test_a_save_that_fails_is_reported_once(self):
        (self.folder / "data").write_text("not a folder")
        self.assertEqual(self.probe('press { "ui:confirm" }', 70), [])
        result = self.quiver("run", self.folder / "game", "--headless", "--ticks", 70, "--seed", 1)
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

    def best_times(self, ticks, *arguments):
        """Leaves the title, stands still, and returns the times that were loaded."""
        return self.probe("""
            print(0, table.unpack((function(times)
              for at, score in ipairs(require("scores").list()) do times[at] = score.seconds end
              return times
            end) {}))
            press { "ui:confirm" }
        """, ticks, *arguments)[0][1:]

    def test_only_a_fair_run_enters_the_table_of_five(self):
        for arguments in (["--bot"], ["--immortal"], ["--start", 5]):
            self.assertEqual(self.best_times(900, *arguments), [])
        for seconds in (1.5, 1, 2, 1.25, 1.75, 1.1):  # quitting keeps the time
            self.best_times(int(seconds * 60) + 1)
        self.assertEqual(self.best_times(1), [2, 1.75, 1.5, 1.25, 1.1])

    def test_a_save_with_one_best_time_opens(self):
        (self.folder / "data/arrow-dodge").mkdir(parents=True)
        (self.folder / "data/arrow-dodge/best.save").write_text(
            "quiver save 1\n{ seconds = 61.25, }\nchecksum none\n")
        self.best_times(61)
        self.assertEqual(self.best_times(1), [61.25, 1])

    def test_a_typed_name_is_kept_with_its_time(self):
        self.probe("""
            press { "ui:confirm" }
            input.text = function() return input.typing() and "민" or "" end
        """, 1800)
        self.assertRegex((self.folder / "data/arrow-dodge/best.save").read_text("utf-8"),
                         r'runs = {\s*{\s*name = "민{12}",\s*seconds = ')

    def test_the_daily_run_sends_the_same_arrows_however_it_is_played_but_not_tomorrow(self):
        def arrows(day, wait, way):
            return self.probe(f"""
                game.date = function() return {{ year = 2027, month = 1, day = {day} }} end
                input.move = function() return {way}, 0 end
                press {{ "ui:down", [{wait}] = "ui:confirm" }}
                after("on_wave", function()
                  if scene.current() ~= "play" then return end
                  for o in pool.each("arrow") do
                    if o.age == 0 then print(game.tick, o.x, o.angle) end
                  end
                  if game.time > 25 then game.quit() end
                end)
            """, 3000, "--immortal")

        self.assertGreater(len(first := arrows(1, 2, 0)), 40)
        self.assertEqual(sorted(first), sorted(arrows(1, 200, 1)))
        self.assertNotEqual(first[0], arrows(2, 2, 0)[0])

    def test_the_first_life_is_reported_and_once_ends_the_game_there(self):
        def play(ticks, *arguments):
            return self.stats("--seed", 1, "--no-draw", "--ticks", ticks, "--", "--bot", "--start",
                              120, *arguments)

        once = play(9000, "--once")
        self.assertAlmostEqual(once["report"]["survived"], 120 + once["ticks"] / 60)
        self.assertEqual(play(once["ticks"] + 200)["report"], once["report"])
        self.assertEqual(play(60)["report"], {"survived": 121, "close_calls": 0})

    def test_wrong_arguments_are_explained(self):
        for arguments in (["--start"], ["--start", "soon"], ["--fast"]):
            self.assert_refused(*arguments)
