"""`quiver new`."""

import json
import shutil
import subprocess
import unittest

from harness import PATIENCE, ROOT, PlayerTest

LANGUAGE_SERVER = (shutil.which("lua-language-server")
                   or shutil.which("lua-language-server", path=ROOT / "build" / "luals" / "bin"))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


class NewTest(PlayerTest):
    def test_the_game_plays_ends_and_saves_under_its_own_id(self):
        self.quiver("new", "games/Star Rain/")
        result = self.quiver("run", "games/Star Rain", "--headless", "--seed", 1, "--ticks", 3600,
                             "--stats", "stats.json")
        self.assertEqual(result.stderr, "")
        self.assertGreater(self.read_stats()["pools"]["spark"]["peak"], 0)
        self.assertEqual(len(list(self.folder.glob("data/**/star-rain/record*"))), 1)

    def test_a_copy_of_a_bundled_game_is_whole_and_has_its_own_id(self):
        for name in ("dodge", "survivors", "boss", "crypt"):
            with self.subTest(name):
                self.quiver("new", f"My {name}", "--from", name)
                copy, own = contents(self.folder / f"My {name}"), contents(ROOT / "scripts" / name)
                self.assertEqual([str(path) for path in own if own[path] != copy.get(path)],
                                 ["main.lua"])
                self.assertIn(f'title = "My {name}", id = "my-{name}",'.encode(),
                              (self.folder / f"My {name}" / "main.lua").read_bytes())
                self.quiver("run", f"My {name}", "--headless", "--ticks", 2)
        self.assertIn("survivors", self.quiver("new", "x", "--from", "dodg", status=2).stderr)

    def test_any_folder_name_gives_a_working_game(self):
        for name in ('a"b\\c', "화살" * 20, "...", ".", "x" * 200, "%s"):
            with self.subTest(name):
                self.quiver("new", name)
                self.quiver("run", name, "--headless", "--no-draw", "--ticks", 1)
                (self.folder / name / "main.lua").read_text(encoding="utf-8")

    def test_the_editor_is_pointed_at_every_definition(self):
        self.quiver("new", "game")
        game = self.folder / "game"
        (library,) = json.loads((game / ".luarc.json").read_text())["workspace.library"]
        self.assertEqual(contents(game / library), contents(ROOT / "engine" / "script" / "types"))

    @unittest.skipUnless(LANGUAGE_SERVER, "needs lua-language-server, which ./dev lint fetches")
    def test_the_language_server_finds_only_planted_mistakes(self):
        def check():
            command = [LANGUAGE_SERVER, "--check=game", "--checklevel=Hint",
                       "--check_format=pretty", f"--logpath={self.folder}/log",
                       f"--metapath={self.folder}/meta"]
            return subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, text=True,
                                  timeout=PATIENCE).stdout

        self.quiver("new", "game")
        self.assertIn("no problems found", check())
        with open(self.folder / "game" / "main.lua", "a") as main:
            main.write('draw.circle("left", 0, 1)\npool.define("a", { turn = "fast" })\n')
        report = check()
        self.assertIn("param-type-mismatch", report)
        self.assertIn("assign-type-mismatch", report)

    def test_nothing_is_overwritten(self):
        for number, name in enumerate(("main.lua", ".luarc.json", "types/task.lua", "types")):
            game = self.folder / str(number)
            (game / name).parent.mkdir(parents=True)
            (game / name).write_text("mine")
            before = contents(game)
            self.assertIn(name, self.quiver("new", game, status=1).stderr)
            self.assertEqual(contents(game), before)

    def test_a_dangling_link_is_not_written_through(self):
        (self.folder / "main.lua").symlink_to("elsewhere")
        self.quiver("new", ".", status=1)
        self.assertEqual(contents(self.folder), {})

    def test_other_files_may_be_there(self):
        (self.folder / "notes.txt").write_text("mine")
        self.quiver("new", ".")
        self.assertEqual((self.folder / "notes.txt").read_text(), "mine")
        self.assertTrue((self.folder / "main.lua").exists())
