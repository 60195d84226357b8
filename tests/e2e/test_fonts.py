"""A game's own fonts."""

from pathlib import Path

from harness import PlayerTest, read_png

# Fixed-width, and without Hangul.
MONO = next(Path("/usr/share/fonts").rglob("DejaVuSansMono.ttf")).read_bytes()


class FontTest(PlayerTest):
    def picture(self, calls):
        game = self.game(f"""
            game.config {{ width = 128, height = 64, background = 0 }}
            local mono = {{ font = "mono.ttf" }}
            function game.on_draw() {calls} end
        """, {"mono.ttf": MONO})
        self.quiver("run", game, "--headless", "--ticks", 1, "--screenshot", "text.png")
        return read_png(self.folder / "text.png")

    def test_measures_come_from_the_font_or_else_the_built_in_one(self):
        game = self.game("""
            local mono = { font = "mono.ttf", size = 100 }
            for _, text in ipairs { "iii", "WWW", "화살", "i화살i" } do
              print((draw.measure(text, mono)))
            end
            print((draw.measure("화살", { size = 100 })))
        """, {"mono.ttf": MONO})
        output = self.quiver("run", game, "--headless", "--ticks", 1).stdout
        narrow, wide, hangul, mixed, built_in = map(float, output.split())
        self.assertEqual(narrow, wide)
        self.assertEqual(hangul, built_in)
        self.assertAlmostEqual(mixed, hangul + narrow * 2 / 3)

    def test_glyphs_come_from_the_font_or_else_the_built_in_one(self):
        def ink(picture):
            reds = [row[::picture.stride] for row in picture.rows]
            return b"".join(row for row in reds if max(row) > 32)

        def alike(a, b):
            """Filtering rounds a little differently at each place in the atlas."""
            a, b = ink(a), ink(b)
            return len(a) == len(b) and max(abs(x - y) for x, y in zip(a, b)) <= 8

        own = self.picture('draw.text("Wig", 0, 9, mono)')
        self.assertFalse(alike(own, self.picture('draw.text("Wig", 0, 9)')))
        self.assertTrue(alike(self.picture('draw.text("화살", 0, 9, mono)'),
                              self.picture('draw.text("화살", 0, 9)')))
        # Fonts number their glyphs alike, so the cache must tell them apart.
        after_others = self.picture("""
            for code = 33, 126 do for shift = 0, 3 do
              draw.text(string.char(code), shift / 4, 0, { color = 0 })
            end end
            draw.text("Wig", 0, 9, mono)""")
        self.assertTrue(alike(after_others, own))

    def test_a_bad_font_is_named_with_its_line(self):
        game = self.game('--\ndraw.measure("a", { font = "bad.ttf" })')
        result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
        self.assertIn("main.lua:2: draw.measure: font: cannot find 'bad.ttf'", result.stderr)
        for data in (b"", b"not a font", MONO[:100], MONO[:len(MONO) // 2]):
            (game / "bad.ttf").write_bytes(data)
            result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
            self.assertIn("main.lua:2: draw.measure: font: the font 'bad.ttf' is damaged",
                          result.stderr)
