#!/usr/bin/env python3
"""Draws the art of docs/drawing.md, then takes each picture of the guides from the sample above it.

It needs Pillow and `./dev build`: python3 assets/make_guide.py
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from make_sprites import png

ROOT = Path(__file__).resolve().parents[1]
ART = ROOT / "docs" / "drawing" / "art"
INKS = {
    "#": (26, 22, 44), "w": (240, 244, 255), "s": (160, 176, 208), "r": (232, 64, 84),
    "b": (62, 110, 220), "f": (250, 200, 160), "v": (150, 96, 214), "y": (255, 214, 90),
    "g": (58, 150, 88), "G": (36, 104, 76), "t": (128, 82, 58), "n": (44, 52, 92),
}

KNIGHT = """
    ......rrr.......  .....rr##.......  .....#wwss#.....  ....#wwwsss#....  ....#w#f#f##.w..
    ....#sfffff#.w..  .....#####...w..  ....#bbyybb#.w..  ...#sbbyybbsyyy.  ...#fbbbbbb#f#..
    ....#tttytt#....  ....#bbbbbb#....
""".split()
STANDING = [".....#s##s#.....", ".....#s##s#.....", ".....######....."]
STRIDING = ["....#s#..#s#....", "...#s#....#s#...", "...###....###..."]
WINGS = [
    "vv......  vvv..#.#  .vvvv#v#  ..vvv#yv  ...v.#vv  ......##  ........  ........",
    "........  .....#.#  .....#v#  vvvvv#yv  .vvvv#vv  ..v.v.##  ........  ........",
    "........  .....#.#  .....#v#  ...vv#yv  ..vvv#vv  .vvvv.##  .vv.....  .v......",
]
TREE = """
    .....###  ...##ggg  ..#ggggg  .#gggggg  .#ggGggg  #ggggggg  #gGggggG  #Ggggggg  #GGgGggg
    .#GGGGgG  .#GGGGGG  ..##GGGG  ....###t  ......#t  ......#t  ......#t  .....#tt  .....###
""".split()
FRAME = ".###  #yyy  #y##  #y#n".split()


def mirrored(rows):
    return [row + row[::-1] for row in rows]


def beside(pictures):
    return ["".join(rows) for rows in zip(*pictures)]


def lowered(rows, by):
    """In a cell of 16 rows, where what sinks below it is lost."""
    return (["." * 16] * by + rows + ["." * 16] * 16)[:16]


def write(name, rows):
    def shader(x, y):
        ink = rows[int(y + len(rows) / 2)][int(x + len(rows[0]) / 2)]
        return [(INKS.get(ink, (0, 0, 0)), float(ink in INKS))]

    (ART / name).write_bytes(png(len(rows[0]), len(rows), shader))


def draw_art():
    stand, stride = KNIGHT + STANDING, KNIGHT + STRIDING
    write("hero.png",
          beside([lowered(stand, 1), lowered(stride, 0), lowered(stand, 1), lowered(stride, 1)])
          + beside([lowered(stand, sunk) for sunk in (3, 6, 9, 12)]))
    write("tree.png", mirrored(TREE))
    write("frame.png", mirrored(FRAME + FRAME[::-1]))
    write("bat.png", beside(mirrored(wing.split()) for wing in WINGS))
    frames = [{"filename": f"bat {i}", "frame": {"x": 16 * i, "y": 0, "w": 16, "h": 8},
               "duration": duration} for i, duration in enumerate((140, 60, 140))]
    tags = [{"name": "fly", "from": 0, "to": 2, "direction": "pingpong"}]
    sheet = {"frames": frames, "meta": {"image": "bat.png", "frameTags": tags}}
    (ART / "bat.json").write_text(json.dumps(sheet, indent=1) + "\n")


def enlarge(source, target):
    """A browser would blur small pixel art."""
    picture = Image.open(source)
    times = max(1, 720 // picture.width)
    picture.resize((picture.width * times, picture.height * times), Image.NEAREST).save(target)


def take_pictures(page, files):
    guide = (ROOT / "docs" / page).read_text(encoding="utf-8")
    sample = r'```lua\n((?:(?!```).)*)```\s+!\[[^]]*\]\(([^)]+)\)'
    for source, picture in re.findall(sample, guide, re.DOTALL):
        with tempfile.TemporaryDirectory() as folder:
            game = shutil.copytree(files, Path(folder, "game"))
            (game / "main.lua").write_text(source, encoding="utf-8")
            subprocess.run([ROOT / "build" / "quiver", "run", game, "--headless", "--seed", "1",
                            "--ticks", "75", "--screenshot", game / "shot.png"], check=True)
            enlarge(game / "shot.png", ROOT / "docs" / picture)


if __name__ == "__main__":
    draw_art()
    enlarge(ART / "hero.png", ART.parent / "sheet.png")
    take_pictures("drawing.md", ART)
    take_pictures("maps.md", ROOT / "scripts" / "crypt")
    take_pictures("scenes.md", ART)
