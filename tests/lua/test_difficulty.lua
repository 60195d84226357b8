-- Levels, waves and their clock.
local t = require("harness")

-- Restarts with these rows, and returns the ticks of the waves and the level changes.
local function play(rows)
  local waves, note_wave = t.log()
  local changes, note_change = t.log()
  difficulty.define(rows)
  function game.on_wave() note_wave(game.tick) end
  function game.on_difficulty(level, previous)
    note_change({ game.tick, level.number, previous and previous.number })
  end
  game.restart()
  t.wait()
  return waves, changes
end

t.test("a bare row is told to go in a list", function()
  t.fails("rows go in a list", difficulty.define, { at = 0, count = 1, interval = 1 })
end)

t.test("rows begin on their tick, and waves follow the current interval", function()
  local waves, changes = play {
    { at = 0, count = 1, interval = 0.4 }, { at = 1, interval = 0.5 }, { at = 120, interval = 9 },
  }
  t.wait(7300)
  t.equal(changes, { { 1, 1 }, { 60, 2, 1 }, { 7200, 3, 2 } })
  t.equal({ table.unpack(waves, 1, 4) }, { 24, 48, 78, 108 })
end)

t.test("an interval that is not whole ticks does not drift", function()
  local waves = play { { at = 0, count = 1, interval = 0.025 } }
  t.wait(599)
  t.equal(#waves, 400)
end)

t.test("missing keys carry over", function()
  play { { at = 0, count = 2, interval = 1, kind = "a", speed = 1 }, { at = 0.1, speed = 2 } }
  t.equal(difficulty.level().number, 1)
  t.wait(5)
  t.equal(difficulty.level(),
    { number = 2, at = 0.1, count = 2, interval = 1, kind = "a", speed = 2 })
end)

t.test("a count range is inclusive", function()
  play { { at = 0, count = { 2, 4 }, interval = 1 / 60 } }
  local seen = {}
  function game.on_wave(count, level) seen[count] = level.number end
  t.wait(100)
  t.equal(seen, { [2] = 1, [3] = 1, [4] = 1 })
end)

t.test("stop holds the clock and start resumes it", function()
  local waves, changes = play { { at = 0, count = 1, interval = 0.5 }, { at = 1 } }
  t.wait(9)
  difficulty.stop()
  t.wait(100)
  difficulty.start()
  t.wait(50)
  t.equal(waves, { 130, 160 })
  t.equal(changes[2], { 160, 2, 1 })
end)

t.test("start can set the clock", function()
  function game.on_start() difficulty.start(59) end
  local waves, changes = play { { at = 0, count = 1, interval = 0.5 }, { at = 30 }, { at = 60 } }
  t.wait(60)
  t.equal(changes, { { 1, 2 }, { 60, 3, 2 } })
  t.equal(waves, { 30, 60 })
end)

t.test("bad rows are named errors that keep the old ones", function()
  play { { at = 0, count = 7, interval = 1 } }
  local first = { at = 0, count = 1, interval = 1 }
  t.fails("row", difficulty.define, {})
  t.fails("row", difficulty.define, setmetatable({}, { __len = function() return -1 end }))
  t.fails("at", difficulty.define, { { at = 1, count = 1, interval = 1 } })
  t.fails("at", difficulty.define, { first, { at = 9 }, { at = 5 } })
  t.fails("count", difficulty.define, { first, { at = 1, count = { 3, 2 } } })
  t.fails("interval", difficulty.define, { { at = 0, count = 1 } })
  t.fails("interval", difficulty.define, { first, { at = 1, interval = -1 } })
  t.equal(difficulty.level().count, 7)
end)
