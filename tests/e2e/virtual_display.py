"""A private X server, with a hand on its keyboard and mouse and an eye on its screen."""

import os
import re
import struct
import subprocess
from pathlib import Path

from harness import Picture, wait_for


class VirtualDisplay:
    def __init__(self, folder, width, height):
        self.folder = Path(folder)
        self.screen_file = self.folder / "Xvfb_screen0"
        # The server picks a free number and prints it once it is ready.
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-fbdir", folder,
             "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.processes = [server]
        self.name = f":{int(server.stdout.readline())}"

    def start_window_manager(self):
        ready = self.folder / "managed"
        self.processes.append(subprocess.Popen(
            ["openbox", "--sm-disable", "--startup", f"touch {ready}"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env={"PATH": os.environ["PATH"], "DISPLAY": self.name, "HOME": self.folder}))
        wait_for(ready.exists, "the window manager")

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.communicate()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=60, text=True,
                              env=os.environ | {"DISPLAY": self.name},
                              stdout=subprocess.PIPE).stdout.strip()

    def set_layout(self, name):
        subprocess.run(["setxkbmap", "-display", self.name, name], check=True)

    def remap_keys(self, *symbols):
        """Gives each a spare key. xdotool would borrow one too briefly for a busy program."""
        keymap = subprocess.check_output(["setxkbmap", "-display", self.name, "-print"], text=True)
        keys = " ".join(f"key <{key}> {{ [ {symbol} ] }};"
                        for key, symbol in zip(("AB11", "AE13"), symbols, strict=True))
        keymap = re.sub(r"(xkb_symbols.*)};", rf"\1 {keys} }};", keymap)
        subprocess.run(["xkbcomp", "-w", "0", "-", self.name], input=keymap, text=True, check=True)

    def screen(self):
        """The server keeps its screen in an XWD file."""
        data = self.screen_file.read_bytes()
        header = struct.unpack_from(">20I", data)
        width, height, pitch = header[4], header[5], header[12]
        start = header[0] + header[19] * 12  # past the header and the colour map
        rows = [data[start + y * pitch:start + (y + 1) * pitch] for y in range(height)]
        return Picture(width, rows, 4, order=(2, 1, 0))
