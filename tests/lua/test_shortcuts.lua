-- The interpreter's shortcuts must do just what the ordinary code does, which pcall always takes.
local t = require("harness")

pool.define("thing", { radius = 3, frames = 4, fields = { hp = 1, tag = "new" } })

local VALUES = table.pack(0, -0.0, 1, -7, 2.5, -2.5, 3.0, 1e300, -1e39, math.huge, 0 / 0, 2 ^ 53,
  math.maxinteger, math.mininteger, (1 << 53) + 1, 0xFF8800, "4", "x", true, false, nil, {})

local function shown(ok, ...)
  if not ok then return (tostring(...):gsub("^.-:%d+: ", ""):gsub("to '.-'", "")) end
  local parts = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    parts[i] = math.type(value) == "float" and ("%a"):format(value) or tostring(value)
  end
  return table.concat(parts, " ")
end

local function call(fn, ...) return fn(...) end

local function check(fn, ...) t.equal(shown(pcall(call, fn, ...)), shown(pcall(fn, ...))) end

t.test("math", function()
  for _, name in ipairs { "sin", "cos", "exp", "sqrt", "atan", "abs", "floor", "min", "max" } do
    check(math[name])
    for i = 1, VALUES.n do
      check(math[name], VALUES[i])
      for j = 1, VALUES.n do check(math[name], VALUES[i], VALUES[j]) end
    end
  end
end)

t.test("results are padded and cut as for any call", function()
  local a, b, c = math.abs(-1)
  t.equal({ a, b == nil, c == nil, math.floor(2.5), math.max(1, 2) }, { 1, true, true, 2, 2 })
  local o = pool.get("thing", 3, 4)
  t.equal({ (collide.nearest("thing", 0, 0)) }, { o })
  t.equal(select("#", collide.nearest("thing", 0, 0, 1)), 1)
end)

t.test("fields", function()
  local names = { "x", "vx", "angle", "speed", "radius", "lifetime", "color", "frame", "visible",
    "sprite", "target", "owner", "age", "type", "data", "world_x", "hp", "tag", "nothing" }
  for _, name in ipairs(names) do
    local quick = load(("local o, v = ... o.%s = v return o.%s, o.vy"):format(name, name), "@a.lua")
    local read = load(("return (...).%s"):format(name), "@a.lua")
    local function ordinary(o, value)
      o[name] = value
      return o[name], o.vy
    end
    for i = 1, VALUES.n do
      local a, b = pool.get("thing", 1, 2, 3, 4), pool.get("thing", 1, 2, 3, 4)
      t.equal(shown(pcall(quick, a, VALUES[i])), shown(pcall(ordinary, b, VALUES[i])), name)
      t.equal(shown(pcall(read, a)), shown(pcall(function() return b[name] end)), name)
    end
  end
end)

t.test("pool and collide", function()
  local function made(ok, o)
    if not ok then return shown(ok, o) end
    return shown(ok, o.x, o.y, o.vx, o.vy, o.angle, o.speed, pool.release(o), pool.release(o))
  end
  pool.get("thing", 1, 1)
  for i = 1, VALUES.n do
    check(pool.alive, VALUES[i])
    check(pool.release, VALUES[i])
    for at = 1, 5 do
      local arguments = { "thing", 5, 6, 7, 8 }
      arguments[at] = VALUES[i]
      check(collide.nearest, table.unpack(arguments, 1, math.min(at + 1, 4)))
      t.equal(made(pcall(call, pool.get, table.unpack(arguments, 1, at))),
        made(pcall(pool.get, table.unpack(arguments, 1, at))))
    end
  end
end)
