"""The player in hard surroundings: a closed terminal, pipe or descriptor, limits and Wayland."""

import os
import resource
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from harness import PATIENCE, QUIVER, PlayerTest, invocation, wait_for
from virtual_display import VirtualDisplay

CHATTY = """
    game.config { id = "t" }
    function game.on_update() print("tick", game.tick) end
    function game.on_quit() assert(save.write("last", { game.tick })) end
"""


class ProcessTest(PlayerTest):
    def run_after(self, prepare, *arguments):
        result = subprocess.run(**invocation(arguments, self.folder, {}), preexec_fn=prepare,
                                timeout=PATIENCE)
        self.assertEqual(result.returncode, 0, result.stderr)

    def assert_saved(self, player, number):
        self.assertEqual(player.wait(), -number)
        self.assertTrue((self.folder / "data/t/last.save").exists())

    def test_closing_the_terminal_loses_no_save(self):
        player = self.start("run", self.game(CHATTY), "--headless", "--watch")
        player.stdout.readline()
        player.send_signal(signal.SIGHUP)
        self.assert_saved(player, signal.SIGHUP)

    def test_a_reader_that_leaves_loses_no_save(self):
        reader, writer = os.pipe()
        settings = invocation(("run", self.game(CHATTY), "--headless", "--watch"), self.folder, {})
        with subprocess.Popen(**settings | {"stdout": writer}) as player:
            self.addCleanup(player.kill)
            os.close(writer)
            os.read(reader, 1)
            os.close(reader)
            self.assert_saved(player, signal.SIGPIPE)

    def test_closed_descriptors_spoil_no_file(self):
        self.quiver("pack", self.game(CHATTY), "-o", "game.zip")
        for closed in ((1,), (0, 1, 2)):
            with self.subTest(closed):
                self.run_after(lambda: [os.close(number) for number in closed], "run", "game.zip",
                               "--headless", "--ticks", 60, "--record", "run.replay")
                self.assertEqual(self.stats("run", "game.zip", "--replay", "run.replay")["ticks"],
                                 60)

    @unittest.skipIf(b"__asan_init" in Path(QUIVER).read_bytes(), "ASan reserves terabytes")
    def test_the_arena_leaves_address_space_for_the_driver(self):
        for megabytes in (1000, 2300, 4400):
            with self.subTest(megabytes):
                limit = (megabytes * 10**6,) * 2
                self.run_after(lambda: (resource.setrlimit(resource.RLIMIT_AS, limit),
                                        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])),
                               "--headless", "--ticks", 2, "--screenshot", f"{megabytes}.png")
                self.assertTrue((self.folder / f"{megabytes}.png").exists())

    @unittest.skipUnless(shutil.which("weston"), "Weston is large: ./dev sanitize installs it")
    def test_it_plays_under_wayland(self):
        # SDL 2.26 crashes on a compositor with no keyboard, so this one runs in an X window.
        display = VirtualDisplay(self.folder, 640, 480)
        self.addCleanup(display.close)
        display.processes.append(subprocess.Popen(
            ["weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=way"],
            stderr=subprocess.DEVNULL, env={"PATH": os.environ["PATH"], "DISPLAY": display.name,
                                            "XDG_RUNTIME_DIR": self.folder}))
        wait_for((self.folder / "way").exists, "Weston")
        self.quiver("--ticks", 60, "--stats", "stats.json", SDL_VIDEODRIVER="wayland",
                    XDG_RUNTIME_DIR=self.folder, WAYLAND_DISPLAY="way")
        self.assertEqual(self.read_stats()["ticks"], 60)
