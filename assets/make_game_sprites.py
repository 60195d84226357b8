#!/usr/bin/env python3
"""Draws the sprites of the survivors and boss games: python3 assets/make_game_sprites.py

Shaders work as in make_sprites.py. An animated one also takes how far through its loop it is,
as an angle.
"""

from math import atan2, cos, hypot, pi, sin
from pathlib import Path

from make_sprites import WHITE, arrow, clamp, cover, halo, neon, png, polygon, segment

SCRIPTS = Path(__file__).resolve().parents[1] / "scripts"
CYAN, GREEN, AMBER = (70, 235, 255), (70, 255, 110), (255, 170, 50)
PINK, VIOLET, RED = (255, 80, 170), (175, 110, 255), (255, 60, 90)


def strip(size, frames, shader):
    """Square frames, side by side."""
    def framed(x, y):
        frame, across = divmod(x + size * frames / 2, size)
        return shader(across - size / 2, y, 2 * pi * frame / frames)

    return size * frames, size, framed


def tube(distance, color, reach=12, width=1.6):
    """A dark shape with a neon outline, which stays readable in a crowd."""
    dark = tuple(channel * (0.14 + 0.4 * halo(abs(distance), 14)) for channel in color)
    line = abs(distance) - width
    return [(color, 0.55 * halo(distance, reach)), (dark, cover(distance)), (color, cover(line)),
            (WHITE, 0.55 * cover(line + width * 0.7))]


def fold(x, y, sides):
    """Maps the plane to half of one sector, for shapes with that many mirrored sides."""
    angle = abs((atan2(y, x) + pi / sides) % (2 * pi / sides) - pi / sides)
    return hypot(x, y) * cos(angle), hypot(x, y) * sin(angle)


def star(x, y, points, outer, inner):
    x, y = fold(x, y, points)
    notch = (inner * cos(pi / points), inner * sin(pi / points))
    inside = (notch[0] - outer) * y - notch[1] * (x - outer) > 0
    return segment(x, y, (outer, 0), notch) * (-1 if inside else 1)


def eye(x, y, radius, color, beat):
    distance = hypot(x, y) - radius
    pupil = hypot(x, y) - radius * (0.4 + 0.12 * sin(beat))
    return neon(distance, color, 12) + [((20, 6, 30), cover(pupil))]


def mite(x, y, beat):
    shell = star(x, y, 3, 37 + 3 * sin(beat), 15 - 2 * sin(beat))
    return tube(shell, AMBER, 8, 2.6) + neon(hypot(x, y) - 6, AMBER, 10)


def ghost(x, y, beat):
    y += 2 * sin(beat)
    hem = y - 25 - 3.5 * sin(x * 0.36 + beat)
    body = max(hypot(x, min(y + 3, 0)) - 25, hem)
    eyes = max(hypot(abs(x) - 10, y + 4) - 6.5, (-y - 3.5 - abs(x) * 0.45) * 0.9)
    return tube(body, PINK, 13, 2) + [(PINK, 0.7 * halo(eyes, 7)), (WHITE, cover(eyes))]


def urchin(color, points, outer, inner):
    def shader(x, y, beat):
        shell = star(x, y, points, outer + 2.5 * sin(beat), inner - sin(beat))
        plate = abs(fold(x, y, points)[0] - inner * 0.66) - 0.5
        return tube(shell, color, 8, 1.3) + [(color, 0.7 * cover(plate))] + eye(
            x, y, inner * 0.36, color, beat)

    return shader


def hero(x, y, beat):
    x, y = x * cos(beat / 3) + y * sin(beat / 3), y * cos(beat / 3) - x * sin(beat / 3)
    arcs = max(abs(hypot(x, y) - 17) - 1.4, fold(x, y, 3)[1] - 11)
    return neon(hypot(x, y) - 10, CYAN, 21) + [(WHITE, clamp((8 - hypot(x, y)) / 3)),
                                               (CYAN, cover(arcs))]


def gem(x, y, beat):
    half = 2 + 3 * abs(cos(beat / 2))
    return tube(polygon(x, y, [(0, -7), (half, 0), (0, 7), (-half, 0)]), GREEN, 10, 1)


def blade(x, y):
    return neon(star(x, y, 4, 19, 6), CYAN, 12)


def floor(x, y):
    """Hexagons that tile at 512 pixels."""
    wide, tall = 128, 512 / 7
    cells = [(abs((x + dx) % wide - wide / 2), abs((y + dy) % tall - tall / 2))
             for dx, dy in ((0, 0), (wide / 2, tall / 2))]
    edge = tall / 2 - min(max(down, across * 6 / 7 + down / 2) for across, down in cells)
    return [(WHITE, max(0.8 * cover(edge - 0.8), 0.2 * halo(edge, 14)))]


def crystal(x, y):
    shards = [[(0, -34), (10, -18), (6, 22), (-6, 22), (-10, -18)],
              [(26, -8), (25, 7), (13, 24), (9, 20), (15, -1)],
              [(-24, 0), (-14, 5), (-9, 22), (-13, 25), (-23, 12)]]
    return tube(min(polygon(x, y, shard) for shard in shards), WHITE, 13, 0.9)


def sigil(x, y):
    radius = hypot(x, y)
    ticks = max(abs(radius - 142) - 4, fold(x, y, 48)[1] - 0.6)
    across, along = fold(x, y, 12)
    petals = max(abs(hypot(across - 100, along + 44) - 55.6), radius - 134)
    lines = min(abs(radius - 150), abs(radius - 134), abs(radius - 66), max(petals, 66 - radius))
    return [(WHITE, max(cover(min(lines - 0.7, ticks)), 0.25 * halo(lines, 9)))]


def ship(x, y, beat):
    flame = segment(x, y, (0, 13), (0, 23 + 4 * sin(beat))) - 2.5 * clamp((30 - y) / 14)
    hull = polygon(x, y, [(0, -22), (6, -6), (17, 9), (17, 16), (6, 10), (-6, 10), (-17, 16),
                          (-17, 9), (-6, -6)])
    return neon(flame, CYAN, 6) + tube(hull, CYAN, 10, 1.1) + [(WHITE, cover(hypot(x, y) - 3.5))]


def core(x, y, beat):
    shell = star(x, y, 6, 44, 33)
    return tube(shell, WHITE, 18) + eye(x, y, 19 + sin(beat), WHITE, beat)


def crown(x, y):
    across, along = fold(x, y, 8)
    spike = polygon(across, along, [(54, 0), (66, -9), (96, 0), (66, 9)])
    return tube(min(spike, max(abs(hypot(x, y) - 58) - 1, 13 - along)), WHITE, 13, 1.2)


def pellet(x, y):
    distance = hypot(x, y) - 2
    return [(WHITE, max(cover(distance), 0.35 * halo(distance, 6)))]


def ball(color):
    return lambda x, y: [(color, 0.7 * halo(hypot(x, y) - 6, 10)), (color, cover(hypot(x, y) - 7)),
                         (WHITE, clamp((5.2 - hypot(x, y)) / 1.5))]


def beam(x, y):
    """Four frames, one above another, of two strands that wind along a core."""
    frame, y = divmod(y + 64, 32)
    y, ends = y - 16, clamp((255 - abs(x)) / 10)
    strand = abs(abs(y) - 7 * abs(sin(x * pi / 16 - frame * pi / 4))) - 0.2
    return [(RED, ends * max(0.8 * halo(abs(y), 17), cover(abs(y) - 3.2))),
            (AMBER, ends * 0.8 * cover(strand)), (WHITE, ends * cover(abs(y) - 1.5))]


def serpent(x, y):
    girth = 8 * clamp(1 - (abs(x) / 127) ** 5) ** 0.5 * (0.8 + 0.2 * x / 127)
    distance, ends = abs(y) - girth, clamp((127 - abs(x)) / 4)
    scales = clamp(1.2 * sin((x + abs(y) * 1.5) * pi / 9)) * clamp(-distance - 1)
    return [(VIOLET, ends * 0.8 * halo(distance, 9)), (VIOLET, ends * cover(distance)),
            (CYAN, ends * scales), (WHITE, ends * cover(abs(y) - girth * 0.3))]


BOLT = arrow(CYAN, [(9, 0), (2, 3), (-7, 0)], tail=30, girth=1.6, reach=9)

SPRITES = {
    "survivors": {
        "hero": strip(64, 12, hero),
        "mite": strip(96, 8, mite),
        "ghost": strip(96, 8, ghost),
        "brute": strip(96, 8, urchin(VIOLET, 7, 37, 26)),
        "titan": strip(192, 8, urchin(RED, 11, 80, 58)),
        "gem": strip(36, 8, gem),
        "bolt": (64, 24, BOLT),
        "blade": (64, 64, blade),
        "floor": (512, 512, floor),
        "crystal": (96, 96, crystal),
        "sigil": (320, 320, sigil),
    },
    "boss": {
        "ship": strip(72, 4, ship),
        "bolt": (64, 24, BOLT),
        "core": strip(128, 8, core),
        "crown": (224, 224, crown),
        "sigil": (320, 320, sigil),
        "pellet": (16, 16, pellet),
        "ball": (32, 32, ball(PINK)),
        "needle": (48, 28, arrow(AMBER, [(11, 0), (-3, 4.5), (-9, 0)], 22, girth=1.2, reach=9)),
        "beam": (512, 128, beam),
        "serpent": (256, 32, serpent),
    },
}

if __name__ == "__main__":
    for game, sprites in SPRITES.items():
        for name, sprite in sprites.items():
            (SCRIPTS / game / "sprites" / f"{name}.png").write_bytes(png(*sprite))
