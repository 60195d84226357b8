-- Native motion, homing, lifetime and bounds.
local t = require("harness")

local endings = {}
local function note_ending(o, reason) endings[o] = reason end

pool.define("body", { on_release = note_ending })
pool.define("prey", {})
pool.define("hunter", { speed = 60, homing = { target = "prey", turn_rate = 1, duration = 0.5 } })
pool.define("round", { extends = "body", bounds = { x = 0, y = 0, radius = 100 } })
pool.define("square", { extends = "body", bounds = { x = 0, y = 0, width = 100, height = 50 } })
pool.define("viewed", { extends = "body", bounds = { view = 10 } })

local function after_a_second(fields)
  local o = pool.get("body", fields)
  t.wait(60)
  return o
end

t.test("velocity is per second, and y points down", function()
  local o = after_a_second { angle = math.pi / 2, speed = 120 }
  t.near(o.x, 0)
  t.near(o.y, 120)
  t.equal(o.age, 1)
end)

t.test("accel, drag, turn, gravity and spin are per second", function()
  t.near(after_a_second { speed = 10, accel = 30 }.speed, 40)
  t.near(after_a_second { speed = 100, drag = 0.25 }.speed, 100 * (1 - 0.25 / 60) ^ 60, 0.01)
  t.near(after_a_second { speed = 10, turn = 1 }.vy, 10 * math.sin(1))
  t.near(after_a_second { gravity = 50 }.vy, 50)
  t.near(after_a_second { spin = 2 }.rotation, 2)
end)

t.test("speed stays within its limits, and reverses only below 0", function()
  t.near(after_a_second { accel = 100, max_speed = 30 }.speed, 30)
  t.near(after_a_second { speed = 10, accel = -100 }.speed, 0)
  t.near(after_a_second { speed = 10, accel = -100, min_speed = -20 }.vx, -20)
end)

t.test("homing turns to the nearest at its rate, for its duration", function()
  pool.get("prey", 0, 1000)
  pool.get("prey", 0, -2000)
  local o = pool.get("hunter", 0, 0, 0)
  t.wait(15)
  t.near(o.angle, 0.25)
  t.wait(45)
  t.near(o.angle, 0.5, 0.02)
  t.near(o.speed, 60)
end)

t.test("homing prefers the object's target, and flies straight with none", function()
  local lonely = pool.get("hunter", 0, 0, 0)
  t.wait(5)
  t.equal(lonely.angle, 0)
  pool.get("prey", 0, 100)
  local o = pool.get("hunter", { target = pool.get("body", 0, -1000) })
  t.wait(15)
  t.near(o.vy, -60 * math.sin(0.25), 0.01)
end)

t.test("update runs after age advances and before velocity applies", function()
  local seen, note = t.log()
  pool.define("watched", { speed = 60, update = function(o, dt) note({ o.age, o.x, dt }) end })
  pool.get("watched")
  t.wait()
  t.equal(seen, { { 1 / 60, 0, 1 / 60 } })
end)

t.test("an object got after movement starts in the next tick", function()
  local o
  function game.on_late_update() o = o or pool.get("body", 0, 0, 0, 60) end
  t.wait()
  t.equal({ o.x, o.age }, { 0, 0 })
  t.wait()
  t.near(o.x, 1)
end)

t.test("a lifetime is a whole number of ticks", function()
  for _, case in ipairs { { 3, 180 }, { 0.1, 6 }, { 0.101, 7 }, { 0.0001, 1 } } do
    local o = pool.get("body", { lifetime = case[1] })
    t.wait(case[2] - 1)
    assert(pool.alive(o), case[1])
    t.wait()
    t.equal(endings[o], "expired")
  end
end)

t.test("a slot's next object lives its full time", function()
  pool.define("timed", { max = 1, lifetime = 1 })
  local early = pool.get("timed")
  t.wait(40)
  pool.release(early)
  local o = pool.get("timed")
  t.wait(59)
  assert(pool.alive(o))
  t.wait()
  assert(not pool.alive(o))
end)

t.test("bounds release what is outside and leaving", function()
  local edges = { round = 100, square = 100, viewed = game.width + 10 }
  for name, edge in pairs(edges) do
    local leaving = pool.get(name, edge - 2.5, 1, 0, 60)
    local entering = pool.get(name, edge + 50, 1, math.pi, 60)
    local waiting = pool.get(name, edge + 50, 1)
    t.wait(2)
    assert(pool.alive(leaving), name)
    t.wait()
    t.equal(endings[leaving], "bounds", name)
    t.wait(60)
    assert(pool.alive(entering) and pool.alive(waiting), name)
  end
end)
