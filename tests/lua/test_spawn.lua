-- The spawn patterns.
local t = require("harness")

pool.define("red", { speed = 100, group = "shot", fields = { power = 1 } })
pool.define("blue", { extends = "red", speed = 200 })
pool.define("scarce", { max = 3 })
pool.define("recycled", { max = 3, overflow = "recycle" })

local function turn_between(a, b) return (a - b + math.pi) % (2 * math.pi) - math.pi end

local function made_by(pattern, options)
  local list = {}
  options.each = function(o, i) list[i] = o end
  t.equal(pattern("red", options), options.count)
  t.equal(#list, options.count)
  return list
end

t.test("options that are no table are named as such", function()
  pool.define("lone", {})
  t.fails("spawn.ring: options must be a table, as in { count = ... }, not 8",
    spawn.ring, "lone", 8)
end)

t.test("edge starts all round the circle and aims within the jitter", function()
  local quarters, low, high = { 0, 0, 0, 0 }, 0, 0
  local options = { count = 2000, x = 640, y = 360, radius = 370, jitter = 0.5 }
  for _, o in ipairs(made_by(spawn.edge, options)) do
    local dx, dy = 640 - o.x, 360 - o.y
    t.near(math.sqrt(dx * dx + dy * dy), 370)
    t.near(o.speed, 100)
    local miss = turn_between(o.angle, math.atan(dy, dx))
    local quarter = (dx > 0 and 1 or 2) + (dy > 0 and 0 or 2)
    low, high, quarters[quarter] = math.min(low, miss), math.max(high, miss), quarters[quarter] + 1
  end
  t.near(low, -0.495, 0.006)
  t.near(high, 0.495, 0.006)
  for _, count in ipairs(quarters) do t.near(count, 500, 80) end
end)

t.test("ring is evenly spaced and heads outward", function()
  for i, o in ipairs(made_by(spawn.ring, { count = 8, x = 5, y = 6, radius = 10, angle = 0.1 })) do
    local angle = 0.1 + (i - 1) * math.pi / 4
    t.near(turn_between(o.angle, angle), 0)
    t.near(o.x, 5 + 10 * math.cos(angle))
    t.near(o.y, 6 + 10 * math.sin(angle))
  end
end)

t.test("fan covers its spread, around an angle or an object", function()
  for i, o in ipairs(made_by(spawn.fan, { count = 5, x = 0, y = 0, angle = 1, spread = 0.8 })) do
    t.near(o.angle, 0.4 + 0.2 * i)
  end
  local target = pool.get("blue", 5, 9)
  local aimed = made_by(spawn.fan, { count = 1, x = 5, y = 0, spread = 1, aim = target })
  t.near(aimed[1].angle, math.pi / 2)
end)

t.test("a list of names is picked from per object, each at its own speed", function()
  spawn.ring({ "red", "blue" }, { count = 1000, speed_scale = 1.5, set = { power = 4 } })
  t.near(pool.count("red"), 500, 70)
  t.equal(pool.count("shot"), 1000)
  for o in pool.each("shot") do
    t.near(o.speed, o.type == "red" and 150 or 300)
    t.equal(o.power, 4)
  end
end)

t.test("a speed range gives each object its own", function()
  local low, high = math.huge, 0
  for _, o in ipairs(made_by(spawn.ring, { count = 500, x = 0, y = 0, speed = { 10, 20 } })) do
    low, high = math.min(low, o.speed), math.max(high, o.speed)
  end
  t.near(low, 10.25, 0.251)
  t.near(high, 19.75, 0.251)
end)

t.test("a full pool does not shift the random stream", function()
  local function next_random_after(name, expected)
    math.randomseed(5)
    t.equal(spawn.edge(name, { count = 10, radius = 9, jitter = 1, speed = { 1, 2 } }), expected)
    return math.random()
  end
  t.equal(next_random_after("scarce", 3), next_random_after("red", 10))
  t.equal(pool.stats("scarce").dropped, 7)
end)

t.test("a pattern recycles older objects but never its own", function()
  local old = pool.get("recycled")
  t.equal(spawn.ring("recycled", { count = 10, x = 0, y = 0 }), 3)
  t.equal({ pool.alive(old), pool.count("recycled") }, { false, 3 })
end)

t.test("bad patterns are named errors that make nothing", function()
  t.fails("empty", spawn.ring, {}, { count = 1 })
  t.fails("green", spawn.ring, { "red", "green" }, { count = 9 })
  t.fails("count", spawn.ring, "red", { count = -1 })
  t.fails("speed", spawn.ring, "red", { count = 1, speed = { 2, 1 } })
  t.fails({ "jiter", "jitter" }, spawn.edge, "red", { count = 1, radius = 5, jiter = 1 })
  t.fails("mana", spawn.ring, "red", { count = 1, set = { mana = 1 } })
  t.equal(pool.count(), 0)
end)

t.test("a ring aims its first object, and layers repeat a pattern at other speeds", function()
  pool.define("layered", {})
  local target, seen = pool.get("layered", 0, 50), {}
  local function note(o, i) seen[i] = ("%.0f@%.0f"):format(o.speed, math.deg(o.angle)) end
  t.equal(spawn.ring("layered", { count = 2, aim = target, layers = { 30, 10 }, each = note }), 4)
  t.equal(seen, { "30@90", "30@270", "10@90", "10@270" })
  seen = {}
  spawn.fan("layered", { layers = 3, speed = { 10, 20 }, speed_scale = 2, each = note })
  t.equal(seen, { "20@0", "30@0", "40@0" })
  t.fails("needs speed", spawn.ring, "layered", { layers = 2 })
  t.fails("leave `speed` out", spawn.ring, "layered", { layers = { 1 }, speed = 1 })
  t.fails("from 1 to 256", spawn.ring, "layered", { layers = 257, speed = 1 })
  seen = {}
  spawn.fan("layered", { aim = target, angle = math.rad(-30), speed = 5, each = note })
  t.equal(seen, { "5@60" }, "an angle added to the aim")
  t.fails("write set = { color = ... }", spawn.ring, "layered", { color = 0xFF })
end)
