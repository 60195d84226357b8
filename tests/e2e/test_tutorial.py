"""Follows docs/tutorial.md block by block, headless."""

import json
import re
import shutil
import subprocess

from harness import PATIENCE, QUIVER, ROOT, PlayerTest, invocation

PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)

# Stands in for the reader's eyes.
OBSERVER = """
local seen = {}
function game.on_late_update()
  for o in pool.each("hazard") do
    local sight = ("%s at %.0f"):format(o.type, o.speed)
    if not seen[sight] then print(sight) end
    seen[sight] = true
  end
end
"""


def side(diff, marks):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in marks)


class TutorialTest(PlayerTest):
    def read_until(self, stream, text):
        self.assertTrue(any(text in line for line in iter(stream.readline, "")), text)

    def test_the_steps_lead_to_a_packed_game_with_snakes(self):
        blocks = iter(BLOCKS)
        main = self.folder / "snakes" / "main.lua"

        def take(kind):
            found, text = next(blocks)
            self.assertEqual(found, kind)
            return text

        def commands():
            lines = take("sh").splitlines()
            return [[QUIVER if word == "quiver" else word for word in line.split()]
                    for line in lines]

        def execute(*command):
            how = invocation(command, self.folder, {}) | {"args": command}
            return subprocess.run(**how, check=True, timeout=PATIENCE).stdout

        def edit():
            diff, text = take("diff"), main.read_text()
            self.assertEqual(text.count(side(diff, " -")), 1, diff)
            main.write_text(text.replace(side(diff, " -"), side(diff, " +")))

        new, run = commands()
        execute(*new)
        main.write_text(main.read_text() + OBSERVER)
        game = self.start(*run[1:], "--headless", "--watch")
        self.read_until(game.stdout, "arrow at 180")
        edit()
        self.read_until(game.stdout, "arrow at 120")
        edit()
        self.read_until(game.stderr, take("text").strip())
        edit()
        edit()
        self.read_until(game.stdout, "snake at 160")
        game.terminate()

        packs, plays = zip(commands(), commands())
        for pack in packs:
            execute(*pack)
        shutil.rmtree(main.parent)
        for play in plays:
            output = execute(*play, "--headless", "--seed", "1", "--ticks", "600", "--stats", "-")
            self.assertGreater(json.loads(output.splitlines()[-1])["pools"]["snake"]["peak"], 0)
        self.assertEqual(list(blocks), [])
