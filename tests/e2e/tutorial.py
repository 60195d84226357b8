"""The code blocks of docs/tutorial.md, for a test to follow in order."""

import re

from editing import edit
from harness import ROOT

PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def commands(block):
    """The arguments of each `quiver` command."""
    return [line.split()[1:] for line in block.splitlines()]


def apply(diff, game):
    """Changes the one place in the game's scripts that the diff describes."""
    old, new = ("".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in marks)
                for marks in (" -", " +"))
    (path,) = (path for path in game.rglob("*.lua") for _ in range(path.read_text().count(old)))
    edit(path, old, new)
