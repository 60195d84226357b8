"""Pictures worked out in Python, and a pixel game whose picture every target must match."""

import json

from harness import PlayerTest, make_png, read_png


def numbered(width, height, blue=0):
    """Rows of opaque 0xRRGGBB, in which no two pixels are alike."""
    return [[(x * 8 + 7) % 256 << 16 | (y * 8 + 7) % 256 << 8 | blue for x in range(width)]
            for y in range(height)]


def png_of(rows):
    """None is clear."""
    return make_png([[0 if color is None else color << 8 | 255 for color in row] for row in rows])


def crop(rows, x, y, width, height):
    return [row[x:x + width] for row in rows[y:y + height]]


def turned(rows):
    """A quarter turn clockwise."""
    return [list(row) for row in zip(*rows[::-1])]


def enlarged(rows, across, down):
    return [[color for color in row for _ in range(across)] for row in rows for _ in range(down)]


def filled(width, height, color):
    return [[color] * width for _ in range(height)]


def paste(canvas, rows, left, top):
    for y, row in enumerate(rows, top):
        for x, color in enumerate(row, left):
            if color is not None and 0 <= y < len(canvas) and 0 <= x < len(canvas[0]):
                canvas[y][x] = color
    return canvas


def differences(picture, expected, left=0, top=0, slack=0):
    def differs(a, b):
        return a != b and any(abs((a >> s & 255) - (b >> s & 255)) > slack for s in (0, 8, 16))

    return [(x, y, f"{picture.at(left + x, top + y):06x}", f"{color:06x}")
            for y, row in enumerate(expected) for x, color in enumerate(row)
            if differs(picture.at(left + x, top + y), color)][:5]


def brightness(picture):
    """In white pixels."""
    return sum(picture.at(x, y) & 255 for x in range(64) for y in range(48)) / 255


class PaintingTest(PlayerTest):
    """Its games are 64 by 48 on black."""

    def shoot(self, source, files=None, ticks=1, pixels=True, status=0, **variables):
        config = (f"game.config {{ width = 64, height = 48, background = 0, "
                  f"pixels = {json.dumps(pixels)} }} ")
        self.result = self.quiver("run", self.game(config + source, files), "--headless", "--ticks",
                                  ticks, "--screenshot", "shot.png", status=status, **variables)
        return read_png(self.folder / "shot.png") if status == 0 else None

    def assert_shows(self, picture, *pieces, slack=0):
        """Each piece is rows, and where their top left corner lies."""
        expected = filled(64, 48, 0)
        for piece in pieces:
            paste(expected, *piece)
        self.assertEqual(differences(picture, expected, slack=slack), [])


ART = numbered(16, 8, 200)
SCENE = """
    game.config { title = "Scene", width = 50, height = 30, pixels = true, background = 0x204060 }
    pool.define("a", { sprite = "art.json", frame = 2, pivot_x = 0, pivot_y = 0 })
    pool.define("b", { extends = "a", sprite = "art.xml#left", frame = 1, z = 2 })
    function game.on_start() pool.get("a", 3.2, 4.4) pool.get("b", 20, 4) end
    function game.on_update()
      if input.pressed("mouse:left") then print(("%.1f %.1f"):format(input.mouse())) end
    end
    function game.on_draw()
      draw.layer { z = { 1, 2 }, clip = { 22, 0, 28, 10 }, shader = "swap.glsl" }
      draw.mesh(nil, { { 4, 20 }, { 14, 20 }, { 4, 26 }, { 14, 20 }, { 14, 26 }, { 4, 26 } })
    end
"""
SCENE_FILES = {
    "art.png": png_of(ART),
    "art.json": json.dumps({"frames": [{"frame": {"x": x, "y": 0, "w": 8, "h": 8}}
                                       for x in (0, 8)]}).encode(),
    "art.xml": b'<TextureAtlas><SubTexture name="left" x="0" y="0" width="8" height="8"/>'
               b"</TextureAtlas>",
    "swap.glsl": b"vec4 effect(vec2 uv) { return texture(image, uv).bgra; }",
}


def scene_differences(picture, width, height, left=0, top=0):
    """For a window of that size, whose corner is there in the picture."""
    scene = paste(filled(50, 30, 0x204060), crop(ART, 8, 0, 8, 8), 3, 4)
    paste(scene, [[c >> 16 | c & 0xFF00 | (c & 255) << 16 for c in row]
                  for row in crop(ART, 2, 0, 6, 6)], 22, 4)
    paste(scene, filled(10, 6, 0xFFFFFF), 4, 20)
    times = min(width // 50, height // 30)
    above = (height - 30 * times + 1) // 2
    window = paste(filled(width, height, 0), enlarged(scene, times, times),
                   (width - 50 * times) // 2, above)
    return differences(picture, window, left, top)
