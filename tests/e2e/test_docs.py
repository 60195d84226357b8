"""Every Lua sample in the manual is a game that runs, and the manual's links lead somewhere."""

import re

from harness import ROOT, PlayerTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SAMPLE = re.compile(r"^ *```lua\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^):#]*)(?:#([^)]*))?\)")
MODULES = {"chunks.lua": (ROOT / "scripts" / "survivors" / "chunks.lua").read_bytes()}
MODULES |= {path.name: path.read_bytes() for path in (ROOT / "docs" / "drawing" / "art").iterdir()}
CRYPT = ROOT / "scripts" / "crypt"
MODULES |= {str(path.relative_to(CRYPT)): path.read_bytes() for path in CRYPT.glob("*/*")}
STARTER = (ROOT / "engine" / "player" / "starter" / "main.lua").read_text()
TICKS = 30 * 60  # past the last timer and level of any sample


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class DocsTest(PlayerTest):
    def run_sample(self, source):
        if 'require("quiver.test")' in source:  # it is a test of the game of `quiver new`
            return self.quiver("test", self.game(STARTER, {"tests/sample.lua": source.encode()}))
        return self.quiver("run", self.game(source, MODULES), "--headless", "--ticks", TICKS,
                           "--seed", 1)

    def test_every_lua_sample_runs(self):
        count = 0
        for page in PAGES:
            text = page.read_text(encoding="utf-8")
            for sample in SAMPLE.finditer(text):
                count += 1
                line = text.count("\n", 0, sample.start()) + 1
                with self.subTest(f"{page.name}:{line}"):
                    self.assertEqual(self.run_sample(sample[1]).stderr, "")
        self.assertGreater(count, 5)

    def test_every_link_has_a_target(self):
        for page in PAGES:
            for path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
