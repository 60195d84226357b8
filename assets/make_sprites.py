#!/usr/bin/env python3
"""Draws the stock sprites from signed distance fields: python3 assets/make_sprites.py

A shader takes a point, in pixels from the image's centre, and returns layers of
(colour, opacity) from back to front. Arrows point along +x with their head, which is
the part that hits, at the centre.
"""

import struct
import zlib
from math import atan2, hypot, pi
from pathlib import Path

WHITE = (255, 255, 255)


def clamp(value):
    return max(0.0, min(1.0, value))


def cover(distance):
    """How much of a pixel lies inside an edge at this distance."""
    return clamp(0.5 - distance)


def segment(x, y, start, end):
    px, py, dx, dy = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    along = clamp((px * dx + py * dy) / (dx * dx + dy * dy))
    return hypot(px - along * dx, py - along * dy)


def polygon(x, y, corners):
    edges = list(zip(corners, corners[1:] + corners[:1]))
    crossings = sum(
        (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in edges
    )
    return min(segment(x, y, *edge) for edge in edges) * (-1 if crossings % 2 else 1)


def halo(distance, reach):
    return clamp(1 - distance / reach) ** 3


def neon(distance, color, reach):
    """A glow, a coloured body and a white-hot core; a wider glow has a softer core."""
    return [
        (color, 0.6 * halo(distance, reach)),
        (color, cover(distance)),
        (WHITE, 0.9 * clamp((-distance - 0.6) / (reach / 12) ** 3 / 2)),
    ]


def arrow(color, outline, tail, girth, reach):
    """`outline` is half of the head, from its tip to its notch; the other half mirrors it."""
    corners = outline + [(x, -y) for x, y in reversed(outline[1:-1])]

    def shader(x, y):
        strength = clamp(1 + x / tail) if x < 0 else 0
        streak = abs(y) - girth * strength
        trail = [(color, strength * 0.3 * halo(streak, 6)), (color, strength * cover(streak))]
        return trail + neon(polygon(x, y, corners), color, reach)

    return shader


def player(x, y):
    cyan, distance = (70, 235, 255), hypot(x, y)
    return neon(distance - 6.5, cyan, 24) + [
        (WHITE, clamp((5.5 - distance) / 2)),
        (cyan, 0.9 * cover(abs(distance - 11) - 0.7)),
    ]


def glow(x, y):
    return [(WHITE, clamp(1 - hypot(x, y) / 32) ** 2.2)]


def spark(x, y):
    distance = segment(x, y, (-7, 0), (7, 0)) - 1
    return [(WHITE, max(cover(distance), 0.5 * halo(distance, 5)) * clamp((x + 11) / 14))]


def beam(x, y):
    """White, for the game to tint. It fills its image, so that a laser shows all that it hits."""
    girth = 16 * clamp(1 - (abs(x) / 62.5) ** 12) ** 0.5 - 1
    return [(WHITE, cover(abs(y) - girth) * (0.4 + 0.6 * clamp(1.3 - (y / 11) ** 2)))]


def ring(x, y):
    distance = hypot(x, y) - 116
    wake = 0.3 * halo(abs(distance), 60 if distance < 0 else 11)
    return [(WHITE, max(wake, cover(abs(distance) - 1.5)))]


def arena(x, y):
    """White, for the game to tint: a gridded floor, a rim of radius 320 and a dial."""
    radius = hypot(x, y)
    rim = radius - 320

    def nearest(value, step):
        return abs((value + step / 2) % step - step / 2)

    def dial(marks, length):
        across = nearest(atan2(y, x), 2 * pi / marks) * radius
        return cover(across - 0.7) * cover(abs(rim - 10 - length / 2) - length / 2)

    grid = cover(min(nearest(x - 0.5, 40), nearest(y - 0.5, 40)) - 0.5)
    floor = 0.035 + 0.07 * (radius / 320) ** 4 + grid * (0.03 + 0.07 * radius / 320)
    return [
        (WHITE, cover(rim) * floor),
        (WHITE, 0.4 * halo(abs(rim), 58)),
        (WHITE, max(0.35 * dial(120, 5), 0.8 * dial(12, 12))),
        (WHITE, cover(abs(rim) - 2)),
    ]


DART = [(10, 0), (-7, 6.5), (-3, 0)]
NEEDLE = [(13, 0), (-6, 4), (-9, 0)]
WEDGE = [(21, 0), (-5, 15), (-15, 15), (-7, 0)]
SWIFT = [(10, 0), (2, 5.5), (-12, 10), (-5, 3), (-8, 0)]

SPRITES = {
    "player": (64, 64, player),
    "arrow": (80, 36, arrow((255, 170, 50), DART, tail=38, girth=1.6, reach=12)),
    "arrow_fast": (152, 32, arrow((150, 255, 90), NEEDLE, tail=74, girth=1.4, reach=12)),
    "arrow_large": (128, 72, arrow((255, 60, 90), WEDGE, tail=62, girth=4, reach=20)),
    "arrow_homing": (80, 48, arrow((225, 100, 255), SWIFT, tail=34, girth=1.6, reach=14)),
    "glow": (64, 64, glow),
    "spark": (28, 12, spark),
    "beam": (128, 32, beam),
    "ring": (256, 256, ring),
    "arena": (760, 760, arena),
}


def flatten(layers):
    """Clear pixels keep the back layer's colour, so that filtering leaves no dark fringe."""
    color, alpha = layers[0]
    for top, opacity in layers[1:]:
        alpha += opacity * (1 - alpha)
        if opacity > 0:
            color = [old + (new - old) * opacity / alpha for old, new in zip(color, top)]
    return bytes(round(channel) for channel in (*color, 255 * alpha))


def png(width, height, shader):
    def row(y):
        return b"".join(flatten(shader(x + 0.5 - width / 2, y)) for x in range(width))

    def chunk(kind, data):
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + row(y + 0.5 - height / 2) for y in range(height))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b"")
    )


if __name__ == "__main__":
    for name, sprite in SPRITES.items():
        Path(__file__).with_name(f"{name}.png").write_bytes(png(*sprite))
