-- Random functions must leave the same bits as `motion`, as `update` and in the interpreter.
local t = require("harness")
local random_function = require("random_function")

local FUNCTIONS, OBJECTS, TICKS = tonumber(game.args[1] or 150), 70, 5
local FIELDS = {
  "x", "y", "vx", "vy", "angle", "speed", "rotation", "turn", "radius", "frame", "color", "visible",
  "collides", "world_x", "world_angle", "a", "b", "flag", "maybe",
}

local tuning = { gain = 0.25, count = 3, on = true, list = { 1.0, 2, -0.0, [0] = 7 } }
function tuning:scaled(x) return x * self.gain end

pool.define("other", { speed = 30, spin = 1 })

local function exactly(value)
  if math.type(value) ~= "float" then return tostring(value) end
  return value ~= value and "NaN" or ("%a"):format(value)
end

local function random_fields()
  local values = { 0, 1, -2, 3, 0.5, -7.25, 100 * math.random(), 2 ^ 53, -1e300 }
  local maybe = { false, true, 2, 0.5 }
  return {
    x = math.random(-9, 9), y = 200 * math.random(), angle = math.random(-4, 4),
    speed = math.random(0, 3) * 40,
    a = values[math.random(#values)], b = values[math.random(7)], flag = math.random(2) == 1,
    maybe = maybe[math.random(5)],
  }
end

local function compare(pairs_of_objects, source)
  for _, both in ipairs(pairs_of_objects) do
    t.equal(pool.alive(both[1]), pool.alive(both[2]), source .. "\nalive")
    for _, field in ipairs(pool.alive(both[1]) and FIELDS or {}) do
      local compiled, called = both[1][field], both[2][field]
      if compiled ~= called or compiled == 0 then
        t.equal(exactly(compiled), exactly(called), source .. "\n" .. field)
      end
    end
  end
end

local function try(prefix, with_parents)
  local source, other = random_function(), pool.get("other", 5, 6, 1)
  local fn = assert(load(source, "=random"))(tuning, other)
  local hooks = { motion = { motion = fn }, update = { update = fn },
    interpreted = { update = t.interpreted(fn) } }
  for way, definition in pairs(hooks) do
    definition.frames, definition.fps = 4, 25
    definition.fields = { a = 0, b = 0, flag = false, maybe = false }
    pool.define(prefix .. way, definition)
  end
  local objects = {}
  for i = 1, OBJECTS do
    local fields = random_fields()
    fields.parent = with_parents and i % 2 == 0 and other or nil
    local called = pool.get(prefix .. "interpreted", fields)
    objects[2 * i - 1] = { pool.get(prefix .. "motion", fields), called }
    objects[2 * i] = { pool.get(prefix .. "update", fields), called }
  end
  for tick = 1, TICKS do
    tuning.gain, tuning.on = tick / 4, tick % 2 == 0
    t.wait()
    compare(objects, source)
  end
  pool.release_all()
end

t.test("random functions", function()
  for _ = 1, FUNCTIONS do try("free ", false) end
end)

t.test("random functions on children", function()
  for _ = 1, FUNCTIONS // 5 do try("child ", true) end
end)
