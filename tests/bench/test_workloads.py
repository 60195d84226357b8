"""Every workload does the work that its checksum stands for. Nothing here looks at a time."""

import unittest

from measure import HERE, Game, allowance, check, host, run_quiver

GAMES = [
    Game("straight", 20_000, "", 0, 200), Game("mixed", 8000, "", 300, 200),
    Game("scripted", 20_000, "", 0, 100), Game("scripted", 8000, "update", 0, 50),
    Game("shooter", 10_000, "", 0, 20), Game("draw", 5000, "", 0, 20),
    Game("burst", 100, "", 0, 20), Game("pattern", 100, "", 0, 20),
    Game("garbage", 10_000, "", 0, 100), Game("nearest", 500, 100, 0, 20),
    Game("sizes", 5000, "", 0, 20), Game("scripted", 8000, "interpreted", 0, 50),
    *(Game(name, 2000, "", 0, 600) for name in ("monsters", "tasks", "queries")),
    *(Game("overhead", 100, kind, 0, 20) for kind in ("back", "few", "back_base")),
    *(Game("fields", 100, kind, 0, 20) for kind in ("none", "builtin", "declared")),
    *(Game("pictures", 500, kind, 0, 60) for kind in ("animated", "y", "age", "z")),
    Game("pictures", 500, "lasers", 60, 200), Game("dungeon", 2000, "", 0, 600),
    *(Game("changing", 10, kind, 0, 20) for kind in ("rings", "text_still")),
    *(Game("tweens", 2000, kind, 0, 600) for kind in ("", "tasks")),
]


class WorkloadsTest(unittest.TestCase):
    def test_each_gives_its_checksum(self):
        for game in GAMES:
            with self.subTest(game):
                self.assertGreater(run_quiver(game)["checksum"], 0)  # it exits on a wrong one

    def test_none_is_left_out(self):
        files = {path.stem for path in (HERE / "workloads").glob("*.lua")}
        self.assertEqual(files - {"arena", "recount"}, {game.name for game in GAMES})

    def test_a_host_reads_and_resets(self):
        read, _ = host(HERE / "read_all.lua", 0, 5, mode="read")
        self.assertEqual((read["objects"], read["hp"]), (2000, 6000))
        reset, _ = host(HERE / "read_all.lua", 0, 1, mode="reset")  # it exits on a wrong hash
        self.assertGreater(reset["new_us"], 0)

    def test_a_wrong_checksum_ends_the_run(self):
        with self.assertRaisesRegex(SystemExit, "not the same"):
            check("straight", 120, 135, allowance(135, 600))
