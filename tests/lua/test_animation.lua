-- Grids and animations, on a stock image. Sheets are tested in ../e2e.
local t = require("harness")

local SHEET = {
  sprite = "arrow.png", grid = { 20, 18 }, -- 8 cells
  animations = {
    walk = { 1, 3, 5, fps = 20 }, die = { 7, 8, fps = 30, loop = false }, slow = { 2, 4 },
  },
}

local function define(name, more)
  local definition = {}
  for _, from in ipairs { SHEET, more or {} } do
    for key, value in pairs(from) do definition[key] = value end
  end
  pool.define(name, definition)
end

local function frames(o, count)
  local shown = {}
  for i = 1, count do
    shown[i] = o.frame
    t.wait()
  end
  return shown
end

t.test("an animation shows each cell for its time, and loops", function()
  define("a", { animation = "walk" })
  local o = pool.get("a")
  t.equal(frames(o, 11), { 1, 1, 1, 3, 3, 3, 5, 5, 5, 1, 1 })
  o.animation = "slow"
  t.equal(frames(o, 7), { 2, 2, 2, 2, 2, 2, 4 })
end)

t.test("a loop keeps in step with the clock", function()
  define("a", { animations = { odd = { 1, 2, 3, 4, 5, 6, 7, fps = 13 } }, animation = "odd" })
  local o = pool.get("a")
  for tick = 0, 2000 do
    t.equal(o.frame, tick * 13 // 60 % 7 + 1, "tick " .. tick)
    t.wait()
  end
end)

t.test("writing the one that plays does not start it again", function()
  define("a")
  local o = pool.get("a", { animation = "walk" })
  t.wait(4)
  o.animation = "walk"
  t.equal({ o.animation, o.frame }, { "walk", 3 })
  o.animation = nil
  t.equal({ o.animation, frames(o, 4) }, { nil, { 3, 3, 3, 3 } })
  o.animation = "walk"
  t.equal(o.frame, 1)
  o.frame = 8
  t.equal({ o.animation, frames(o, 4) }, { nil, { 8, 8, 8, 8 } })
end)

t.test("an end is reported once, and only where there is no loop", function()
  local ends, log = t.log()
  define("a", { on_animation_end = function(o, name) log { name, o.frame, game.tick } end })
  pool.get("a", { animation = "walk" })
  local o = pool.get("a", { animation = "die" })
  t.equal(frames(o, 20)[20], 8)
  t.equal(ends, { { "die", 8, 4 } })
  o.animation = "die"
  t.equal(frames(o, 5), { 7, 7, 8, 8, 8 })
  t.equal(#ends, 2)
end)

t.test("the hook may release, get and chain, among many objects", function()
  local count = 0
  define("a", { animation = "die", on_animation_end = function(o)
    count = count + 1
    if count % 2 == 0 then return pool.release(o) end
    o.animation = "walk"
    pool.get("a", { animation = "slow" })
  end })
  spawn.ring("a", { count = 200 })
  t.wait(10)
  t.equal({ count, pool.count("a") }, { 200, 200 })
end)

t.test("a new life starts afresh", function()
  define("a", { animation = "walk", max = 1 })
  local o = pool.get("a", { animation = "die" })
  t.wait(9)
  pool.release(o)
  t.equal(frames(pool.get("a"), 4), { 1, 1, 1, 3 })
end)

t.test("a grid with fps plays all its cells, counted with margin and spacing", function()
  pool.define("g", { sprite = "arrow.png", grid = { 24, 14, margin = 2, spacing = 2 }, fps = 60 })
  t.equal(frames(pool.get("g"), 8), { 1, 2, 3, 4, 5, 6, 1, 2 })
end)

t.test("it goes on through a new sprite and a new definition", function()
  define("a", { animation = "walk" })
  local o = pool.get("a")
  t.wait(3)
  o.sprite = "player.png"
  t.equal({ o.animation, o.frame }, { "walk", 3 })
  define("a", { animations = { walk = { 2, 6, fps = 20 } }, animation = "walk" })
  t.equal({ o.animation, o.frame }, { "walk", 6 })
end)

t.test("compiled code reads and writes frames as Lua does", function()
  local function update(o) o.frame = o.frame % 8 + 1 end
  define("a", { animation = "slow", motion = update })
  define("b", { animation = "slow", update = t.interpreted(update) })
  t.equal(frames(pool.get("a"), 9), { 2, 3, 4, 5, 6, 7, 8, 1, 2 })
  t.equal(frames(pool.get("b"), 9), { 2, 3, 4, 5, 6, 7, 8, 1, 2 })
end)

t.test("what does not exist is named, with its sprite", function()
  define("a")
  local o = pool.get("a")
  t.fails({ "test_animation.lua:", "'arrow.png' has no animation 'wlak'; did you mean 'walk'?" },
    function() o.animation = "wlak" end)
  t.fails("there is no frame 9, since 'arrow.png' has 8", function() o.frame = 9 end)
  t.fails("no animation 'run'", pool.get, "a", { animation = "run" })
  t.equal(pool.count("a"), 1)
  for words, wrong in pairs {
    ["the cell 9, which is not among the 8 of 'arrow.png'"] = { animations = { x = { 9 } } },
    ["animations.x: a cell must be"] = { animations = { x = { 0 } } },
    ["animations.x.fps must be above 0"] = { animations = { x = { 1, fps = 0 } } },
    ["unknown key 'lop'; did you mean 'loop'?"] = { animations = { x = { 1, lop = false } } },
    ["must give each one a name"] = { animations = { { 1 } } },
    ["no animation 'fly'"] = { animation = "fly" },
    ["makes 0 cells of 99 x 99"] = { grid = { 99, 99 } },
    ["grid.width must be"] = { grid = { 0, 8 } },
    ["frames or a grid, not both"] = { frames = 2 },
    ["order must be 'y' or 'age'"] = { order = "x" },
  } do
    t.fails(words, define, "wrong", wrong)
  end
end)

t.test("a game's own fields keep the new names", function()
  pool.define("old", { blend = "add", fields = { flash = "yes", animation = 3, blend = 0.5 } })
  local o = pool.get("old")
  t.equal({ o.flash, o.animation, o.blend }, { "yes", 3, 0.5 })
end)
