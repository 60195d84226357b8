"""The ends of objects and slots that only a whole run shows."""

from harness import PlayerTest, make_png, read_png


class LifecycleTest(PlayerTest):
    def shoot(self, source, files=None):
        config = "game.config { width = 100, height = 20, background = 0, interpolate = true }\n"
        self.quiver("run", self.game(config + source, files), "--headless", "--ticks", 3,
                    "--screenshot", "shot.png")
        return read_png(self.folder / "shot.png")

    def test_every_slot_is_disposed_of_once_at_shutdown(self):
        for ending in ("", "game.quit()"):
            game = self.game("""
                local made = 0
                pool.define("slot", {
                  on_create = function() made = made + 1 return made end,
                  on_dispose = function(data) print(data) pool.trim("slot") end })
                function game.on_start()
                  local objects = {}
                  for i = 1, 6 do objects[i] = pool.get("slot") end
                  for i = 1, 5 do pool.release(objects[i]) end
                end
                function game.on_update() %s end
                function game.on_quit() print("quit") end
            """ % ending)
            lines = self.quiver("run", game, "--headless", "--ticks", 2).stdout.split()
            self.assertEqual([lines[0], *sorted(lines[1:])], ["quit", *"123456"])

    def test_a_parent_cycle_names_the_line(self):
        result = self.quiver("run", self.game("""
            pool.define("part", {})
            function game.on_start()
              local a = pool.get("part")
              a.parent = pool.get("part", { parent = a })
            end
        """), "--headless", "--ticks", 1, status=1)
        self.assertRegex(result.stderr, r"main.lua:4: .*cycle")

    def test_a_failing_task_names_its_own_line(self):
        result = self.quiver("run", self.game("""
            function game.on_start() task.start(function()
              task.wait()
              pool.release(nil)
            end) end
        """), "--headless", "--ticks", 5, status=1)
        self.assertRegex(result.stderr, r"^\S*main.lua:3: pool.release")

    def test_a_mistake_keeps_its_line_through_tail_calls_and_callbacks(self):
        for line in ("return task.after('x')", "return event.emit(5)", "return save.read('a/b')",
                     "return pool.define(5)", "return require('absent')",
                     "task.after(0.1, game.pause)", "event.on('e', pool.release) event.emit('e')",
                     "local co task.start(function() co = coroutine.running() task.wait() end)"
                     " coroutine.resume(co)"):
            with self.subTest(line):
                game = self.game(f"function game.on_start()\n{line}\nend")
                result = self.quiver("run", game, "--headless", "--ticks", 30, status=1)
                self.assertRegex(result.stderr, r"^\S*main.lua:2: ")

    def test_children_inherit_alpha_and_visibility(self):
        picture = self.shoot("""
            pool.define("root", { y = 10 })
            pool.define("dot", { radius = 4, color = 0xFF0000 })
            function game.on_start()
              pool.get("dot", { parent = pool.get("root", { x = 20, alpha = 0.5 }) })
              pool.get("dot", { parent = pool.get("root", { x = 50, visible = false }) })
              pool.get("dot", { parent = pool.get("root", { x = 80, scale = 2 }) })
            end
        """)
        for x, color in ((20, 0x800000), (26, 0), (50, 0), (86, 0xFF0000)):
            self.assert_color(picture, x, 10, color)

    def test_flip_y_turns_objects_and_drawn_sprites_over(self):
        image = make_png([[0xFF0000FF] * 8] * 4 + [[0x0000FFFF] * 8] * 4)
        picture = self.shoot("""
            pool.define("tile", { sprite = "tile.png", y = 10 })
            function game.on_start() pool.get("tile", 20) pool.get("tile", 40).flip_y = true end
            function game.on_draw() draw.sprite("tile.png", 60, 10, { flip_y = true }) end
        """, {"tile.png": image})
        for x, color in ((20, 0xFF0000), (40, 0x0000FF), (60, 0x0000FF)):
            self.assert_color(picture, x, 7, color)

    def test_an_animation_shows_its_current_frame(self):
        colors = (0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF)
        strip = make_png([[color << 8 | 255 for color in colors for _ in range(8)]] * 8)
        picture = self.shoot("""
            pool.define("reel", { sprite = "strip.png", frames = 4, fps = 20 })
            function game.on_start() pool.get("reel", 50, 10) end
        """, {"strip.png": strip})
        for x, color in ((44, 0), (47, 0x00FF00), (52, 0x00FF00), (56, 0)):
            self.assert_color(picture, x, 10, color)
