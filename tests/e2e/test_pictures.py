"""Looks, order, trails and pixel mode, against pictures that are worked out in Python."""

import math
import random

from harness import make_png, wait_for
from painting import (SCENE, SCENE_FILES, PaintingTest, brightness, crop, enlarged, filled,
                      numbered, png_of, scene_differences, turned)
from virtual_display import VirtualDisplay

ART = numbered(6, 4, 90)
FILES = {"a.png": png_of(ART)}
WHITE = 0xFFFFFF


def mixed(rows, change):
    return [[sum(round(change(color >> s & 255)) << s for s in (0, 8, 16)) for color in row]
            for row in rows]


class PictureTest(PaintingTest):
    def test_looks_are_the_same_for_a_type_an_object_and_a_call(self):
        for look, *piece in (
            ("flip_x = true", [row[::-1] for row in ART], 27, 18),
            ("flip_y = true, pivot_y = 0", ART[::-1], 27, 16),
            ("pivot_x = 0, pivot_y = 1", ART, 30, 16),
            ("scale_x = 3, scale_y = 2", enlarged(ART, 3, 2), 21, 16),
            ("scale_x = -1", [row[::-1] for row in ART], 27, 18),
            ("rotation = math.pi / 2, pivot_x = 0, pivot_y = 0", turned(ART), 26, 20),
            ("flash = 1", filled(6, 4, WHITE), 27, 18),
            ("flash = 0.5, alpha = 0.5", mixed(ART, lambda c: (c + 255) / 4), 27, 18),
        ):
            define = "pool.define('a', { sprite = 'a.png', x = 30, y = 20, %s })"
            start = " function game.on_start() pool.get('a', { %s }) end"
            for source in (define % look + start % "", define % "" + start % look,
                           "function game.on_draw() draw.sprite('a.png', 30, 20, {%s}) end" % look):
                with self.subTest(source):
                    self.assert_shows(self.shoot(source, FILES), piece, slack=2)

    def test_stretch_fits_each_body(self):
        picture = self.shoot("""
            pool.define("box", { sprite = "a.png", stretch = true, width = 12, height = 12 })
            pool.define("beam", { sprite = "a.png", stretch = true, radius = 2, length = 2 })
            function game.on_start()
              pool.get("box", 10, 10)
              pool.get("beam", { x = 40, y = 20, angle = math.pi / 2, length = 26 })
            end""", FILES)
        self.assert_shows(picture, (enlarged(ART, 2, 3), 4, 4),
                          (turned(enlarged(ART, 5, 1)), 38, 5))

    def test_each_object_has_its_own_blend(self):
        picture = self.shoot("""
            pool.define("a", { width = 4, height = 4, color = 0x404040 })
            function game.on_start()
              for _, blend in ipairs { "alpha", "add", "add" } do
                pool.get("a", 4, 4).blend = blend
              end
              for _, blend in ipairs { "add", "add", "alpha" } do
                pool.get("a", 9, 4).blend = blend
              end
            end""")
        self.assert_shows(picture, (filled(4, 4, 0xC0C0C0), 2, 2), (filled(4, 4, 0x404040), 7, 2))

    def test_order_holds_across_types_and_within_z(self):
        dice = random.Random(5)
        things = [(dice.randrange(3), dice.randrange(64), y / 4, dice.randrange(WHITE), y % 5 == 0)
                  for y in dice.sample(range(192), 150)]
        gets = "".join(f"pool.get('t{kind}', {{ x = {x}, y = {y}, color = {color}, z = {z:d} }})\n"
                       for kind, x, y, color, z in things)
        for order, key in (("y", lambda thing: (thing[4], thing[2])), ("age", lambda t: t[4])):
            picture = self.shoot(f"""
                pool.define("t0", {{ width = 10, height = 10, order = "{order}" }})
                pool.define("t1", {{ sprite = "white.png", order = "{order}" }})
                pool.define("t2", {{ extends = "t0", width = 2, height = 2, scale = 5 }})
                function game.on_start()
                  for i = 0, 2 do spawn.ring("t" .. i, {{ count = 99 }}) end
                  for o in pool.each() do pool.release(o) end -- the slots now come backward
                  {gets}
                end""", {"white.png": png_of(filled(10, 10, WHITE))})
            self.assert_shows(picture, *((filled(10, 10, color), x - 5, math.floor(y + 0.5) - 5)
                                         for _, x, y, color, _ in sorted(things, key=key)))

    def test_a_panel_keeps_its_corners(self):
        art = numbered(5, 4)
        picture = self.shoot("""function game.on_draw()
            draw.panel("a.png", 3, 2, 23, 12, { border = { 1, 2, 2, 1 } }) end""",
                             {"a.png": png_of(art)})
        columns, rows = [0] + [1] * 10 + [2] * 10 + [3, 4], [0, 1] + [2] * 9 + [3]
        self.assert_shows(picture, ([[art[y][x] for x in columns] for y in rows], 3, 2))

    def test_a_mesh_maps_its_image(self):
        picture = self.shoot("""
            local a, b, c = { 10, 10, 0, 1 }, { 22, 10, 0, 0 }, { 22, 28, 1, 0 }
            function game.on_draw()
              draw.mesh("a.png", { a, b, c, a, c, { x = 10, y = 28, u = 1, v = 1 } })
            end""", FILES)
        self.assert_shows(picture, (enlarged(turned(ART), 3, 3), 10, 10))

    def test_a_trail_lays_its_sprite_along_the_path(self):
        picture = self.shoot("""
            pool.define("a", { radius = 2, speed = 60,
                               trail = { sprite = "a.png", seconds = 20 / 60 } })
            function game.on_start() pool.get("a", 0, 10) pool.get("a", 50, 0, math.pi / 2) end
        """, FILES, ticks=30)
        ribbon = enlarged(ART, 4, 1)
        self.assert_shows(picture, (ribbon, 8, 8), (turned(ribbon), 48, 8))

    def test_a_curved_laser_covers_what_it_hits(self):
        picture = self.shoot("""
            pool.define("a", { radius = 3, speed = 120, turn = 8,
                               trail = { seconds = 1, collides = true } })
            function game.on_start() pool.get("a", 33, 9) end""", ticks=70, pixels=False)
        for x in range(64):
            for y in range(48):
                off = abs(math.hypot(x + 0.5 - 32, y + 0.5 - 24) - 15)
                if abs(off - 3) > 1:
                    self.assertAlmostEqual(picture.at(x, y) & 255, 255 * (off < 3), None, (x, y), 4)

    def test_pixel_shapes_are_hard_and_even(self):
        picture = self.shoot("""function game.on_draw()
            draw.circle(12.3, 11.8, 8)
            draw.circle(40, 12, 9.5, { thickness = 1 })
            draw.line(2, 30, 23, 37)
            draw.rect(40.4, 30.6, 9, 5, { thickness = 1 })
        end""")

        def ring(outer, inner):
            return [[WHITE if inner - 0.1 < math.hypot(x + 0.5, y + 0.5) < outer - 0.1 else None
                     for x in range(-outer, outer)] for y in range(-outer, outer)]

        self.assert_shows(picture, (ring(8, 0), 4, 4), (ring(10, 9), 30, 2),
                          *(([[WHITE]], 2 + i, 30 + round(i / 3)) for i in range(22)),
                          (filled(9, 5, WHITE), 40, 31), (filled(7, 3, 0), 41, 32))

    def test_tiles_have_no_seams_and_a_followed_object_stands_still(self):
        tile = filled(7, 7, 0x008000)
        for zoom, ticks in ((1, 7), (1, 8), (1, 9), (2, 10), (2, 11), (1.37, 12), (0.8, 13)):
            picture = self.shoot(f"""
                pool.define("tile", {{ sprite = "sheet.png", grid = {{ 7, 7 }}, frame = 2 }})
                pool.define("hero", {{ width = 2, height = 2, vx = 37, vy = 23 }})
                local hero
                function game.on_start()
                  for i = 0, 399 do pool.get("tile", i % 20 * 7 + 3.5, i // 20 * 7 + 3.5) end
                  hero, camera.zoom = pool.get("hero", 60, 60), {zoom}
                end
                function game.on_late_update() camera.x, camera.y = hero.x, hero.y end
            """, {"sheet.png": png_of([[0xFF0000] * 7 + row + [0xFF0000] * 7 for row in tile])},
                                 ticks)
            half = round(zoom)
            with self.subTest(zoom=zoom, ticks=ticks):
                self.assert_shows(picture, (filled(64, 48, 0x008000), 0, 0),
                                  (filled(2 * half, 2 * half, WHITE), 32 - half, 24 - half))

    def test_what_is_drawn_small_keeps_its_brightness(self):
        stripes = png_of([[WHITE if x % 8 == 0 else 0 for x in range(64)]] * 64)
        for call, area in (("draw.sprite('s.png', x, y, { scale = 7 / 64 })", 49 / 8),
                           ("draw.sprite('s.png', x, y, { scale = 0.02 })", 512 * 0.02 ** 2),
                           ("draw.rect(x, y, 8, 0.3)", 2.4),
                           ("draw.line(x, y, x + 8, y, { thickness = 0.3 })", 2.4),
                           ("pool.get('a', x, y)", 512 * 0.04 ** 2)):
            hook = "on_start" if "pool" in call else "on_draw"
            for shift in (0, 0.3, 0.55):
                picture = self.shoot(f"""
                    pool.define("a", {{ sprite = "s.png", scale = 0.04 }})
                    function game.{hook}()
                      for i = 0, 11 do
                        local x, y = 8 + i % 4 * 14 + {shift}, 8 + i // 4 * 14 + {shift}
                        {call}
                      end
                    end""", {"s.png": stripes}, pixels=False)
                with self.subTest(call, shift=shift):
                    self.assertAlmostEqual(brightness(picture) / 12 / area, 1, delta=0.15)

    def test_a_large_ring_is_as_wide_as_asked_all_round(self):
        picture = self.shoot("""function game.on_draw()
            draw.circle(32, 200, 180, { thickness = 3 }) end""", pixels=False)
        for x in range(0, 64, 7):
            column = [(picture.at(x, y) & 255) / 255 for y in range(48)]
            self.assertAlmostEqual(sum(column), 3, delta=0.15)
            middle = sum((y + 0.5) * ink for y, ink in enumerate(column)) / sum(column)
            self.assertAlmostEqual(middle, 200 - math.sqrt(180 ** 2 - (x - 31.5) ** 2), delta=0.2)

    def test_an_image_as_wide_as_a_power_of_two(self):
        rows = [[0xFF0000] * 4090 + row for row in ART]
        picture = self.shoot("""function game.on_draw()
            draw.sprite("w.png", 6, 2, { pivot_x = 1 }) end""",
                             {"w.png": make_png([[c << 8 | 255 for c in row] for row in rows])})
        self.assert_shows(picture, (crop(ART, 0, 0, 6, 4), 0, 0))

    def test_a_window_of_any_size_enlarges_by_a_whole_number(self):
        display = VirtualDisplay(self.folder, 640, 480)
        self.addCleanup(display.close)
        player = self.start("run", self.game(SCENE, SCENE_FILES), DISPLAY=display.name)
        window = display.xdotool("search", "--sync", "--onlyvisible", "--name", "Scene")
        self.assertIn("500x300", display.xdotool("getwindowgeometry", window))
        display.xdotool("windowmove", window, 0, 0, "windowfocus", "--sync", window)
        for size in ((500, 300), (99, 77), (50, 30), (237, 131)):
            display.xdotool("windowsize", window, *size)
            wait_for(lambda: not scene_differences(display.screen(), *size), size)
        display.xdotool("mousemove", 18 + 42, 5 + 40, "click", 1)
        self.assertEqual(player.stdout.readline(), "10.5 10.0\n")
