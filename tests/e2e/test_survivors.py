"""Neon Survivors keeps to its rules, and its map streaming works alone."""

import game_probe
from harness import ROOT, PlayerTest

MINUTE = 3600
ALONE = """
    game.on_wave, game.on_difficulty = function() end, function() end
    require("bot").move = function() return 0, 0 end
"""


class SurvivorsTest(game_probe.GameTest):
    GAME = "survivors"

    def alone(self, source, ticks, *arguments, drawn=False):
        """Plays with a bot that stands still and no monsters but the probe's."""
        return self.probe(ALONE + source, ticks, "--bot", *arguments, drawn=drawn)

    def test_an_orb_gives_10_points_when_picked_up_and_none_when_it_ends_otherwise(self):
        lines = self.alone("""
            local run, done = current_run(), false
            event.on("experience", function(points) print(game.tick, points) end)
            after("on_late_update", function()
              local player = first("player")
              if game.tick == 1 and not done then
                pool.get("orb", player.x + 80, player.y)
                pool.get("orb", { x = 0, y = 0, lifetime = 0.1 })
                for _ = 1, 3 do pool.get("orb", 0, 0) end
              elseif game.tick == 100 then
                print(run().points, pool.count("orb"))
                done = true
                game.restart()
              end
            end)
            after("on_quit", function() print(run().points, pool.count("orb")) end)
        """, 120, drawn=True)
        [_, points], before_restart, after_restart = lines
        self.assertEqual((points, before_restart, after_restart), (10, [10, 3], [0, 0]))

    def test_a_shot_has_an_owner_and_returns_on_a_hit_or_after_3_seconds(self):
        lines = self.alone("""
            local born, target = {}, nil
            after("on_late_update", function()
              if game.tick == 1 then
                target = pool.get("brute", { x = 940, y = 360, max_speed = 0, hp = 100 })
              elseif game.tick == 60 then
                print(100 - target.hp, 0)
                pool.release(target)
              end
              for shot in pool.each("shot") do
                assert(shot.owner == first("player"))
                born[shot] = born[shot] or game.tick
              end
              for shot, tick in pairs(born) do
                if not pool.alive(shot) then
                  print(game.tick - tick + 1, 1)
                  born[shot] = nil
                end
              end
            end)
        """, 300)
        [ticks_to_hit, _], [damage, _], [ticks_to_expire, _] = lines
        self.assertLess(ticks_to_hit, 30)
        self.assertEqual((damage, ticks_to_expire), (1, 180))

    def test_monsters_of_all_sizes_crowd_the_player_without_stacking(self):
        [[count, skins, least, most, nearest, furthest, closest_pair]] = self.alone("""
            collide.nearest = function() end -- the gun finds nothing to shoot
            after_enter(function()
              require("monsters").send({ "mite", "ghost", "brute" }, 60)
              require("monsters").send("titan", 1)
            end)
            after("on_quit", function()
              local least, most, nearest, furthest, closest = 99, 0, 1e9, 0, 1e9
              for skin in pool.each("skin") do
                local root = skin.parent
                assert(skin.world_x == root.x and skin.world_y == root.y)
                least, most = math.min(least, root.scale), math.max(most, root.scale)
                local away = math.sqrt((root.x - 640) ^ 2 + (root.y - 360) ^ 2)
                nearest, furthest = math.min(nearest, away), math.max(furthest, away)
                for other in pool.each("monster") do
                  local gap = math.sqrt((root.x - other.x) ^ 2 + (root.y - other.y) ^ 2)
                  if other ~= root then closest = math.min(closest, gap) end
                end
              end
              print(pool.count("monster"), pool.count("skin"), least, most, nearest, furthest,
                    closest)
            end)
        """, 1200, "--immortal")
        self.assertEqual((count, skins), (61, 61))
        self.assertGreater(most, 4 * least)
        self.assertLess(nearest, 30)
        self.assertLess(furthest, 300)
        self.assertGreater(closest_pair, 10)

    def test_a_level_up_pauses_for_a_choice_of_three_and_applies_it(self):
        lines = self.alone("""
            local upgrades = require("upgrades")
            local offer, pauses = upgrades.offer, 0
            after("on_update", function() pauses = pauses + (game.paused and 1 or 0) end)
            function upgrades.offer()
              local menu = offer()
              assert(#menu == 3 and menu[1] ~= menu[2] and menu[2] ~= menu[3])
              for _, upgrade in ipairs(menu) do
                upgrade.apply = function() print(game.tick, pauses) end
              end
              return menu
            end
            after("on_late_update", function()
              if game.tick == 5 then event.emit("experience", 30) end
              if game.tick == 10 then event.emit("experience", 10) end
            end)
            after("on_quit", function() print(game.tick, game.paused and 1 or 0) end)
        """, 20, drawn=True)
        self.assertEqual(lines, [[11, 1], [19, 0]])

    def test_being_overrun_ends_the_run_and_the_next_starts_clean(self):
        lines = self.alone("""
            after_enter(function()
              print(pool.count("monster"), pool.count("skin"), pool.count("player"))
              require("monsters").send("titan", 8)
            end)
        """, 2400, drawn=True)
        self.assertGreater(len(lines), 1)
        self.assertTrue(all(line == [0, 0, 1] for line in lines), lines)

    def test_dying_in_the_tick_of_a_level_up_ends_the_run(self):
        lines = self.alone("""
            after_enter(function()
              print(game.tick)
              first("player").health = 0.1
              pool.get("titan", 640, 360)
              event.emit("experience", 40)
            end)
        """, 60, drawn=True)
        self.assertEqual(lines, [[0], [0]])

    def test_walking_one_way_for_ten_minutes_keeps_chunks_and_memory_flat(self):
        def walk(minutes):
            [line] = self.probe(game_probe.SETTLE_STRINGS + """
                require("bot").move = function() return 0.8, -0.6 end
                after("on_quit", function()
                  collectgarbage()
                  print(camera.x, collectgarbage("count"))
                end)
                -- The first level throughout: later ones send more monsters, which is not a leak.
                difficulty.define { difficulty.level() }
            """, minutes * MINUTE, "--bot", "--immortal")
            return *line, self.read_stats()

        (_, warm_kilobytes, warm), (x, late_kilobytes, late) = walk(1), walk(11)
        self.assertGreater(x, 100_000)
        self.assertEqual(late["pools"]["chunk"]["capacity"], warm["pools"]["chunk"]["capacity"])
        self.assertLessEqual(late["pools"]["chunk"]["peak"], 12)
        self.assertEqual(late["pools"]["mist"]["active"], late["pools"]["chunk"]["active"])
        self.assertEqual(late["system_allocations"], warm["system_allocations"])
        self.assertLess(late_kilobytes, warm_kilobytes + 8)

    def test_a_late_start_plays_with_every_kind_of_monster(self):
        self.probe("", 600, "--bot", "--immortal", "--start", 150, drawn=True)
        for name in ("mite", "ghost", "brute", "titan", "orb", "shot"):
            self.assertGreater(self.read_stats()["pools"][name]["peak"], 0, name)

    def test_wrong_arguments_are_explained(self):
        self.assert_refused("--start", "soon")
        self.assert_refused("--fast")


class ChunksTest(PlayerTest):
    def test_exactly_the_chunks_near_the_view_are_alive_wherever_the_camera_goes(self):
        module = (ROOT / "scripts" / "survivors" / "chunks.lua").read_bytes()
        game = self.game("""
            game.config { width = 400, height = 200 }
            pool.define("tile", { fields = { column = 0, row = 0 } })
            local follow, checks, before = require("chunks").stream("tile", 100, 30), 0, {}

            local function wanted(column, row)
              local reach_x, reach_y = 200 / camera.zoom + 30, 100 / camera.zoom + 30
              return math.abs(column * 100 + 50 - camera.x) < reach_x + 50
                and math.abs(row * 100 + 50 - camera.y) < reach_y + 50
            end

            function game.on_update()
              local roll = math.random(40)
              local step = roll == 1 and 5000 or 60
              if game.tick > 1 then
                camera.x = camera.x + (math.random() - 0.5) * step
                camera.y = camera.y + (math.random() - 0.5) * step
              end
              if roll == 2 then camera.zoom = 0.5 + math.random() end
              if roll == 3 then pool.release_all("tile") end
              follow()
              local now = {}
              for tile in pool.each("tile") do
                local key = tile.column .. " " .. tile.row
                assert(wanted(tile.column, tile.row) and not now[key], "a needless chunk")
                assert(tile.x == tile.column * 100 + 50 and tile.y == tile.row * 100 + 50)
                assert(roll == 3 or (before[key] or tile) == tile, "a kept chunk was replaced")
                now[key] = tile
              end
              for column = camera.x // 100 - 7, camera.x // 100 + 7 do
                for row = camera.y // 100 - 5, camera.y // 100 + 5 do
                  assert(now[("%d %d"):format(column, row)] or not wanted(column, row), "a hole")
                end
              end
              before, checks = now, checks + 1
              if roll == 4 then before = {} game.restart() end
            end

            function game.on_quit() print(checks) end
        """, {"chunks.lua": module})
        result = self.quiver("run", game, "--headless", "--no-draw", "--seed", 1, "--ticks", 600)
        self.assertEqual(result.stdout, "600\n")

    def test_the_map_carries_on_when_the_world_is_shifted(self):
        module = (ROOT / "scripts" / "survivors" / "chunks.lua").read_bytes()
        game = self.game("""
            pool.define("tile", { fields = { column = 0, row = 0 } })
            local origin = { x = 0, y = 0 }
            local follow = require("chunks").stream("tile", 100, 0, origin)

            function game.on_update()
              camera.x, camera.y = camera.x + 70, camera.y - 30
              if camera.x > 2000 then
                local dx, dy = camera.x, camera.y
                for o in pool.each() do pool.place(o, o.x - dx, o.y - dy) end
                camera.x, camera.y, origin.x, origin.y = 0, 0, origin.x + dx, origin.y + dy
              end
              follow()
              local under = collide.nearest("tile", camera.x + 1, camera.y + 1)
              print(("%d %d"):format(under.column, under.row))
            end
        """, {"chunks.lua": module})
        result = self.quiver("run", game, "--headless", "--no-draw", "--ticks", 100)
        self.assertEqual(
            result.stdout.splitlines(),
            [f"{(640 + 70 * tick) // 100} {(360 - 30 * tick) // 100}" for tick in range(1, 101)])

    def test_mistakes_are_explained_at_the_line_of_the_call(self):
        module = (ROOT / "scripts" / "survivors" / "chunks.lua").read_bytes()
        fields = "fields = { column = 0, row = 0 }"
        too_small = "this view needs up to 24 chunks, but type 'tile' has max = 23"
        for keys, arguments, message in (
            (fields, "256, 0", "name must be"),
            (fields, "'tile', 0, 0", "size must be"),
            (fields, "'tile', 256", "ahead must be"),
            (fields, "'tile', 256, 0, {}", "origin must be"),
            ("fields = { column = 0 }", "'tile', 256, 0", f"type 'tile' needs {fields}"),
            (f"max = 23, {fields}", "'tile', 256, 0", too_small),
            (f"max = 23, overflow = 'recycle', {fields}", "'tile', 256, 0", too_small),
        ):
            with self.subTest(keys=keys, arguments=arguments):
                source = (f"pool.define('tile', {{ {keys} }})\n"
                          f"function game.on_start() require('chunks').stream({arguments})() end")
                game = self.game(source, {"chunks.lua": module})
                result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
                self.assertIn(f"main.lua:2: chunks.stream: {message}", result.stderr)
