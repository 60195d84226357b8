"""The renderer's pixels, with no display."""

from harness import PlayerTest, make_png, read_png

CONFIG = "game.config { width = 101, height = 60, background = 0x204060 }\n"


class ScreenshotTest(PlayerTest):
    def shoot(self, source, *arguments, files=None, **variables):
        self.quiver("run", self.game(CONFIG + source, files), "--headless", "--ticks", 3,
                    "--screenshot", "shot.png", *arguments, **variables)
        return read_png(self.folder / "shot.png")

    def test_a_rectangle_covers_exactly_its_pixels(self):
        picture = self.shoot("""
            function game.on_draw() draw.rect(10, 5, 20, 8, { color = 0xFF8000 }) end
        """)
        self.assertEqual(picture.size, (101, 60))
        for y in range(60):
            for x in range(101):
                inside = 10 <= x < 30 and 5 <= y < 13
                self.assert_color(picture, x, y, 0xFF8000 if inside else 0x204060)

    def test_a_sprite_is_upright_and_keeps_its_transparency(self):
        top, bottom = [0xFF0000FF] * 8 + [0x00FF00FF] * 8, [0x0000FFFF] * 8 + [0xFFFFFF00] * 8
        picture = self.shoot("""
            pool.define("tile", { sprite = "tile.png" })
            function game.on_start() pool.get("tile", 50, 30) end
        """, files={"tile.png": make_png([top] * 8 + [bottom] * 8)})
        self.assert_color(picture, 46, 26, 0xFF0000)
        self.assert_color(picture, 54, 26, 0x00FF00)
        self.assert_color(picture, 46, 34, 0x0000FF)
        self.assert_color(picture, 54, 34, 0x204060)

    def test_without_opengl_3_3_it_uses_opengl_es(self):
        picture = self.shoot("""
            function game.on_draw() draw.rect(10, 5, 20, 8, { color = 0xFF8000 }) end
        """, MESA_GL_VERSION_OVERRIDE="2.1")
        self.assert_color(picture, 10, 5, 0xFF8000)
        self.assert_color(picture, 9, 5, 0x204060)

    def test_blending_and_order(self):
        picture = self.shoot("""
            pool.define("top", { radius = 4, color = 0x00FF00, z = 2 })
            pool.define("veil", { radius = 10, color = 0xA00000, alpha = 0.5 })
            pool.define("glow", { radius = 10, color = 0x404040, blend = "add", z = 1 })
            function game.on_start()
              pool.get("top", 20, 30) pool.get("veil", 20, 30) pool.get("glow", 70, 30)
            end
        """)
        self.assert_color(picture, 20, 30, 0x00FF00)
        self.assert_color(picture, 26, 30, 0x602030)
        self.assert_color(picture, 70, 30, 0x6080A0)

    def test_the_camera_moves_objects_and_not_the_screen(self):
        picture = self.shoot("""
            pool.define("dot", { radius = 3, color = 0xFFFFFF })
            function game.on_start()
              pool.get("dot", 510, 505)
              camera.x, camera.y, camera.zoom = 500, 500, 2
            end
            function game.on_draw() draw.rect(0, 0, 4, 4, { color = 0xFF0000 }) end
        """)
        self.assert_color(picture, 74, 40, 0xFFFFFF)
        self.assert_color(picture, 2, 2, 0xFF0000)

    def test_it_shows_the_last_frame_however_the_run_ends(self):
        bar = "function game.on_draw() draw.rect(0, 0, game.tick * 10, 9, {color=0xFFFFFF}) end\n"
        quits = "function game.on_update() if game.tick == 2 then game.quit() end end"
        for source, arguments, length in ((bar, [], 30), (bar, ["--no-draw"], 30),
                                          (bar + quits, [], 20), (bar + quits, ["--no-draw"], 20)):
            with self.subTest(length=length, arguments=arguments):
                picture = self.shoot(source, *arguments)
                self.assert_color(picture, length - 2, 4, 0xFFFFFF)
                self.assert_color(picture, length + 2, 4, 0x204060)

    def test_text_that_first_appears_in_the_last_frame(self):
        picture = self.shoot("""
            function game.on_draw() draw.text(game.tick < 3 and "a" or "한글", 5, 5, {size=40}) end
        """)
        lit = sum(picture.at(x, y) == 0xFFFFFF for x in range(45, 101) for y in range(60))
        self.assertGreater(lit, 50)
