#!/usr/bin/env python3
"""Draws Quiver's icon for Windows: python3 assets/make_icon.py

Each size is an uncompressed bitmap, so that `quiver pack` can put a game's icon in its place.
"""

import struct
from math import hypot, sqrt
from pathlib import Path

from make_sprites import WHITE, cover, flatten, halo, polygon

SIDES = (16, 32, 48, 256)
NIGHT, CYAN = (12, 16, 36), (70, 235, 255)
DART = [(0.82, 0), (-0.5, 0.52), (-0.22, 0), (-0.5, -0.52)]


def shade(x, y, half):
    """A dart that flies to the upper right, on a rounded tile. x and y run from -1 to 1."""
    tile = cover((hypot(max(abs(x) - 0.64, 0), max(abs(y) - 0.64, 0)) - 0.36) * half)
    dart = polygon((x + y) / sqrt(2), (y - x) / sqrt(2), DART)
    return [(NIGHT, tile), (CYAN, 0.6 * tile * halo(dart, 0.5)), (CYAN, cover(dart * half)),
            (WHITE, 0.9 * cover((dart + 0.09) * half))]


def bitmap(side):
    half = side / 2
    pixels = (flatten(shade((x + 0.5) / half - 1, (y + 0.5) / half - 1, half))
              for y in range(side) for x in range(side))
    header = struct.pack("<IiiHH24x", 40, side, 2 * side, 1, 32)
    mask = bytes((side + 31) // 32 * 4 * side)
    return header + b"".join(rgba[2::-1] + rgba[3:] for rgba in pixels) + mask


if __name__ == "__main__":
    directory, images = struct.pack("<HHH", 0, 1, len(SIDES)), b""
    for side in SIDES:
        image, offset = bitmap(side), 6 + 16 * len(SIDES) + len(images)
        directory += struct.pack("<BBxxHHII", side % 256, side % 256, 1, 32, len(image), offset)
        images += image
    target = Path(__file__).parents[1] / "engine/player/windows/quiver.ico"
    target.write_bytes(directory + images)
