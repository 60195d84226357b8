"""Runs the player named by $QUIVER on throwaway games, and reads the pictures that it makes."""

import json
import os
import struct
import subprocess
import tempfile
import textwrap
import threading
import time
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
QUIVER = os.path.abspath(os.environ.get("QUIVER", ROOT / "build" / "quiver"))
PATIENCE = 240  # seconds; reached only when something hangs


def invocation(arguments, folder, variables):
    """How to start the player. It never sees the caller's display, so opens no window there."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    environment["XDG_DATA_HOME"] = str(Path(folder) / "data")  # nor the caller's saves
    environment["QUIVER_PLAYERS"] = str(folder)  # nor the players that they may have built
    environment["SDL_AUDIODRIVER"] = "dummy"  # nor does it reach the speakers
    if "--screenshot" in arguments or "--headless" not in arguments:
        # Graphics drivers leak and are then unloaded, which leaves no name to suppress them by.
        environment["ASAN_OPTIONS"] = "detect_leaks=0"
    return dict(args=[QUIVER, *map(str, arguments)], cwd=folder, env=environment | variables,
                stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")


def wait_for(condition, what):
    """Polls until `condition()` is true, and returns its value."""
    deadline = time.monotonic() + 30
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return value


class Picture:
    """Rows of pixels, `stride` bytes each; `order` is where red, green and blue lie in one."""

    def __init__(self, width, rows, stride, order=(0, 1, 2)):
        self.size = (width, len(rows))
        self.rows, self.stride, self.order = rows, stride, order

    def at(self, x, y):
        """The colour of a pixel, as 0xRRGGBB."""
        red, green, blue = (self.rows[y][x * self.stride + index] for index in self.order)
        return red << 16 | green << 8 | blue


def paeth(left, above, corner):
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


def add_bytes(row, other):
    """Adds two rows byte by byte, as two large numbers with no carry between their bytes."""
    size = len(row)
    a, b, low = (int.from_bytes(data[:size], "big") for data in (row, other, b"\x7f" * size))
    return ((a & low) + (b & low) ^ (a ^ b) & ~low).to_bytes(size, "big")


def read_png(path):
    return decode_png(Path(path).read_bytes())


def decode_png(data):
    """Takes 8-bit RGB or RGBA."""
    width, height, depth, kind = struct.unpack_from(">IIBB", data, 16)
    assert data.startswith(b"\x89PNG") and depth == 8 and kind in (2, 6)
    packed, offset = b"", 8
    while offset < len(data):
        length, tag = struct.unpack_from(">I4s", data, offset)
        if tag == b"IDAT":
            packed += data[offset + 8:offset + 8 + length]
        offset += length + 12
    raw, stride = zlib.decompress(packed), 3 if kind == 2 else 4
    pitch = width * stride + 1
    rows, above = [], bytes(pitch)
    for start in range(0, height * pitch, pitch):
        method, row = raw[start], bytearray(raw[start + 1:start + pitch])
        if method == 2:  # a browser's screenshots are all of this kind, and come many a second
            row, method = add_bytes(row, above), 0
        for i in range(len(row) if method else 0):
            left, corner = (row[i - stride], above[i - stride]) if i >= stride else (0, 0)
            if method == 4:
                guess = paeth(left, above[i], corner)
            else:
                guess = (left, above[i], (left + above[i]) // 2)[method - 1]
            row[i] = (row[i] + guess) & 255
        rows.append(above := row)
    return Picture(width, rows, stride)


def png_chunk(tag, body):
    return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))


def make_png(rows):
    """Encodes rows of 0xRRGGBBAA values."""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = b"".join(struct.pack(f">B{len(row)}I", 0, *row) for row in rows)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header)
            + png_chunk(b"IDAT", zlib.compress(pixels)) + png_chunk(b"IEND", b""))


class PlayerTest(unittest.TestCase):
    """Each test has a fresh folder, which is also the player's working directory."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="quiver-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def game(self, source, files=None):
        """Writes a game whose main.lua starts at the first line of `source` that is not blank."""
        folder = self.folder / "game"
        folder.mkdir(exist_ok=True)
        (folder / "main.lua").write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        for name, data in (files or {}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return folder

    def quiver(self, *arguments, status=0, **variables):
        """Runs the player to its end and checks the exit status."""
        result = subprocess.run(**invocation(arguments, self.folder, variables), timeout=PATIENCE)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertNotRegex(result.stderr, "Sanitizer|runtime error:")
        return result

    def start(self, *arguments, **variables):
        """Starts the player, with its output in pipes. It is ended with the test."""
        process = subprocess.Popen(**invocation(arguments, self.folder, variables))
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        watchdog = threading.Timer(PATIENCE, process.kill)  # ends a read that would wait for ever
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return process

    def stats(self, *arguments, status=0):
        """Runs the player headless and returns its stats."""
        self.quiver("--headless", "--stats", "stats.json", *arguments, status=status)
        return self.read_stats()

    def read_stats(self):
        return json.loads((self.folder / "stats.json").read_text(encoding="utf-8"))

    def assert_color(self, picture, x, y, expected):
        """Allows for the rounding of blended colours."""
        actual = picture.at(x, y)
        gap = max(abs((actual >> shift & 255) - (expected >> shift & 255)) for shift in (0, 8, 16))
        self.assertLessEqual(gap, 2, f"({x}, {y}) is {actual:06x}, not {expected:06x}")
