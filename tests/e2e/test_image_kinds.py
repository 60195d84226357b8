"""Every kind of PNG, JPEG and BMP draws the right pixels, and other formats are named."""

import struct
import subprocess
import zlib
from operator import add

from harness import PlayerTest, png_chunk, read_png

WIDTH, HEIGHT, CELL = 24, 16, 32
RED, GREEN, BLUE, WHITE, BEHIND = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0x204060
COLOURS = [RED, GREEN, BLUE, WHITE]  # by quarter, in reading order
GREYS = [0, 0x555555, 0xAAAAAA, WHITE]
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))


def quarter(x, y):
    return (x >= WIDTH // 2) + 2 * (y >= HEIGHT // 2)


def row(samples, depth, y, first=0, step=1):
    """Packs one row; `samples` has those of a pixel of each quarter."""
    bits = "".join(f"{value:0{depth}b}"
                   for x in range(first, WIDTH, step) for value in samples[quarter(x, y)])
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def png(kind, depth, samples, interlaced, chunks=b""):
    rows = b"".join(b"\0" + row(samples, depth, y, left, across)
                    for left, top, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])
                    for y in range(top, HEIGHT, down))
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, depth, kind, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + chunks
            + png_chunk(b"IDAT", zlib.compress(rows)) + png_chunk(b"IEND", b""))


def png_kinds():
    """Gives the colour type, the depth, the samples, more chunks and the colours to expect."""
    for depth in (1, 2, 4, 8, 16):
        full, order = (1 << depth) - 1, (0, 1, 1, 0) if depth == 1 else range(4)
        greys = [[i * full // max(order)] for i in order]
        shown = [WHITE * i // max(order) for i in order]
        yield 0, depth, greys, b"", shown
        yield (0, depth, greys, png_chunk(b"tRNS", struct.pack(">H", full)),
               [BEHIND if colour == WHITE else colour for colour in shown])
        if depth <= 8:
            palette = png_chunk(b"PLTE", b"".join(c.to_bytes(3) for c in COLOURS[:full + 1]))
            indexes = [[i] for i in order]
            yield 3, depth, indexes, palette, [COLOURS[i] for i in order]
            yield (3, depth, indexes, palette + png_chunk(b"tRNS", b"\0"),
                   [COLOURS[i] if i else BEHIND for i in order])
        if depth >= 8:
            rgb = [[full * byte // 255 for byte in colour.to_bytes(3)] for colour in COLOURS]
            alphas = [[0], [full], [full], [full // 2]]
            yield 2, depth, rgb, b"", COLOURS
            yield (2, depth, rgb, png_chunk(b"tRNS", struct.pack(">3H", *rgb[0])),
                   [BEHIND, *COLOURS[1:]])
            yield 4, depth, [*map(add, greys, alphas)], b"", [BEHIND, *GREYS[1:3], 0x8F9FAF]
            yield 6, depth, [*map(add, rgb, alphas)], b"", [BEHIND, GREEN, BLUE, 0x8F9FAF]


def bmp(bits, samples, top_down=False, palette=b"", compression=0):
    rows = [row(samples, min(bits, 8), y) for y in range(HEIGHT)]
    pixels = b"".join(line + bytes(-len(line) % 4) for line in rows[::1 if top_down else -1])
    start = 54 + len(palette)
    return struct.pack("<2sI4xIIiiHHI20x", b"BM", start + len(pixels), start, 40, WIDTH,
                       -HEIGHT if top_down else HEIGHT, 1, bits, compression) + palette + pixels


def jpeg(*options, colours=COLOURS):
    samples = [colour.to_bytes(3) for colour in colours]
    pixels = b"".join(row(samples, 8, y) for y in range(HEIGHT))
    return subprocess.run(["cjpeg", "-quality", "100", *options], check=True, capture_output=True,
                          input=b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + pixels).stdout


def with_orientation(data, order, orientation):
    exif = b"Exif\0\0" + (b"MM" if order == ">" else b"II") + struct.pack(
        order + "HIH HHII HHIH2x I", 42, 8, 2, 0x100, 4, 1, WIDTH, 0x112, 3, 1, orientation, 0)
    return data[:20] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[20:]


class ImageKindTest(PlayerTest):
    def assert_drawn(self, cases):
        """Takes pairs of a file and the colours of its quarters."""
        game = self.game(f"""
            game.config {{ width = {CELL * len(cases)}, height = {CELL}, background = {BEHIND} }}
            function game.on_draw()
              for i = 0, {len(cases) - 1} do
                draw.sprite("i" .. i, (i + 0.5) * {CELL}, {CELL / 2})
              end
            end
        """, {f"i{i}": data for i, (data, _) in enumerate(cases)})
        self.quiver("run", game, "--headless", "--ticks", 1, "--screenshot", "shot.png")
        picture = read_png(self.folder / "shot.png")
        for i, (_, colours) in enumerate(cases):
            with self.subTest(i):
                for (x, y), colour in zip(((10, 10), (21, 10), (10, 21), (21, 21)), colours):
                    self.assert_color(picture, i * CELL + x, y, colour)

    def test_png(self):
        self.assert_drawn([(png(kind, depth, samples, interlaced, chunks), colours)
                           for kind, depth, samples, chunks, colours in png_kinds()
                           for interlaced in (False, True)])

    def test_bmp(self):
        bgr = [colour.to_bytes(3, "little") for colour in COLOURS]
        indexes, palette = [[0], [1], [2], [3]], b"".join(colour + b"\0" for colour in bgr)
        self.assert_drawn([
            (bmp(1, indexes[:2] * 2, palette=palette[:8]), COLOURS[:2] * 2),
            (bmp(4, indexes, palette=palette * 4), COLOURS),
            (bmp(8, indexes, palette=palette * 64), COLOURS),
            (bmp(16, [b"\0\x7c", b"\xe0\3", b"\x1f\0", b"\xff\x7f"]), COLOURS),
            (bmp(24, bgr), COLOURS),
            (bmp(24, bgr, top_down=True), COLOURS),
            (bmp(32, [colour + b"\0" for colour in bgr]), COLOURS),  # alpha that is not in use
            (bmp(32, [bgr[0] + b"\0"] + [colour + b"\xff" for colour in bgr[1:]]),
             [BEHIND, *COLOURS[1:]]),
        ])

    def test_jpeg(self):
        self.assert_drawn([(jpeg("-sample", "1x1"), COLOURS), (jpeg("-sample", "2x2"), COLOURS),
                           (jpeg("-progressive", "-sample", "1x1"), COLOURS),
                           (jpeg("-grayscale", colours=GREYS), GREYS)])

    def test_jpeg_is_turned_as_its_exif_says(self):
        quarters = {0: "0123", 1: "0123", 2: "1032", 3: "3210", 4: "2301", 5: "0213", 6: "2031",
                    7: "3120", 8: "1302", 9: "0123"}
        plain = jpeg("-sample", "1x1")
        self.assert_drawn([(with_orientation(plain, order, key), [COLOURS[int(i)] for i in shown])
                           for key, shown in quarters.items() for order in "<>"])

    def test_other_formats_are_named(self):
        for data, name in (
            (b"GIF89a\1\0", "GIF"), (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"), (b"8BPS\0\1", "PSD"),
            (b'<?xml version="1.0"?>\n<svg/>', "SVG"), (b"II*\0\x08", "TIFF"), (b"", "empty"),
            (b"\0\0\0\x18ftypheic", "HEIC"), (b"ID3\4\0", "MP3"), (b"\xff\xfb\x90", "MP3"),
            (b"fLaC\0", "FLAC"), (b"MThd\0", "MIDI"), (b"version https://git-lfs", "Git LFS"),
        ):
            for call, wanted in (("pool.define('a', { sprite = 'x' })", "PNG, JPEG or BMP"),
                                 ("audio.play('x')", "WAV, Ogg Vorbis, MP3 or FLAC")):
                if name in wanted:
                    continue
                with self.subTest((name, call)):
                    self.assert_fails(call, data, f"'x' is an? .*{name}.*, not a {wanted}")

    def test_a_compressed_bmp_is_named(self):
        self.assert_fails("pool.define('a', { sprite = 'x' })", bmp(8, [[0]] * 4, compression=1),
                          "run-length encoded BMP")

    def assert_fails(self, call, data, message):
        game = self.game(f"function game.on_start() {call} end", {"x": data})
        result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
        self.assertRegex(result.stderr, "main.lua:1: .*" + message)
