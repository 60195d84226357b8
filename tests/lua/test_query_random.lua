-- Thousands of queries in a tick, which an index answers, while objects change between them.
-- Positions are whole, so a plain search gives exactly the same answers, ties included.
local t = require("harness")

local random = math.random

pool.define("dot", { radius = 3, group = "all" })
pool.define("blob", { radius = 9, group = "all" })
pool.define("hub", {})

local LAYOUTS = {
  even = function() return random(900), random(900) end,
  line = function() return random(4000), 7 end,
  pile = function() return random(3), random(3) end,
  islands = function() return random(200) + 2500 * random(0, 1), random(200) end,
  strays = function()
    local span = random(30) == 1 and 1400 or 200
    return random(-span, span), random(-span, span)
  end,
}

local function bodies()
  local list = {}
  for o in pool.each("all") do
    if o.collides then list[#list + 1] = { o, o.world_x, o.world_y, o.radius * o.scale } end
  end
  return list
end

local function check_circle(list, x, y)
  local range, radius = random(3) > 1 and random(80) or math.huge, random(60) + 0.25
  local nearest, least, touching, found = nil, math.huge, {}, {}
  for _, body in ipairs(list) do
    local distance = math.sqrt((body[2] - x) ^ 2 + (body[3] - y) ^ 2)
    if distance < least and distance <= range then nearest, least = body[1], distance end
    if distance <= radius + body[4] then touching[#touching + 1] = body[1] end
  end
  t.equal(collide.nearest("all", x, y, range), nearest, "the nearest")
  for o in collide.within("all", x, y, radius) do found[#found + 1] = o end
  t.equal(found, touching, "those within")
end

local function check_ray(list, x, y, to_x, to_y)
  local length, first = math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2), math.huge
  for _, body in ipairs(list) do
    local dx, dy = body[2] - x, body[3] - y
    local along = (dx * (to_x - x) + dy * (to_y - y)) / length
    local half = math.sqrt(body[4] ^ 2 - (dx * dx + dy * dy - along * along))
    if along + half >= 0 and along - half <= length then
      first = math.min(first, math.max(along - half, 0))
    end
  end
  local o, hit_x, hit_y = collide.ray("all", x, y, to_x, to_y)
  t.equal(o ~= nil, first < math.huge, "whether the ray hit")
  if o then t.near(math.sqrt((hit_x - x) ^ 2 + (hit_y - y) ^ 2), first, 0.05) end
end

-- Each changes the object, or makes another, and gives a place to look at.
local function changes(spot, hub)
  return {
    function(o) o.x = spot() end,
    function(o) o.y = select(2, spot()) end,
    function(o) pool.place(o, spot()) end,
    function(o) o.radius = random(10) == 1 and 150 or random(12) end,
    function(o) o.scale = random(3) end,
    function(o) o.collides = not o.collides end,
    function(o) o.parent = hub end,
    function() hub.x = random(-20, 20) end,
    function(o) pool.release(o) end,
    function(o) pool.get("dot", o.world_x + 1, o.world_y) end,
    function(o) spawn.ring("blob", { count = random(80), x = o.world_x, y = o.world_y - 2 }) end,
  }
end

for name, spot in pairs(LAYOUTS) do
  t.test("queries follow changes: " .. name, function()
    math.randomseed(#name)
    for i = 1, 700 do pool.get(i % 3 == 0 and "blob" or "dot", spot()) end
    local all = changes(spot, pool.get("hub"))
    for round = 1, 150 do
      for _ = 1, 110 do collide.nearest("all", 0, 0, 1) end -- enough to earn an index
      local objects = t.objects("all")
      local o = objects[random(#objects)]
      local old_x, old_y = o.world_x, o.world_y
      all[round % #all + 1](o)
      local list = bodies()
      check_circle(list, old_x, old_y)
      if pool.alive(o) then check_circle(list, o.world_x + random(0, 3) * 9, o.world_y) end
      local x, y = spot()
      check_circle(list, x, y)
      check_ray(list, x + 0.3, y + 0.1, x + random(-900, 900), y + random(-900, 900))
    end
  end)
end

local function earn_index(name)
  for _ = 1, 300 do collide.nearest(name, 0, 0, 1) end
end

t.test("a loop over those within sees what it moves ahead of itself", function()
  local dots, visited = {}, {}
  for i = 1, 400 do dots[i] = pool.get("dot", 50 * i, 0) end
  earn_index("dot")
  for o in collide.within("dot", 50, 0, 60) do
    visited[#visited + 1] = o
    if o == dots[1] then dots[2].y, dots[300].x = 999, 50 end
  end
  t.equal(visited, { dots[1], dots[300] })
end)

t.test("queries see movement, crowds, new defaults and a clearing", function()
  local definition = { radius = 4, speed = 600 }
  pool.define("mover", definition)
  local movers = {}
  for i = 1, 400 do movers[i] = pool.get("mover", 0, 50 * i) end
  earn_index("mover")
  t.wait()
  t.equal(collide.nearest("mover", 10, 50, 1), movers[1])
  earn_index("mover")
  definition.radius = 20
  pool.define("mover", definition)
  t.equal(collide.ray("mover", 25, 0, 25, 60), movers[1])
  earn_index("mover")
  pool.release_all("mover")
  t.equal(collide.nearest("mover", 0, 0), nil)
end)

t.test("a row that asks sees where the compiled rows before it went", function()
  local asked = 0
  pool.define("walker", {
    fields = { id = 0 },
    update = function(o)
      o.x = o.x + 100
      if o.id % 40 == 0 then
        earn_index("walker")
        t.equal(collide.nearest("walker", o.x, o.y - 10, 1).id, o.id - 1)
        asked = asked + 1
      end
    end,
  })
  for id = 1, 2000 do pool.get("walker", { id = id, y = 10 * id }) end
  t.wait(3)
  t.equal(asked, 150)
end)

t.test("homing from inside a ring finds the nearest of its targets", function()
  pool.define("missile", { speed = 1, homing = { target = "dot", turn_rate = 1000 } })
  spawn.ring("dot", { count = 500, x = 0, y = 0, radius = 700 })
  local starts = {}
  for _ = 1, 100 do
    local o = pool.get("missile", random(-60, 60), random(20, 60))
    starts[o] = { o.x, o.y, select(2, collide.nearest("dot", o.x, o.y)) }
  end
  t.wait()
  for o, start in pairs(starts) do
    local x, y, distance = table.unpack(start)
    assert(collide.nearest("dot", x + distance * math.cos(o.angle),
      y + distance * math.sin(o.angle), 0.05), "it steers for some other target")
  end
end)
