"""The same game, seed and input give the same hash."""

from harness import ROOT, PlayerTest

# Odd counts, so that every vector width has a partly filled block.
BUSY_GAME = """
    local field = { x = 0, y = 0, width = 1280, height = 720 }
    pool.define("wall", { width = 60, height = 25, group = "solid" })
    pool.define("beam", { radius = 5, length = 90, speed = 20, turn = 0.7, group = "solid" })
    pool.define("shot", { radius = 3, bounds = field, group = "flying", fields = { hits = 0 } })
    pool.define("curl", { extends = "shot", turn = 1.3, accel = 40, max_speed = 400, lifetime = 2 })
    pool.define("drop", { extends = "shot", gravity = 300, drag = 0.4, spin = 2 })
    pool.define("seek", { extends = "shot", homing = { target = "solid", turn_rate = 2 } })

    function game.on_start()
      for i = 1, 19 do
        pool.get(i % 2 == 0 and "wall" or "beam", math.random(1280), math.random(720), i)
      end
    end

    function game.on_update()
      spawn.ring({ "shot", "curl", "drop", "seek" },
        { count = 13, x = 640, y = 360, angle = game.time, speed = { 80, 900 } })
    end

    collide.on("flying", "solid", function(shot, _, x, y)
      shot.hits = shot.hits + 1
      shot.angle = math.atan(shot.y - y, shot.x - x) + math.random()
      if shot.hits == 2 then pool.release(shot) end
    end)

    function game.on_draw() draw.text(tostring(math.random()), 10, 10) end
"""

# Spawns in `pairs` order, and prints whatever could show an address or a hash seed.
UNORDERED_GAME = """
    pool.define("dot", { speed = 50 })
    local things = { [print] = 1, [math.sin] = 2, [string.rep] = 3 }

    function game.on_update()
      for _, key in ipairs { {}, function() end, coroutine.create(print), "n" .. game.tick } do
        things[key] = math.random(700)
      end
      for _, x in pairs(things) do pool.get("dot", x, math.random(700)) end
    end

    function game.on_draw()
      for key in next, things do draw.text(tostring({ key }), 0, 0) end
      for _ in pairs(things) do break end
    end

    function game.on_quit()
      for key in next, things do print(key, ("%s %p"):format(key, key)) end
      print(pcall(pool.get, "dot", { one = 1, two = 2, three = 3 }))
      print(pcall(pool.get, "dot", { x = "a", y = "b", angle = "c" }))
      print(pcall(spawn.ring, "dot", { one = 1, two = 2, three = 3 }))
      print(pcall(save.write, "slot", { [{}] = 1, [print] = 2 }))
    end
"""

DODGE_ARGUMENTS = ("--", "--bot", "--immortal", "--start", 120)


class DeterminismTest(PlayerTest):
    def assert_one_hash(self, *arguments):
        def hash_of(*options):
            return self.stats("--ticks", 600, *options, *arguments)["hash"]

        hashes = {(width, *draw): hash_of("--seed", 3, "--vector-width", width, *draw)
                  for width in (4, 8, 16) for draw in ([], ["--no-draw"])}
        self.assertEqual(len(set(hashes.values())), 1, hashes)
        self.assertNotIn(hash_of("--seed", 4), hashes.values())

    def test_every_kernel_at_every_width_drawn_or_not(self):
        self.assert_one_hash("run", self.game(BUSY_GAME))

    def test_dodge_at_every_width_drawn_or_not(self):
        self.assert_one_hash(*DODGE_ARGUMENTS)

    def test_the_bundled_game_is_the_one_in_scripts(self):
        options = ("--ticks", 600, "--seed", 3, *DODGE_ARGUMENTS)
        self.assertEqual(self.stats(*options)["hash"],
                         self.stats("run", ROOT / "scripts" / "dodge", *options)["hash"])

    def test_every_process_has_one_order_drawn_or_not(self):
        game, outcomes = self.game(UNORDERED_GAME), set()
        for draw in [[], ["--no-draw"]] * 3:
            printed = self.quiver("--headless", "--stats", "stats.json", "--ticks", 20, "--seed", 3,
                                  *draw, "run", game).stdout
            outcomes.add((printed, self.read_stats()["hash"]))
        self.assertEqual(len(outcomes), 1, outcomes)
        self.assertEqual(printed.count("thread: 0x"), 40)

    def test_the_tables_of_a_level_are_numbered_alike_in_every_process(self):
        game = self.game("""
            local level = require("quiver.map").new { width = 2, height = 2, tile_size = 8 }
            print(level.objects, level.properties, level.tiles)
        """)
        printed = {self.quiver("--headless", "--ticks", 1, "run", game).stdout for _ in range(12)}
        self.assertEqual(len(printed), 1, printed)

    def test_spawning_in_pairs_order_replays_in_a_new_process(self):
        game = self.game(UNORDERED_GAME)
        recorded = self.stats("run", game, "--ticks", 20, "--record", "run.replay")
        for draw in ([], ["--no-draw"]):
            replayed = self.stats("run", game, "--replay", "run.replay", *draw)
            self.assertEqual((replayed["ticks"], replayed["hash"]), (20, recorded["hash"]))
