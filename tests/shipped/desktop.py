"""A packed game in a window of a virtual display."""

import subprocess

from harness import wait_for
from virtual_display import VirtualDisplay


class Desktop:
    """`launch(display)` gives the arguments for Popen; `saves` is the user's data folder."""

    def __init__(self, test, title, launch, saves):
        self.test, self.title, self.launch, self.saves = test, title, launch, saves
        self.display = VirtualDisplay(test.folder, 1280, 720)
        test.addCleanup(self.display.close)

    def start(self):
        self.process = subprocess.Popen(**self.launch(self.display.name))
        self.test.addCleanup(self.process.communicate)
        self.test.addCleanup(self.process.kill)
        self.window = self.display.xdotool("search", "--sync", "--onlyvisible", "--name", self.title)
        self.display.xdotool("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)

    def stop(self):
        self.process.kill()
        self.process.wait()
        wait_for(lambda: self.picture().at(5, 5) == 0, "the window to go")

    def tap(self, key):
        self.display.xdotool("key", key)

    def hold(self, key, down=True):
        self.display.xdotool("keydown" if down else "keyup", key)

    def picture(self):
        return self.display.screen()

    def save(self):
        return (self.saves / "arrow-dodge" / "best.save").read_text()
