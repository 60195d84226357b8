"""Shaping, wrapping and outlines."""

import struct
from pathlib import Path

from painting import PaintingTest, brightness, filled

SANS = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")).read_bytes()


def table(tag):
    return struct.unpack_from(">I", SANS, SANS.index(tag) + 8)[0]


def old_kerning(left, right):
    """In ems, from the font's `kern` table, for letters of ASCII."""
    start = table(b"kern")
    [count] = struct.unpack_from(">H", SANS, start + 10)
    pairs = struct.iter_unpack(">HHh", SANS[start + 18:start + 18 + 6 * count])
    return next(n for *pair, n in pairs if pair == [ord(left) - 29, ord(right) - 29]) / 2048


def square_font():
    """A TrueType pixel font, 8 pixels to the em, with an L three pixels wide for each letter."""
    points = [(0, 0), (0, 5), (1, 5), (1, 1), (3, 1), (3, 0)]
    steps = [(x - px, y - py) for (x, y), (px, py) in zip(points, [(0, 0)] + points)]
    glyph = (struct.pack(">5hHH", 1, 0, 0, 384, 640, 5, 0) + b"\1" * 6
             + b"".join(struct.pack(">h", step[axis] * 128) for axis in (0, 1) for step in steps))
    tables = {
        b"cmap": struct.pack(">4HIHH9I", 0, 1, 3, 10, 12, 13, 0, 40, 0, 2, 32, 32, 2, 33, 126, 1),
        b"glyf": glyph,
        b"head": struct.pack(">IIIIHH16x4hHHhhh", 1 << 16, 0, 0, 0x5F0F3CF5, 0, 1024, 0, 0, 384,
                             640, 0, 8, 2, 0, 0),
        b"hhea": struct.pack(">I3hH22xH", 1 << 16, 768, -256, 0, 512, 2),
        b"hmtx": struct.pack(">5h", 512, 0, 512, 0, 0),
        b"loca": struct.pack(">4H", 0, 0, len(glyph) // 2, len(glyph) // 2),
        b"maxp": struct.pack(">I3H22x", 1 << 16, 3, 6, 1),
    }
    directory, body = struct.pack(">IH6x", 1 << 16, len(tables)), b""
    for tag, data in tables.items():
        directory += struct.pack(">4sIII", tag, 0, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return directory + body


class TextLayoutTest(PaintingTest):
    def measures(self, *calls, files=None):
        game = self.game("".join(f"print(draw.measure({call}))\n" for call in calls), files)
        output = self.quiver("run", game, "--headless", "--ticks", 1).stdout
        return [tuple(map(float, line.split())) for line in output.splitlines()]

    def test_a_font_with_only_gpos_is_kerned_and_its_marks_take_no_room(self):
        font = SANS.replace(b"kern", b"kerm", 1)
        av, a, v, marked = (width for width, _ in self.measures(
            *(f"'{text}', {{ font = 'f.ttf', size = 100 }}"
              for text in ("AV", "A", "V", "V\u0301")),
            files={"f.ttf": font}))
        self.assertLess(old_kerning("A", "V"), -0.03)
        self.assertAlmostEqual(av - a - v, 100 * old_kerning("A", "V"), places=3)
        self.assertEqual(marked, v)

    def test_lines_wrap_where_readers_expect(self):
        for lines, joint in ((["wrap these", "words well"], " "), (["한국어는", "낱말사이"], " "),
                             (["強い敵が戻", "る。準備"], ""), (["强敌回来", "了，快跑"], ""),
                             (["well-", "known"], ""), (["mmmm", "mm"], "")):
            [by_hand] = self.measures("'%s'" % "\\n".join(lines))
            slack = 30 if lines[0].startswith(("강", "한", "强")) else 2
            [wrapped] = self.measures(f"'{joint.join(lines)}', {{ width = {by_hand[0] + slack} }}")
            self.assertEqual(wrapped, by_hand, lines)
        self.assertEqual(self.measures("'a b c', { width = 1, line_height = 50 }")[0][1], 150)

    def test_a_pixel_font_is_crisp_and_can_be_outlined(self):
        letter = [[0xFFFFFF, None, None]] * 4 + [[0xFFFFFF] * 3]
        files = {"f.ttf": square_font()}
        call = """function game.on_draw()
            draw.text("aa a", 4.3, 9.6, { font = "f.ttf", size = 8, %s }) end"""
        self.assert_shows(self.shoot(call % "width = 10, line_height = 7", files),
                          (letter, 4, 11), (letter, 8, 11), (letter, 4, 18))
        picture = self.shoot(call % "outline = 1, outline_color = 0xFF0000", files)
        self.assert_shows(picture, *((filled(*size, 0xFF0000), x - 1, y) for x in (4, 8, 16)
                                     for size, y in (((3, 7), 10), ((5, 3), 14))),
                          *((letter, x, 11) for x in (4, 8, 16)))

    def test_an_outline_does_not_show_through_a_fading_letter(self):
        picture = self.shoot("""function game.on_draw() draw.text("a", 4, 10,
            { font = "f.ttf", size = 8, outline = 1, outline_color = 0xFF0000, color = 0xFF,
              alpha = 0.4 }) end""", {"f.ttf": square_font()})
        self.assert_shows(picture, (filled(3, 7, 0x660000), 3, 10), (filled(5, 3, 0x660000), 3, 14),
                          (filled(1, 5, 0x66), 4, 11), (filled(3, 1, 0x66), 4, 15), slack=1)

    def test_kanji_have_one_weight_whichever_font_measures_them(self):
        droid = next(Path("/usr/share").glob("fonts*/**/DroidSansFallback.ttf")).read_bytes()
        call = "function game.on_draw() draw.text('力', 9, 0, { size = 36, font = %s }) end"
        stock, own = (brightness(self.shoot(call % font, {"f.ttf": droid}, pixels=False))
                      for font in ("nil", "'f.ttf'"))
        self.assertAlmostEqual(stock / own, 1, delta=0.02)

    def test_only_a_missing_character_warns_and_only_once(self):
        self.shoot("function game.on_draw() draw.text('戻強汉', 0, 0) "
                   "draw.text('\U00013000', 0, 0) end", ticks=5)
        [warning] = self.result.stderr.splitlines()
        self.assertRegex(warning, r"main\.lua:1: warning: no font has .*U\+13000")
