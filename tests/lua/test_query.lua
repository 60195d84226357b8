-- collide.nearest, within, ray and separate.
local t = require("harness")

pool.define("ball", { radius = 10, group = "solid" })
pool.define("crate", { width = 40, height = 20, group = "solid" })
pool.define("beam", { radius = 2, length = 100, group = "solid" })

local function within(...)
  local list = {}
  for o in collide.within(...) do list[#list + 1] = o end
  return list
end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

t.test("nearest measures from centre to centre, up to a range", function()
  t.equal(collide.nearest("solid", 0, 0), nil)
  local ball, crate = pool.get("ball", 30, 40), pool.get("crate", 55, 0)
  t.equal({ collide.nearest("solid", 0, 0) }, { ball, 50 })
  t.equal({ collide.nearest("crate", 0, 0, 56) }, { crate, 55 })
  t.equal(collide.nearest("solid", 0, 0, 49), nil)
end)

t.test("within yields the bodies that touch the circle", function()
  local ball, crate = pool.get("ball", 30, 0), pool.get("crate", 0, 40)
  local beam = pool.get("beam", 0, -92, math.pi / 2)
  t.equal(within("solid", 0, 0, 19), {})
  t.equal(within("solid", 0, 0, 21), { ball })
  t.equal(within("solid", 0, 0, 31), { ball, crate })
  t.equal(within("solid", 0, 0, 41), { ball, crate, beam })
end)

t.test("a within loop may release and get, and sees neither again", function()
  local balls, visits = {}, 0
  for i = 1, 100 do balls[i] = pool.get("ball") end
  for o in collide.within("ball", 0, 0, 1) do
    visits = visits + 1
    pool.release(o)
    pool.release(table.remove(balls))
    pool.get("ball")
  end
  t.equal(visits, 50)
end)

t.test("a ray stops at the first body's edge", function()
  local ball, crate = pool.get("ball", 100, 0), pool.get("crate", 200, 0)
  for _, case in ipairs { { 0, 300, ball, 90 }, { 300, 0, crate, 220 } } do
    local o, x, y = collide.ray("solid", case[1], 0, case[2], 0)
    t.equal(o, case[3])
    t.near(x, case[4])
    t.near(y, 0)
  end
  t.equal(collide.ray("solid", 0, 0, 89, 0), nil)
  t.equal(collide.ray("solid", 0, 11, 300, 11), nil)
  t.equal(collide.ray("solid", 100, 0, 100, 0), ball)
end)

t.test("queries skip the dead and those with collides off, and see a jump at once", function()
  pool.get("ball", { collides = false })
  pool.release(pool.get("ball"))
  local ball = pool.get("ball")
  t.wait()
  ball.x = 500
  t.equal({ collide.nearest("ball", 0, 0, 99), collide.ray("ball", -50, 0, 50, 0) }, {})
  t.equal({ within("ball", 0, 0, 99), within("ball", 500, 0, 1) }, { {}, { ball } })
end)

t.test("nearest and within agree with a plain search", function()
  for _ = 1, 300 do
    pool.get("ball", { x = math.random(999), y = math.random(999), radius = math.random(30) })
  end
  for _ = 1, 100 do
    local at, touching, least = { x = math.random(999), y = math.random(999) }, {}, math.huge
    for o in pool.each("ball") do
      least = math.min(least, distance(o, at))
      if distance(o, at) <= 80.25 + o.radius then touching[#touching + 1] = o end
    end
    t.near(select(2, collide.nearest("ball", at.x, at.y)), least)
    t.equal(within("ball", at.x, at.y, 80.25), touching)
  end
end)

t.test("separate parts two bodies, and the larger gives way less", function()
  collide.separate("ball")
  local small, large = pool.get("ball", -10, 0), pool.get("ball", { x = 10, scale = 3 })
  local apart = pool.get("ball", 500, 0)
  t.wait(60)
  t.near(distance(small, large), 40, 0.5)
  assert(large.x > 10 and large.x - 10 < -10 - small.x)
  t.equal({ apart.x, small.speed }, { 500, 0 })
end)

t.test("a crowd on one point spreads", function()
  collide.separate("ball")
  for _ = 1, 200 do pool.get("ball", 100, 100) end
  t.wait(300)
  local balls = t.objects("ball")
  for i, a in ipairs(balls) do
    for j = 1, i - 1 do assert(distance(a, balls[j]) > 15, distance(a, balls[j])) end
  end
end)

t.test("in a random crowd of any sizes, each neighbour pushes once", function()
  collide.separate("ball")
  for round = 1, 12 do
    local balls, wanted, corner = {}, {}, round % 3 * -5000
    for i = 1, 25 * round do
      local x, y = corner + math.random() * 40 * round, math.random() * 300
      balls[i] = pool.get("ball", { x = x, y = y, scale = round ^ (math.random() * 2 - 1) })
    end
    for i, o in ipairs(balls) do
      local x, y, count, size = 0, 0, 0, 10 * o.scale
      for _, other in ipairs(balls) do
        local apart, other_size = distance(o, other), 10 * other.scale
        if other ~= o and apart < size + other_size then
          local share = other_size ^ 2 / (size ^ 2 + other_size ^ 2)
          local push = math.min((size + other_size - apart) * share * 0.6, 4 * size) / apart
          x, y, count = x + (o.x - other.x) * push, y + (o.y - other.y) * push, count + 1
        end
      end
      local scale = math.min(1, math.sqrt(6 / count), size / math.sqrt(x * x + y * y))
      wanted[i] = { o.x + x * scale, o.y + y * scale }
    end
    t.wait()
    for i, o in ipairs(balls) do
      t.near(o.x, wanted[i][1], 0.1)
      t.near(o.y, wanted[i][2], 0.1)
    end
    pool.release_all()
  end
end)

t.test("strength scales the push, and collide.off ends it", function()
  local function pushed(strength)
    local id = collide.separate("ball", { strength = strength })
    local a = pool.get("ball", 0, 0)
    pool.get("ball", 10, 0)
    t.wait()
    local x = a.x
    collide.off(id)
    t.wait()
    t.equal(a.x, x)
    pool.release_all()
    return -x
  end
  local full = pushed(1)
  assert(full > 0)
  t.near(pushed(0.25), full / 4)
end)

t.test("separate skips children and those with collides off, and carries children along", function()
  collide.separate("ball")
  local root = pool.get("ball")
  local child = pool.get("ball", { parent = root, x = 1 })
  local ghost = pool.get("ball", { x = 2, collides = false })
  t.wait()
  t.equal({ root.x, child.x, ghost.x }, { 0, 1, 2 })
  pool.get("ball", 5, 0)
  t.wait()
  assert(root.x < 0)
  t.near(child.world_x, root.x + 1)
end)

t.test("mistakes are named errors", function()
  t.fails({ "blal", "ball" }, collide.nearest, "blal", 0, 0)
  t.fails("finite", collide.ray, "ball", 0, 0, 0 / 0, 0)
  t.fails("radius", collide.within, "ball", 0, 0, 0 / 0)
  t.fails("strength", collide.separate, "ball", { strength = 2 })
end)
