"""Quiver's Lua prints what Debian's lua5.4 does, with quiver.compat for io and os."""

import os
import subprocess

from harness import PlayerTest

PLAIN = r"""
print(math.pow(2, 3), math.log10(1000), math.ldexp(3, 4), math.frexp(48))
print(math.sinh(0), math.cosh(0), math.tanh(99), ("%.12g"):format(math.sinh(0.3) * math.cosh(2)))
print(2 ^ 10, 2 ^ -1, 10 ^ 15, (-2) ^ 3, 0 ^ 0, 9 ^ 0.5, 1.1 ^ 2.5, 0 ^ -1)
print(select("#", math.randomseed(5)))
package.path = "lib/?.lua;" .. package.path
print((require("found")), package.searchpath("found", "none/?.lua;lib/?.lua"))
table.insert(package.searchers, function(name) return function() return name .. "!" end end)
print((require("made")))
print(pcall(function() coroutine.wrap(function() error("x", 0) end)() end))
print(pcall(coroutine.wrap(function() error({}, 0) end)) == false)
print(pcall(string.rep))
print(pcall(table.insert, {}, 5, 0))
print(pcall(setmetatable, 1, {}))
print(tostring({}):match("^table: 0x%x+$") ~= nil, ("%p"):format(1))
print(#string.pack("lTj", 1, 2, 3), string.unpack("<i2", "\1\2"))
print(load("return 1", "text", "t")(), load("\27Lua") == nil)
local function down(n) if n == 0 then return "deep" end return down(n - 1) end
print(down(1e6))
"""

STAND_INS = r"""
for time = -1000000000, 5000000000, 86400 * 37 + 3661 do
  local t = os.date("!*t", time)
  print(os.date("!%F %T %y %x %%", time), t.wday, t.yday, os.time(t) == time)
end
print(os.date("!%c|%A %a %B %b %d %j %I %p %e %w %D %R", 951782400 + 13 * 3600))
print(os.time { year = 2024, month = 14, day = -3 }, os.difftime(5, 3))
local file = assert(io.open("data.txt"))
print(file:read("n", "l", 2, "L"))
print(file:read("*a"), file:read("a"), file:read("l"), io.type(file), file:close())
for line in io.lines("data.txt") do io.write("<", line, ">", 1.5) end
io.stdout:write("\n"):flush()
io.write("score: ") print(5, nil) io.output():write("end") print()
file = io.open("data.txt")
print(file:seek("end"), file:seek("set", 5), file:read(2), file:seek(), io.close(file))
print((pcall(os.time, { year = 2020 })))
print(io.open("absent.txt") == nil, dofile("lib/found.lua"), loadfile("absent.lua") == nil)
print(debug.getinfo(1, "l").currentline, debug.getinfo(1, "S").short_src)
"""


class StockLuaTest(PlayerTest):
    def assert_same_output(self, source):
        game = self.game(source, {"data.txt": b"12.5 rest\nabcd\n\nlast"})
        (game / "lib").mkdir()
        (game / "lib/found.lua").write_text("return 'found'")
        expected = subprocess.check_output(["lua5.4", "main.lua"], cwd=game, text=True,
                                           env=os.environ | {"TZ": "UTC"})
        self.assertEqual(self.quiver("run", game, "--headless", "--ticks", 1).stdout, expected)

    def test_the_standard_library(self):
        self.assert_same_output(PLAIN)

    def test_the_stand_ins(self):
        self.assert_same_output("if game then require('quiver.compat') end" + STAND_INS)
