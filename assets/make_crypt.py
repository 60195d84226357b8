#!/usr/bin/env python3
"""Draws Crypt's art, and lays out its levels for Tiled: python3 assets/make_crypt.py

Running it again replaces any edits made in Tiled.
"""

import random
from pathlib import Path

from make_sprites import png

GAME = Path(__file__).resolve().parents[1] / "scripts" / "crypt"
SIDE = 16
INKS = {
    "#": 0x0E0B16, "1": 0x1B1828, "2": 0x27233A, "3": 0x2F2B46, "4": 0x3B3757, "5": 0x4E4B70,
    "6": 0x6B6A92, "7": 0x9496B8, "w": 0xF0F0FF, "b": 0x3C6FE0, "B": 0x2A3F9E, "c": 0x7FE8FF,
    "f": 0xF6C39A, "y": 0xFFE27A, "o": 0xFF9A3C, "r": 0xE83E58, "R": 0x8E2344, "t": 0x7C4E36,
    "g": 0x8FD476, "G": 0x4C9259, "m": 0x2C5046, "i": 0xD8D0B4, "v": 0xC66BFF, "V": 0x6C3AA6,
}

WIZARD = """
    .......##.......  ......#bb#......  ......#bbB#.....  .....#bbbB#..#..  ....#yyyyyo##c#.
    ..##bbbbbbBB#w#.  .#bbbBBBBBBB#t#.  ..###f#ff#f##t..  ....#wffffw#.t..  ...#bwwwwwwbff#.
    ..#fbbwwwwBB#t..  ...#bbbwwBBB#t..  ...#bbbbbBBB#t..
""".split()
GHOUL = """
    ................  ................  ................  .....######.....  ....#gggggg#....
    ....#ggggggg#...  ....#Gg#rg#r#...  ....#Ggggggg#...  .....#G#i#i#....  ....#mGGGGG####.
    ...#Gmmgggmggg#.  ...#g#mmmmm###..  ....##mmmm#.....
""".split()
BRUTE = """
    ............  ............  ...#........  ..#i#.......  ..#i#...####  ..#ii###rrrr
    ...#iiRrrrrr  ....##Rr##rr  ...###Rr#yrr  ..#rrr#Rrrrr  .#rrrr#Rr#i#  #rrrrRR#Ri##
    #rrrR#rr#RRR  #rrR#Rrrr###  #rrR#Rrrrrrr  #RrR#RRrrrrr  #rrr##RRrrrr  #iri##tttttt
    .###.#tttyyy  .....#RRtttt
""".split()
TOMB = """
    .....###  ...##777  ..#77666  ..#7666v  .#76666v  .#766vvv  .#76666v  .#76666v  .#76666v
    .#766666  .#666556  .#655555  #7777777  #6555555  #5444444  .#######
""".split()
HEART = ".##.##.  #rr#rr#  #wrrrR#  #rrrrR#  .#rrR#.  ..#R#..  ...#...".split()
STARS = ["...c...  ...c...  ..cwc..  ccwwwcc  ..cwc..  ...c...  ...c...",
         ".......  .c...c.  ..cwc..  ..www..  ..cwc..  .c...c.  ......."]
FLAMES = ["..o...  ..oo..  .oyo..  .oyyo.  .owyo.", "...o..  ..oo..  ..oyo.  .oyyo.  .oywo.",
          "......  ...o..  .ooyo.  .oyyo.  .owwo."]
BRACKET = ".####.  #tttt#  .#tt#.  ..##..".split()
BONES = "..777.....  .77777....  .72727..6.  ..777..6..  ..7.7.6...  .....66...".split()
CRACK = """
    .......#......  .......#......  ......#o#.....  ..#...#..#....  ...###....#.#.  .....#o#...#..
    ....#...#.....  ....#...#o#...  ...#.....#.#..  .........#....
""".split()
PILLAR = (["..##########..", ".#7777777766#.", ".#6666666655#.", "..##########.."]
          + ["..#67666554#.."] * 17
          + [".##67666554##.", "#776666665555#", "#666655555444#", ".############."])

# A wall is #, and % is one that breaks. T is a torch, I a pillar, and , some bones.
LEVELS = {"hall": ("The Hall", """
    ####################################
    #####T####T#########T######T########
    ##............#####...............##
    ##..,.........#####...I.......I...##
    ##.....I..I.......................##
    ##.........................X....,.##
    ##....@.......#####...............##
    ##............#####...I.......I...##
    ##.....I..I...%%%%%...............##
    ##,...........#####.......,.......##
    ######..##############%%######..####
    ######..#####T########%%######..####
    ######..###.....######%%######..####
    ###T##..###..+..%%....,...#T##..#T##
    ##........#.....##................##
    ##..,.....####%###..####....####..##
    ##........####%###..####....####..##
    ##..X...........................X.##
    ##..................####....####..##
    ##.......,########..####..>.####..##
    ##........########....,...........##
    ####################################
"""), "vault": ("The Vault", """
    ########################################
    ####T#####T########T#######T#######T####
    ##.....####.....,......####...........##
    ##..X..####..I.......I.####..,....Y...##
    ##.....................%%%%...........##
    ##.,...####..I.......I.####...I...I...##
    ##.....####............####...........##
    ####.##########..##############..#######
    ####.#####T####..###T#####T####..#######
    ###...............................######
    ###..####%%####..,....####%%####..###T##
    ###..##......##..I..I.##......##..%%..##
    ###..##..+...%%.......%%..X...##..##+.##
    ###..##,.....##...@...##.....,##..######
    ###..##########..I..I.#####.####..######
    ###..#####T####.......###T#.####..######
    ###...........,...................######
    ######..###########..##########.########
    ###T##..##T#####T##..##T#####T#.###T####
    ##...........##..........##...........##
    ##..Y....I...%%....>.....%%...,...X...##
    ##.....,.....##..........##...........##
    ########################################
""")}
# Tiles by number, as Tiled counts them in a map.
FLOOR, BONE, SHADE, PILLAR_TOP, PILLAR_FOOT, FACE, TORCH, CRACKED_FACE, CRACKED_TOP, TOP = (
    1, 5, 6, 7, 8, 9, 10, 13, 14, 17)
THINGS = {"@": "hero", "X": "tomb", "Y": "tomb", "+": "heart", ">": "stairs", "T": "torch"}


def mirrored(rows):
    return [row + row[::-1] for row in rows]


def beside(pictures):
    return ["".join(rows) for rows in zip(*pictures)]


def blank(ink=".", side=SIDE):
    return [ink * side] * side


def over(rows, top, x=0, y=0):
    cells = [list(row) for row in rows]
    for j, row in enumerate(top, y):
        for i, ink in enumerate(row, x):
            if ink != "." and 0 <= j < len(cells):
                cells[j][i] = ink
    return ["".join(row) for row in cells]


def write(name, rows):
    def shader(x, y):
        ink = rows[int(y + len(rows) / 2)][int(x + len(rows[0]) / 2)]
        color = INKS.get(ink, INKS["#"])
        alpha = 0.4 if ink == "-" else float(ink in INKS)
        return [((color >> 16, color >> 8 & 255, color & 255), alpha)]

    (GAME / "art" / name).write_bytes(png(len(rows[0]), len(rows), shader))


def walking(body, leg, left, right, side=SIDE):
    """Four steps, in which the body bobs and each foot lifts in turn."""
    steps = []
    for bob, lifted in ((0, None), (-1, left), (0, None), (-1, right)):
        cell = over(blank(side=side), ["-" * (right - left + len(leg[0]) + 2)] * 2, left - 1,
                    side - 2)
        for x in (left, right):
            cell = over(cell, leg, x, side - len(leg) - 1 - (x == lifted))
        steps.append(over(cell, body, 0, bob + 1))
    return beside(steps)


def speckled(rows, inks, count, dice):
    for _ in range(count):
        rows = over(rows, [dice.choice(inks)], dice.randrange(1, 14), dice.randrange(1, 14))
    return rows


def draw_tiles():
    dice = random.Random(1)
    slab = ["4" * 14 + "32"] + ["4" + "3" * 14 + "2"] * 14 + ["2" * 16]
    small = [row * 2 for row in ["44444432"] + ["33333332"] * 6 + ["2" * 8]] * 2
    floors = [speckled(slab, ["2", "4", "22"], 4, dice), speckled(small, ["2"], 3, dice),
              over(slab, ["..2..", "..2..", ".2.2.", "2...2", "....2"], 6, 4),
              speckled(speckled(slab, ["m", "mm"], 9, dice), ["G"], 2, dice)]
    course = ["66666651" * 2, "55555541" * 2, "55454441" * 2, "1" * 16]
    shifted = [row[4:] + row[:4] for row in course]
    face = ["7" * 16, "6" * 16, "1" * 16] + course + shifted + course + ["#" * 16]
    torches = [over(over(face, BRACKET, 5, 9), flame.split(), 5, 4) for flame in FLAMES]
    stone = ["17777661", "76666655", "76666655", "76666555", "66655554", "65555544", "15544441",
             "1" * 8]
    rubble = [row * 2 for row in stone] + [(row * 3)[4:20] for row in stone]
    pillar = over(blank() * 2, PILLAR, 1, 6)
    first = floors + [over(blank(), BONES, 3, 5), over(blank(), ["-" * 16] * 4),
                      pillar[:SIDE], pillar[SIDE:]]
    second = [face, *torches, over(face, CRACK, 1, 3), over(rubble, CRACK, 1, 3), blank(), blank()]
    tops = []
    for rims in range(16):  # one bit each for a rim above, below, left and right
        top = speckled(blank("1"), ["2"], 3, dice)
        for bit, (rim, x, y) in enumerate(((["5" * 16, "4" * 16], 0, 0), (["4" * 16], 0, 15),
                                           (["54"] * 16, 0, 0), (["45"] * 16, 14, 0))):
            top = over(top, rim, x, y) if rims >> bit & 1 else top
        tops.append(top)
    write("tiles.png", beside(first) + beside(second) + beside(tops[:8]) + beside(tops[8:]))


def draw_sprites():
    write("hero.png", walking(WIZARD, ["#t#", "###"], 5, 9))
    in_orange = [row.translate(str.maketrans("bByo", "oRwi")) for row in WIZARD]
    write("second_hero.png", walking(in_orange, ["#t#", "###"], 5, 9))
    write("ghoul.png", walking(GHOUL, ["#G#", "###"], 5, 8))
    write("brute.png", walking(mirrored(BRUTE), ["#RR#", "#RR#", "#ii#"], 6, 14, 24))
    tomb = mirrored(TOMB)
    write("tomb.png", beside([tomb, [row.replace("v", "V") for row in tomb]]))
    write("star.png", beside([star.split() for star in STARS]))
    write("heart.png", beside([HEART, [row.translate(str.maketrans("rwR", "332"))
                                       for row in HEART]]))
    frame = ["6" * 16] + ["5" + "#" * 14 + "5"] * 14 + ["5" * 16]
    steps = over(frame, [ink * 12 for ink in "77665544332"], 2, 2)
    write("stairs.png", beside([over(frame, ["t.." * 4 + "t"] * 14, 2, 1), steps]))


def write_tileset():
    frames = "".join(f'   <frame tileid="{TORCH - 1 + i}" duration="120"/>\n' for i in range(3))
    (GAME / "levels" / "crypt.tsx").write_text(f"""\
<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="crypt" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="../art/tiles.png" width="128" height="64"/>
 <tile id="{PILLAR_FOOT - 1}">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="{TORCH - 1}">
  <animation>
{frames}  </animation>
 </tile>
 <tile id="{CRACKED_FACE - 1}" type="cracked"/>
 <tile id="{CRACKED_TOP - 1}" type="cracked"/>
</tileset>
""")


def write_level(name, title, text):
    rows, dice = text.split(), random.Random(name)
    width, height = len(rows[0]), len(rows)

    def at(x, y):
        return rows[y][x] if 0 <= x < width and 0 <= y < height else "#"

    def is_top(x, y):
        return at(x, y) in "#T" and at(x, y + 1) in "#T%"

    def wall(x, y):
        if is_top(x, y):
            sides = ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y))
            return TOP + sum(1 << bit for bit, side in enumerate(sides) if not is_top(*side))
        cracked = CRACKED_TOP if at(x, y + 1) in "#T%" else CRACKED_FACE
        return {"#": FACE, "T": TORCH, "%": cracked, "I": PILLAR_FOOT}.get(at(x, y), 0)

    layers = {
        "Floor": lambda x, y: (
            0 if at(x, y) in "#T" else FLOOR + dice.choice([0] * 6 + [1, 1, 2, 3])),
        "Litter": lambda x, y: BONE if at(x, y) == "," else SHADE * (
            at(x, y - 1) in "#T" and at(x, y) not in "#T"),
        "Walls": wall,
        "Roof": lambda x, y: PILLAR_TOP * (at(x, y + 1) == "I"),
    }
    things = [(ink, x, y) for y, row in enumerate(rows) for x, ink in enumerate(row)
              if ink in THINGS]
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}"'
             f' height="{height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="6"'
             f' nextobjectid="{len(things) + 1}">',
             f' <properties>\n  <property name="title" value="{title}"/>\n </properties>',
             ' <tileset firstgid="1" source="crypt.tsx"/>']
    for number, (layer, tile) in enumerate(layers.items(), 1):
        cells = ",\n".join(",".join(str(tile(x, y)) for x in range(width)) for y in range(height))
        lines.append(f' <layer id="{number}" name="{layer}" width="{width}" height="{height}">\n'
                     f'  <data encoding="csv">\n{cells}\n</data>\n </layer>')
    lines.append(' <objectgroup id="5" name="Things">')
    for number, (ink, x, y) in enumerate(things, 1):
        raises = '   <properties>\n    <property name="raises" value="brute"/>\n   </properties>\n'
        lines.append(f'  <object id="{number}" type="{THINGS[ink]}" x="{x * SIDE + 8}"'
                     f' y="{y * SIDE + 8}">\n{raises * (ink == "Y")}   <point/>\n  </object>')
    lines.append(" </objectgroup>\n</map>\n")
    (GAME / "levels" / f"{name}.tmx").write_text("\n".join(lines))


if __name__ == "__main__":
    draw_tiles()
    draw_sprites()
    write_tileset()
    for level_name, level in LEVELS.items():
        write_level(level_name, *level)
