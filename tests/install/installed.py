"""Installs the build named by $QUIVER_BUILD outside the checkout, and builds hosts against it."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("QUIVER_BUILD", ROOT / "build")).resolve()
CC = os.environ.get("CC", "cc")
GAMES = sorted(path.name for path in (ROOT / "scripts").iterdir())
LICENCES = {"NanumGothic": "SIL OPEN FONT LICENSE", "DejaVu": "Bitstream", "stb": "Sean",
            "xxHash": "Redistribution and use", "Lua": "Permission is hereby granted"}
HIDDEN = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "LD_LIBRARY_PATH", "DESTDIR")
SECONDS = 600  # reached only when something hangs


def needed(path):
    """The shared libraries that a file names."""
    table = subprocess.check_output(["readelf", "-d", path], text=True)
    return re.findall(r"NEEDED.*\[(.*)\]", table)


class OutsideTest(unittest.TestCase):
    """The tests of a class share a folder, with a copy of the hosts, and run commands there."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="quiver-install-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.hosts = shutil.copytree(Path(__file__).parent / "hosts", cls.folder / "hosts")

    @classmethod
    def call(cls, *command, status=0, **variables):
        """Returns the standard output, or the standard error if `status` is not 0."""
        environment = {key: value for key, value in os.environ.items() if key not in HIDDEN}
        environment |= {"XDG_DATA_HOME": cls.folder / "data", "SDL_AUDIODRIVER": "dummy"}
        result = subprocess.run(command, cwd=cls.folder, env=environment | variables,
                                capture_output=True, text=True, timeout=SECONDS)
        if result.returncode != status:
            raise AssertionError(f"{command} ended with {result.returncode}:\n"
                                 f"{result.stdout}{result.stderr}")
        return result.stderr if status else result.stdout

    @classmethod
    def build(cls, source, name, *options):
        """Builds a CMake project in a new folder, and returns that."""
        folder = cls.folder / name
        cls.call("cmake", "-S", source, "-B", folder, *options)
        cls.call("cmake", "--build", folder, "--parallel", str(os.cpu_count()))
        return folder

    def play(self, player, *arguments):
        """The hash of a game after the ticks that hosts/play.c runs, with its seed."""
        output = self.call(player, *arguments, "--headless", "--seed", "7", "--ticks", "300",
                           "--stats", "-")
        stats = json.loads(output.splitlines()[-1])
        self.assertEqual(stats["ticks"], 300)
        return stats["hash"]

    def assert_plays(self, host, game, **variables):
        """The host ends a game in the same state as the player in the build folder."""
        self.assertEqual(self.call(host, game, **variables).strip(),
                         self.play(BUILD / "quiver", "run", ROOT / "scripts" / game.name))

    def assert_player_works(self, prefix):
        player = prefix / "bin" / "quiver"
        self.assertEqual(self.play(player),
                         self.play(BUILD / "quiver", "run", ROOT / "scripts/dodge"))
        for game in GAMES:
            self.assertEqual(self.play(player, "run", prefix / "share/quiver/games" / game),
                             self.play(BUILD / "quiver", "run", ROOT / "scripts" / game))
        self.call(player, "new", "made")
        self.call(player, "pack", "made", "-o", "packed")
        self.assertEqual(self.play(self.folder / "packed"), self.play(player, "run", "made"))

    def assert_licences(self, prefix):
        for name, words in LICENCES.items():
            text = (prefix / "share/doc/quiver/licences" / f"{name}.txt").read_text("utf-8")
            self.assertIn(words.lower(), text.lower())
