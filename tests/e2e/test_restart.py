"""A seeded restart plays out the same whatever came before, and as a fresh run of that seed."""

from harness import PlayerTest

GAME = """
    local map, tween = require("quiver.map"), require("quiver.tween")
    local reuse, history = game.args[1], tonumber(game.args[2])
    local room, is_seeded, ticks = map.new { width = 20, height = 20, tile_size = 16 }, false, 0

    pool.define("goal", { radius = 4, reuse = reuse })
    pool.define("bug", {
      radius = 5, speed = 50, reuse = reuse, prewarm = 7, max = 150, overflow = "recycle",
      walls = "slide", homing = { target = "goal", turn_rate = 9, around_walls = true },
      fields = { friend = false }, on_create = function() return math.random() end,
      on_spawn = function(o) o.lifetime = 0.2 + o.data end,
      update = function(o) o.speed = 30 + math.random(40) end,
    })
    pool.define("shot", { radius = 2, speed = 200, lifetime = 0.5, reuse = reuse,
      trail = { seconds = 0.1, collides = true } })
    collide.separate("bug")
    collide.on("shot", "bug", function(shot, bug)
      bug.friend, shot.target = shot, bug
      if math.random(3) == 1 then pool.release(bug) end
    end)

    function game.on_start()
      map.use(room)
      for row = 3, 15 do map.set("tiles", 10, row, 1) end
      tween.to(pool.get("goal", 250, 100), 2, { y = 250 })
      task.every(0.05, function()
        spawn.ring("bug", { count = math.random(6), x = 60, y = 150 })
        spawn.edge("shot", { count = 2, x = 100, y = 150, radius = 80 })
      end)
    end

    local function meddle()
      local o = pool.get("bug", 60, 60)
      local goal = collide.nearest("goal", 0, 0)
      if history % 2 == 1 then o.target, o.radius = goal, 7 end
      if history % 3 == 0 then pool.get("shot", { parent = o }) end
      spawn.ring("shot", { count = math.random(history) })
      if math.random(9) == 1 then pool.trim("bug") end
      pool.freeze("shot", math.random(2) == 1)
    end

    function game.on_update()
      if history > 0 and not is_seeded then
        meddle()
        ticks = ticks + 1
        if ticks % 40 == 0 then game.restart() end
        is_seeded = ticks == history
        if is_seeded then game.restart { seed = 2026 } end
      elseif game.tick == 200 then
        assert(game.seed == 2026)
        game.quit()
      end
    end
"""


class RestartTest(PlayerTest):
    def test_any_history_gives_the_state_of_a_fresh_run(self):
        game = self.game(GAME)
        for reuse in ("stack", "queue"):
            fresh = self.stats("run", game, "--no-draw", "--seed", 2026, "--", reuse, 0)
            self.assertGreater(fresh["pools"]["bug"]["peak"], 20)
            for seed, history in enumerate((1, 30, 77, 99, 158)):
                with self.subTest(reuse=reuse, history=history):
                    run = self.stats("run", game, "--no-draw", "--seed", seed, "--", reuse, history)
                    self.assertEqual((run["hash"], run["seed"]), (fresh["hash"], seed))

    def test_a_handle_from_before_stays_dead(self):
        game = self.game("""
            local old
            pool.define("dot", {})
            function game.on_start()
              local new = pool.get("dot")
              if old then print(pool.alive(old), old == new) end
              old = new
            end
            function game.on_update() game.restart { seed = 1 } end
        """)
        self.assertEqual(self.quiver("run", game, "--headless", "--ticks", 2).stdout,
                         "false\tfalse\n" * 2)

    def test_the_date_is_local(self):
        game = self.game("local d = game.date() print(d.hour * 60 + d.min)")
        west, east = (int(self.quiver("run", game, "--headless", "--ticks", 0, TZ=zone).stdout)
                      for zone in ("AAA+2", "BBB-3"))
        self.assertIn((east - west) % 1440, (300, 301))
