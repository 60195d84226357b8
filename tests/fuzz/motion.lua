-- The game of fuzz_motion.c. It runs one function, made of `fuzz.bytes`, in the way `fuzz.key`
-- names, and prints every object in each tick.
local random_function = require("random_function")

local fuzz = {}
_G.fuzz = fuzz

local FIELDS = {
  "x", "y", "vx", "vy", "angle", "speed", "rotation", "turn", "radius", "frame", "color", "alpha",
  "scale", "world_x", "world_angle", "a", "b", "flag", "maybe", "visible", "collides", "lifetime",
  "max_speed",
}
local STARTS = {
  { a = 0, b = 1, maybe = 2 },
  { x = 3, y = -7.5, angle = 1, speed = 40, a = 0.5, b = -2, flag = true },
  { x = -9, y = 120.25, angle = -4, speed = 80, a = 2 ^ 53, b = 3, maybe = true },
  { x = 1, angle = 3, a = -1e300, b = 61.7, flag = true, maybe = 0.5 },
  { y = 2, speed = 120, a = -2, b = 0 },
}

local tuning = { gain = 0.25, count = 3, on = true, list = { 1.0, 2, -0.0, [0] = 7 } }
function tuning:scaled(x) return x * self.gain end

pool.define("other", { speed = 30, spin = 1 })

-- Each byte is one of the grammar's choices; past the end, every choice is the first.
local function by_grammar(bytes)
  local random, at = math.random, 0
  rawset(math, "random", function(low, high)
    if not high then low, high = 1, low end
    at = at + 1
    return low + (bytes:byte(at) or 0) % (high - low + 1)
  end)
  local source = random_function()
  rawset(math, "random", random)
  return source
end

local HEADER = by_grammar(""):match("^.-local u, v, w[^\n]*\n")

-- A body that is a chunk by itself cannot close the function and run outside it.
local function as_body(bytes) return load(bytes) and HEADER .. bytes .. "\nend" end

local function start()
  local choice, bytes = fuzz.bytes:byte() or 0, fuzz.bytes:sub(2)
  local source = (choice & 1 == 0 and by_grammar or as_body)(bytes)
  local chunk = source and load(source, "@fuzzed.lua")
  if not chunk then return game.quit() end
  local other = pool.get("other", 5, 6, 1)
  local fn, calls = chunk(tuning, other), 0
  local function interpreted(o, dt)
    calls = calls + 1
    return fn(o, dt)
  end
  local key = fuzz.key == "motion" and "motion" or "update"
  pool.define("subject", {
    [key] = fuzz.key == "interpreted" and interpreted or fn, frames = 4, fps = 25,
    fields = { a = 0, b = 0, flag = false, maybe = false },
  })
  for i, fields in ipairs(STARTS) do
    fields.parent = choice & 2 ~= 0 and i % 2 == 0 and other or nil
    pool.get("subject", fields)
  end
  if #source < 8000 then print(source:sub(#HEADER + 1)) end
end

local function exactly(value)
  if math.type(value) ~= "float" then return tostring(value) end
  return value ~= value and "NaN" or ("%a"):format(value)
end

function game.on_update()
  if game.tick == 1 then return start() end
  tuning.gain, tuning.on = game.tick / 4, game.tick % 2 == 0
  for o in pool.each("subject") do
    local parts = {}
    for i, field in ipairs(FIELDS) do parts[i] = field .. "=" .. exactly(o[field]) end
    print(table.concat(parts, " "))
  end
end
