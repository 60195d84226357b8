"""Clipping and shaders."""

from editing import Transcript, save
from harness import wait_for
from painting import PaintingTest, filled
from virtual_display import VirtualDisplay

RED, GREEN, BLUE = 0xFF0000, 0x00FF00, 0x0000FF
ROTATE = b"vec4 effect(vec2 uv) { return texture(image, uv).brga; }"  # red to green to blue


def solid(color):
    return f"// plain\nvec4 effect(vec2 uv) {{\n  return vec4({color}, 1.0);\n}}".encode()


def drawing(calls):
    return f"function game.on_draw() {calls} end"


class LayerTest(PaintingTest):
    def test_clips_nest_and_spare_what_is_outside_their_range(self):
        for pixels in (True, False):
            picture = self.shoot(drawing("""
                draw.layer { z = { 2, 2 }, clip = { x = 0, y = 10, width = 20, height = 99 } }
                draw.layer { z = { 1, 2 }, clip = { 10, 5, 30, 20 } }
                draw.rect(0, 0, 64, 48, { color = 0x0000FF, z = 0.9 })
                draw.rect(0, 0, 64, 48, { color = 0xFF0000, z = 1 })
                draw.rect(0, 0, 64, 48, { color = 0x00FF00, z = 2 })
                draw.rect(0, 0, 4, 4, { color = 0xFF0000 })"""), pixels=pixels)
            self.assert_shows(picture, (filled(64, 48, BLUE), 0, 0), (filled(30, 20, RED), 10, 5),
                              (filled(10, 15, GREEN), 10, 10), (filled(4, 4, RED), 0, 0))

    def test_shaders_nest_under_opengl_and_opengl_es(self):
        for variables in ({}, {"MESA_GL_VERSION_OVERRIDE": "2.1"},
                          {"MESA_EXTENSION_OVERRIDE": "-GL_ARB_ES3_compatibility"}):
            picture = self.shoot(drawing("""
                draw.layer { z = { 1, 2 }, shader = "r.glsl" }
                draw.layer { z = { 2, 2 }, shader = "r.glsl" }
                for z = 0, 3 do draw.rect(z * 4, z, 4, 4, { color = 0xFF0000, z = z }) end
            """), {"r.glsl": ROTATE}, pixels=False, **variables)
            self.assert_shows(picture, *((filled(4, 4, color), z * 4, z)
                                         for z, color in enumerate((RED, GREEN, BLUE, RED))))

    def test_a_shader_gets_its_place_and_values(self):
        source = b"""
            uniform float time, unset; uniform vec2 resolution; uniform int count; uniform bool on;
            uniform vec3 tint;
            vec4 effect(vec2 uv) {
              vec2 at = floor(uv * resolution);
              vec3 color = vec3(at * float(count), time * 60.0 + unset) / 255.0 * tint;
              return on ? vec4(color, 1) : vec4(0);
            }"""
        for pixels in (True, False):
            picture = self.shoot(drawing("""draw.layer { shader = "s.glsl",
                values = { count = 3, on = true, tint = { 1, 1, 2 } } }"""),
                                 {"s.glsl": source}, 9, pixels)
            self.assert_shows(picture, ([[x * 3 << 16 | y * 3 << 8 | 18 for x in range(64)]
                                         for y in range(48)], 0, 0))

    def test_bloom_spreads_light_and_leaves_flat_areas(self):
        calls = "draw.rect(0, 0, 64, 48, { color = 0x202020 }) draw.rect(28, 20, 8, 8) "
        picture = self.shoot(drawing(calls + "draw.layer { shader = 'bloom.glsl' }"), pixels=False)
        self.assertEqual((picture.at(32, 24), picture.at(60, 4)), (0xFFFFFF, 0x202020))
        self.assertGreater(picture.at(36, 24), 0x404040)
        self.assert_shows(picture, ([[picture.at(63 - x, 47 - y) for x in range(64)]
                                     for y in range(48)], 0, 0), slack=2)

    def test_a_strong_glow_fades_outward_with_no_dark_rim(self):
        picture = self.shoot(drawing("""draw.circle(32, 24, 9.5, { color = 0x808080 })
            draw.layer { shader = 'bloom.glsl', values = { strength = 2 } }"""), pixels=False)
        row = [picture.at(x, 24) for x in range(32, 64)]
        self.assertEqual(row, sorted(row, reverse=True))

    def test_mistakes_are_explained(self):
        files = {"bad.glsl": solid("oops"), "none.glsl": b"void main() {}", "r.glsl": ROTATE}
        for call, words in (
            ("{ shader = 'bad.glsl' }", "game/bad.glsl:3: `oops' undeclared"),
            ("{ shader = 'none.glsl' }", "none.glsl:1: a shader needs a function vec4 effect"),
            ("{ shader = 'gone.glsl' }", "main.lua:1: draw.layer: shader: cannot find 'gone.glsl'"),
            ("{ z = { 1, 3 } } draw.layer { z = { 2, 4 } }", "lies partly in that of another"),
            ("{ z = { 2, 1 } }", "from the lower to the higher"),
            ("{ clip = { 1, 2, 3 } }", "clip.height must be a number, not nil"),
            ("{ shader = 'r.glsl', values = { image = 'a' } }", "values.image must be a finite"),
            ("{} for _ = 1, 32 do draw.layer {} end", "a frame has at most 32 layers"),
        ):
            self.shoot(drawing("draw.layer " + call), files, status=1)
            self.assertIn(words, self.result.stderr)
        self.shoot(drawing("draw.layer { shader = 'bloom.glsl', values = { strength = { 1, 2 }, "
                           "power = 1 } }"), ticks=3)
        self.assertEqual(self.result.stderr.count("has no uniform 'power'"), 1)
        self.assertIn("'strength' takes 1 number, and is given 2", self.result.stderr)

    def test_a_saved_shader_takes_effect_and_a_broken_one_does_not(self):
        display = VirtualDisplay(self.folder, 320, 240)
        self.addCleanup(display.close)
        game = self.game("game.config { width = 320, height = 240 } "
                         + drawing("draw.layer { shader = 's.glsl' }"),
                         {"s.glsl": solid("1, 0, 0")})
        err = Transcript(self.start("run", game, "--watch", DISPLAY=display.name).stderr)

        def expect(color):
            wait_for(lambda: display.screen().at(160, 120) == color, hex(color))

        expect(RED)
        save(game / "s.glsl", solid("0, 1, 0"))
        expect(GREEN)
        save(game / "s.glsl", solid("0, 0, oops"))
        self.assertIn("the last good version stays in use", err.expect("s.glsl:3: "))
        expect(GREEN)
        save(game / "s.glsl", b"\xEF\xBB\xBF" + solid("0, 0, 1").replace(b"\n", b"\r\n"))
        expect(BLUE)
