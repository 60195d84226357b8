#!/usr/bin/env python3
"""Draws pixel.ttf, the stock pixel font. Needs fontTools (Debian: python3-fonttools)."""

import unicodedata
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

PIXEL, EM, ASCENT, CAP_HEIGHT = 64, 12, 10, 7

# A line of characters, and then their rows from the top of a capital down, side by side.
SHEETS = """
A B C D E F G H I J K L M
.###. ####. .###. ####. #### #### .###. #...# ### ..## #...# #... #...#
#...# #...# #...# #...# #... #... #...# #...# .#. ...# #..#. #... ##.##
#...# #...# #.... #...# #... #... #.... #...# .#. ...# #.#.. #... #.#.#
##### ####. #.... #...# ###. ###. #.### ##### .#. ...# ##... #... #.#.#
#...# #...# #.... #...# #... #... #...# #...# .#. ...# #.#.. #... #...#
#...# #...# #...# #...# #... #... #...# #...# .#. #..# #..#. #... #...#
#...# ####. .###. ####. #### #... .###. #...# ### .##. #...# #### #...#

N O P Q R S T U V W X Y Z
#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. #...# ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. .#.#. ..#..
#..## #...# #.... #.#.# #..#. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#...
#..## #...# #.... #..#. #...# ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####

a b c d e f g h i j k l m ı
.... #... .... ...# .... .## .... #... # ..# #... #. ..... ...
.... #... .... ...# .... #.. .... #... . ... #... #. ..... ...
.##. ###. .### .### .##. ### .### ###. # ..# #..# #. ####. .#.
...# #..# #... #..# #..# #.. #..# #..# # ..# #.#. #. #.#.# .#.
.### #..# #... #..# #### #.. #..# #..# # ..# ##.. #. #.#.# .#.
#..# #..# #... #..# #... #.. #..# #..# # ..# #.#. #. #.#.# .#.
.### ###. .### .### .### #.. .### #..# # ..# #..# .# #.#.# .#.
.... .... .... .... .... ... ...# .... . ..# .... .. ..... ...
.... .... .... .... .... ... .##. .... . ##. .... .. ..... ...

n o p q r s t u v w x y z ß
.... .... .... .... ... .... ... .... ..... ..... ..... .... .... .##.
.... .... .... .... ... .... #.. .... ..... ..... ..... .... .... #..#
###. .##. ###. .### #.# .### ### #..# #...# #...# #...# #..# #### #..#
#..# #..# #..# #..# ##. #... #.. #..# #...# #...# .#.#. #..# ...# #.#.
#..# #..# #..# #..# #.. .##. #.. #..# .#.#. #.#.# ..#.. #..# .##. #..#
#..# #..# #..# #..# #.. ...# #.. #..# .#.#. #.#.# .#.#. #..# #... #..#
#..# .##. ###. .### #.. ###. .## .### ..#.. .#.#. #...# .### #### #.#.
.... .... #... ...# ... .... ... .... ..... ..... ..... ...# .... ....
.... .... #... ...# ... .... ... .... ..... ..... ..... .##. .... ....

0 1 2 3 4 5 6 7 8 9 Æ æ Ø ø Ł ł
.##. ..#. .##. ###. #..# #### .##. #### .##. .##. .#### ..... .###. ..... .#... .#.
#..# .##. #..# ...# #..# #... #... ...# #..# #..# #.#.. ..... #..## ..... .#... .#.
#..# ..#. ...# ...# #..# ###. ###. ...# #..# #..# #.#.. ##.#. #..## .###. .#.#. .##
#..# ..#. ..#. .##. #### ...# #..# ..#. .##. .### ##### ..#.# #.#.# #..## .##.. ##.
#..# ..#. .#.. ...# ...# ...# #..# .#.. #..# ...# #.#.. .#### ##..# #.#.# ##... .#.
#..# ..#. #... ...# ...# #..# #..# .#.. #..# ...# #.#.. #.#.. ##..# ##..# .#... .#.
.##. .### #### ###. ...# .##. .##. .#.. .##. .##. #.### .#.## .###. .###. .#### .#.

! " # $ % & ' ( ) * + , - . / : ; < = > ? @
# #.# ..... ..#.. ##..# .##.. # .# #. ... ..... .. ... . ..# . .. ... .... ... .##. .###.
# #.# .#.#. .#### ##..# #..#. # #. .# #.# ..#.. .. ... . ..# . .. ..# .... #.. #..# #...#
# ... ##### #.#.. ...#. #.#.. . #. .# .#. ..#.. .. ... . .#. # .# .#. #### .#. ...# #.###
# ... .#.#. .###. ..#.. .#... . #. .# #.# ##### .. ### . .#. . .. #.. .... ..# ..#. #.#.#
# ... ##### ..#.# .#... #.#.# . #. .# ... ..#.. .. ... . .#. . .. .#. #### .#. .#.. #.###
. ... .#.#. ####. #..## #..#. . #. .# ... ..#.. .. ... . #.. . .. ..# .... #.. .... #....
# ... ..... ..#.. #..## .##.# . .# #. ... ..... .# ... # #.. # .# ... .... ... .#.. .###.
. ... ..... ..... ..... ..... . .. .. ... ..... #. ... . ... . #. ... .... ... .... .....

[ \\ ] ^ _ ` { | } ~ ¡ ¿ × ° …
## #.. ## .#. .... #. .## # ##. ..... . .... ... .#. .....
#. #.. .# #.# .... .# .#. # .#. ..... . .... ... #.# .....
#. .#. .# ... .... .. .#. # .#. .#... # ..#. #.# .#. .....
#. .#. .# ... .... .. #.. # ..# #.#.# . .... .#. ... .....
#. .#. .# ... .... .. .#. # .#. ...#. # ..#. #.# ... .....
#. ..# .# ... .... .. .#. # .#. ..... # .#.. ... ... .....
## ..# ## ... .... .. .## # ##. ..... # #... ... ... #.#.#
.. ... .. ... #### .. ... # ... ..... # #..# ... ... .....
.. ... .. ... .... .. ... . ... ..... # .##. ... ... .....
"""

# Marks by the name that Unicode gives them. The last two hang below.
MARKS = {
    "GRAVE ACCENT": "#.. .#.", "ACUTE ACCENT": "..# .#.", "CIRCUMFLEX ACCENT": ".#. #.#",
    "TILDE": ".#.# #.#.", "DIAERESIS": "... #.#", "RING ABOVE": "### #.#", "CARON": "#.# .#.",
    "MACRON": "... ###", "BREVE": "#..# .##.", "DOT ABOVE": "... .#.",
    "DOUBLE ACUTE ACCENT": "#.# #.#", "CEDILLA": ".#. ##.", "OGONEK": ".#. .##",
}


def dots_of(rows, left, top):
    return {(left + x, top - 1 - y) for y, row in enumerate(rows)
            for x, dot in enumerate(row) if dot == "#"}


def drawn_letters():
    """Maps each character to its width and its dots, with y up from the baseline."""
    letters = {" ": (2, set())}
    for sheet in SHEETS.strip().split("\n\n"):
        for character, *rows in zip(*map(str.split, sheet.splitlines()), strict=True):
            letters[character] = len(rows[0]), dots_of(rows, 0, CAP_HEIGHT)
    return letters


def accented_letters(letters):
    for character in map(chr, range(0xC0, 0x180)):
        base, *marks = unicodedata.normalize("NFD", character)
        name = unicodedata.name(marks[0]).removeprefix("COMBINING ") if marks else ""
        if name not in MARKS or base not in letters:
            continue
        hangs, rows = name in ("CEDILLA", "OGONEK"), MARKS[name].split()
        width, dots = letters["ı" if base == "i" and not hangs else base]
        top = 0 if hangs else max(y for _, y in dots) + 4
        yield character, (width, dots | dots_of(rows, (width - len(rows[0]) + 1) // 2, top))


def outline(dots):
    """A rectangle for each run of dots in a row."""
    pen = TTGlyphPen(None)
    for x, y in sorted(dots):
        if (x - 1, y) in dots:
            continue
        end = next(end for end in range(x, x + 9) if (end, y) not in dots)
        pen.moveTo((x * PIXEL, y * PIXEL))
        for corner in ((x, y + 1), (end, y + 1), (end, y)):
            pen.lineTo((corner[0] * PIXEL, corner[1] * PIXEL))
        pen.closePath()
    return pen.glyph()


def main():
    letters = drawn_letters()
    letters |= dict(accented_letters(letters)) | {"’": letters["'"]}
    names = {ord(character): f"u{ord(character):04X}" for character in sorted(letters)}
    glyphs = {".notdef": letters[" "]} | {name: letters[chr(code)] for code, name in names.items()}
    font = FontBuilder(EM * PIXEL, isTTF=True)
    font.updateHead(created=0x7C25B080, modified=0x7C25B080)  # so that each run gives the same file
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf({name: outline(dots) for name, (_, dots) in glyphs.items()})
    font.setupHorizontalMetrics({
        name: ((width + 1) * PIXEL, min((x for x, _ in dots), default=0) * PIXEL)
        for name, (width, dots) in glyphs.items()})
    font.setupHorizontalHeader(ascent=ASCENT * PIXEL, descent=(ASCENT - EM) * PIXEL)
    font.setupNameTable({"familyName": "Quiver Pixel", "styleName": "Regular"})
    font.setupPost(keepGlyphNames=False)
    font.save(Path(__file__).with_name("pixel.ttf"))


if __name__ == "__main__":
    main()
