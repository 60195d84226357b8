"""Each limit of docs/limits.md is refused with the message that the page gives.

Time, memory, recursion and near pairs are in test_runaway.py, zips in test_zip.py, and
what a sheet can hold in test_sheets.py.
"""

import os
import struct

from harness import ROOT, PlayerTest, make_png
from test_fonts import MONO

PAGE = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")

# Lua with a size in place of N, the limit, and the message beyond it.
LIMITS = [
    ("game.config { memory_limit = N }", 8 << 30, "to 8589934592"),
    ("game.config { width = N }", 16384, "from 1 to 16384"),
    ("game.config { title = ('x'):rep(N) }", 255, "must be at most 255 bytes"),
    ("game.config { id = ('x'):rep(N) }", 64, "must be at most 64 bytes"),
    ("pool.define('a', { max = N })", 1 << 22, "to 4194304"),
    ("for i = 1, N do pool.define('t' .. i, {}) end", 1000, "a game can define at most 1000 types"),
    ("local g = {} for i = 2, N do g[i - 1] = 'g' .. i end pool.define('a', { group = g })", 4096,
     "a game can name at most 4096 types and groups"),
    ("local f = {} for i = 1, N do f['f' .. i] = 0 end pool.define('a', { fields = f })", 200,
     "a type can declare at most 200"),
    ("pool.define('a', {}) for _ = 1, N do collide.on('a', 'a', print) end", 65536,
     "a game can have at most 65536 collision rules at once"),
    ("pool.define('a', { max = 1 }) spawn.ring('a', { count = N })", 1 << 22, "to 4194304"),
    ("pool.define('a', {}) local l = {} for i = 1, N do l[i] = 'a' end spawn.ring(l, {})", 256,
     "a list can name at most 256 types"),
    ("pool.define('a', { trail = { seconds = N } })", 10, "seconds must be at most 10"),
    ("pool.define('a', { sprite = 'arrow.png', animations = { a = { 1, fps = N } } })", 1000,
     "and 1000 at most"),
    ("local l = {} for i = 1, N do l[i] = 1 end "
     "pool.define('a', { sprite = 'arrow.png', animations = { a = l } })", 65535,
     "can list at most 65535 values"),
    ("function game.on_draw() local l = {} for i = 1, (N + 2) // 3 * 3 do l[i] = { 0, 0 } end "
     "draw.mesh(nil, l) end", 300000, "and 300000 at most"),
    ("function game.on_draw() local v = {} for i = 1, N do v['v' .. i] = 0 end "
     "draw.layer { shader = 'bloom.glsl', values = v } end", 16, "takes at most 16 values"),
    ("function game.on_draw() draw.layer { shader = 'bloom.glsl', values = { [('v'):rep(N)] = 0 } }"
     " end", 43, "must be at most 43 bytes"),
    ("draw.measure((' '):rep(N))", 1 << 20, "must be at most 1048576 bytes"),
    ("game.config { id = 'a' } save.write(('x'):rep(N), {})", 64, "at most 64 bytes"),
    ("game.config { id = 'a' } local t = {} for _ = 2, N do t = { t } end save.write('a', t)", 64,
     "is nested over 64 tables deep"),
]


class LimitTest(PlayerTest):
    def play(self, line, status, files=None):
        game = self.game("game.config { time_limit = 200 }\n"
                         f"function game.on_start() {line} end", files)
        return self.quiver("run", game, "--headless", "--ticks", 1, status=status)

    def assert_refused(self, line, message, files=None):
        lines = self.play(line, 1, files).stderr.splitlines()
        first = next(each for each in lines if "warning: " not in each)
        self.assertRegex(first, r"main\.lua:2: ")
        self.assertIn(message, first)
        self.assertIn(message, PAGE)

    def sparse_file(self, name, size):
        path = self.game("", {name: b""}) / name
        os.truncate(path, size)
        return path

    def test_up_to_each_limit_works_and_one_more_is_refused(self):
        for line, limit, message in LIMITS:
            with self.subTest(line):
                self.play(line.replace("N", str(limit)), 0)
                self.assert_refused(line.replace("N", str(limit + 1)), message)

    def test_a_file_may_declare_many_alike(self):
        game = self.game("""
            game.config { time_limit = 100 }
            pool.define("a", {})
            for _ = 1, 20000 do collide.on("a", "a", print) event.on("e", function() end) end
        """)
        self.assertEqual(self.quiver("run", game, "--headless", "--ticks", 1).stderr, "")

    def test_contacts(self):
        self.assert_refused("pool.define('a', { radius = 4 }) collide.on('a', 'a', print) "
                            "spawn.ring('a', { count = 3000 })", "a rule can have 4194304 contacts")

    def test_image_side(self):
        line = "pool.define('a', { sprite = 'a.png' })"
        self.play(line, 0, {"a.png": make_png([[0] * 8192])})
        huge = struct.pack("<2s8xIIiiHH24x", b"BM", 54, 40, 1 << 20, 1 << 20, 1, 24)
        for data in (make_png([[0] * 8193]), make_png([[0]] * 8193), huge):
            self.assert_refused(line, "is too large: at most 8192 pixels a side", {"a.png": data})

    def test_frames(self):
        line = "pool.define('a', { sprite = 'a.png', frames = %d })"
        self.play(line % 4096, 0, {"a.png": make_png([[0] * 4096])})
        self.assert_refused(line % 4097, "from 1 to 4096", {"a.png": make_png([[0] * 4097])})

    def test_cells(self):
        line = "pool.define('a', { sprite = 'a.png', grid = { 1, 1 } })"
        self.play(line, 0, {"a.png": make_png([[0] * 255] * 257)})
        self.assert_refused(line, "it must make 1 to 65535", {"a.png": make_png([[0] * 256] * 256)})

    def test_shaders(self):
        line = "function game.on_draw() draw.layer { shader = ('./'):rep(game.tick) .. 's' } end"
        self.assert_refused(line, "is over 256 KiB", {"s": b" " * (256 << 10) + b" "})
        game = self.game(line, {"s": b" "})
        self.assertIn("a game can use 256 shaders at most",
                      self.quiver("run", game, "--headless", "--ticks", 257, status=1).stderr)

    def test_file_sizes(self):
        self.sparse_file("big.json", (32 << 20) + 1)
        self.assert_refused("pool.define('a', { sprite = 'big.json' })", "can be 32 MiB at most")
        self.sparse_file("big.lua", (32 << 20) + 1)
        self.assert_refused("require('big')", "is over 32 MiB")
        self.sparse_file("big.wav", (512 << 20) + 1)
        self.assert_refused("audio.play('big.wav')", "is over 512 MiB")

    def test_fonts(self):
        self.assert_refused("for i = 0, 255 do "
                            "draw.measure('', { font = ('./'):rep(i) .. 'f' }) end",
                            "a game can use 255 fonts at most", {"f": MONO})

    def test_name_length(self):
        self.assert_refused("audio.play(('a/'):rep(501))", "name must be at most 1000 bytes")

    def test_quads(self):
        game = self.game("""
            game.config { time_limit = 200 }
            local line = ("i"):rep(100)
            function game.on_draw() while true do draw.text(line, 0, 0) end end
        """)
        result = self.quiver("run", game, "--headless", "--ticks", 1, status=1)
        self.assertRegex(result.stderr, r"main\.lua:3: .*a frame has at most 16777216 quads")

    def test_save_size(self):
        self.assert_refused("game.config { id = 'a' } save.write('a', { ('x'):rep(16 << 20) })",
                            "the save would be over 16 MiB")
        path = self.folder / "data" / "a" / "a.save"
        path.parent.mkdir(parents=True)
        self.sparse_file("a.save", 1 << 30).rename(path)
        result = self.play("game.config { id = 'a' } assert(not save.read('a'))", 0)
        self.assertIn("it is larger than a save can be", result.stderr)
        path.write_text("quiver save 1\n" + "{" * 65 + "}" * 65 + "\nchecksum none")
        result = self.play("game.config { id = 'a' } assert(not save.read('a'))", 0)
        self.assertIn("tables are nested too deep", result.stderr)

    def test_replay_size(self):
        game = self.game("")
        self.quiver("run", game, "--headless", "--ticks", 1, "--record", "a.replay")
        os.truncate(self.folder / "a.replay", (1 << 30) + 1)
        result = self.quiver("run", game, "--headless", "--replay", "a.replay", status=1)
        self.assertIn("it is larger than a replay can be", result.stderr)
