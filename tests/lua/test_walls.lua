-- Sliding, bouncing, solid objects and edges, on levels made by map.new.
local t = require("harness")
local map = require("quiver.map")

-- # is a wall of 16 pixels.
local function use(picture)
  local rows = {}
  for row in picture:gmatch("%S+") do rows[#rows + 1] = row end
  map.use(map.new { width = #rows[1], height = #rows, tile_size = 16 })
  for y, row in ipairs(rows) do
    for x in row:gmatch("()#") do map.set("tiles", x - 1, y - 1, 1) end
  end
end

local ROOM = "########## " .. ("#........# "):rep(8) .. "##########"

local function at(o, x, y)
  t.near(o.x, x, 0.01, "x")
  t.near(o.y, y, 0.01, "y")
end

t.test("a slider stops flush, goes on along the wall, and keeps its velocity", function()
  local bodies = { { radius = 6 }, { width = 12, height = 12 }, { radius = 2, length = 8 } }
  for _, body in ipairs(bodies) do
    use(ROOM)
    body.walls = "slide"
    pool.define("a", body)
    local o = pool.get("a", { x = 30, y = 30, vx = 60, vy = -600 })
    t.wait(90)
    at(o, 120, 22)
    t.equal({ o.vx, o.vy }, { 60, -600 })
    t.wait(60)
    at(o, 138, 22)
    pool.release(o)
  end
end)

t.test("a body as wide as a corridor finds its way in and through", function()
  use("#####.... #####.... ......... #####.... #####....")
  pool.define("a", { radius = 8, walls = "slide" })
  local o = pool.get("a", { x = 100, y = 43, vx = -60 })
  t.wait(100)
  t.near(o.y, 40, 0.01)
  assert(o.x < 10, o.x)
end)

t.test("a bounce reflects the rest of the path and the velocity, and gives the normal", function()
  use(ROOM)
  local normals, log = t.log()
  pool.define("a", { radius = 4, walls = "bounce", on_wall = function(_, x, y) log { x, y } end })
  local o = pool.get("a", { x = 130, y = 25, vx = 1200, vy = -1200 })
  t.wait()
  at(o, 130, 35)
  t.equal({ o.vx, o.vy, normals }, { -1200, 1200, { { 0, 1 }, { -1, 0 } } })
  t.near(o.angle, 0.75 * math.pi)
end)

t.test("a shot hits what is before the wall, ends there, and spares what is behind", function()
  use("....#.... ....#....")
  local events, log = t.log()
  pool.define("shot", { radius = 2, speed = 9000, walls = "release",
    on_wall = function() log("on_wall") end,
    on_release = function(o, reason) log(("%s %.1f"):format(reason, o.x)) end })
  pool.define("dot", { radius = 1 })
  collide.on("shot", "dot", function(_, dot) log(dot.x) end)
  pool.get("dot", 40, 8)
  pool.get("dot", 100, 8)
  pool.get("shot", 0, 8)
  t.wait()
  t.equal(events, { 40, "on_wall", "wall 62.0" })
end)

t.test("rules follow a bent path, and not the straight line between its ends", function()
  use(ROOM)
  local events, log = t.log()
  pool.define("ball", { radius = 1, walls = "bounce", on_wall = function() log("wall") end })
  pool.define("dot", { radius = 1 })
  collide.on("ball", "dot", function(_, dot) log(dot.x) end)
  for _, p in ipairs { { 100, 37 }, { 80, 67 }, { 60, 37 } } do pool.get("dot", p[1], p[2]) end
  pool.get("ball", { x = 30, y = 67, vx = 6000, vy = -6000 })
  t.wait()
  t.equal(events, { 60, "wall", 100 })
end)

t.test("one that falls comes to rest", function()
  use(ROOM)
  pool.define("a", { radius = 4, gravity = 900, walls = "slide" })
  local o = pool.get("a", 50, 50)
  t.wait(120)
  at(o, 50, 140)
  t.equal(o.vy, 0)
end)

t.test("one in a wall is moved out, on the level, or released", function()
  use(ROOM)
  pool.define("a", { radius = 5, walls = "slide" })
  pool.define("box", { width = 10, height = 10, walls = "slide" })
  pool.define("shot", { radius = 5, walls = "release" })
  local buried, grazing, box = pool.get("a", 2, 80), pool.get("a", 80, 18), pool.get("box", 63, 18)
  local shot, leaving = pool.get("shot", 8, 8), pool.get("shot", { x = 18, y = 50, vx = 60 })
  t.wait()
  at(buried, 21, 80)
  at(grazing, 80, 21)
  at(box, 63, 21)
  t.equal({ pool.alive(shot), pool.alive(leaving) }, { false, true })
  pool.place(buried, 74, 72)
  map.set("tiles", 4, 4, 1)
  t.wait()
  at(buried, 85, 72)
end)

t.test("solids block, report touches, open, and spare their own shots", function()
  local touches = 0
  pool.define("door", { width = 10, height = 40 })
  pool.define("a", { radius = 5, speed = 300, walls = "slide" })
  local id = collide.solid("door")
  collide.on("a", "door", function() touches = touches + 1 end)
  local door, o = pool.get("door", 50, 0), pool.get("a")
  local own = pool.get("a", { x = 50, owner = door })
  t.wait(30)
  at(o, 40, 0)
  at(own, 200, 0)
  t.equal({ touches, map.solid_at(50, 0), map.ray(0, 3, 100, 3) }, { 1, true, 45, 3, -1, 0 })
  door.collides = false
  t.equal(map.solid_at(50, 0), false)
  door.collides = true
  collide.off(id)
  t.wait(10)
  at(o, 90, 0)
end)

t.test("a moving solid pushes at any speed, but not through a wall", function()
  use(ROOM)
  pool.define("ram", { width = 4, height = 60 })
  pool.define("a", { radius = 5, walls = "slide" })
  collide.solid("ram")
  local o = pool.get("a", 40, 80)
  pool.get("ram", 20, 80, 0, 3600)
  t.wait()
  at(o, 87, 80)
  t.wait(3)
  assert(o.x <= 139.01, o.x)
end)

t.test("solids that walls apply to block each other", function()
  use(ROOM)
  pool.define("crate", { width = 10, height = 10, speed = 500, walls = "slide" })
  collide.solid("crate")
  local crates = { pool.get("crate", 30, 80), pool.get("crate", 90, 80), pool.get("crate", 60, 80) }
  t.wait(60)
  for place, x in ipairs { 119, 139, 129 } do at(crates[place], x, 80) end
end)

t.test("rays and points", function()
  use(ROOM)
  t.equal({ map.ray(50, 50, 50, -1e6) }, { 50, 16, 0, 1 })
  t.equal({ map.ray(-1e6, 40, 50, 40) }, { 0, 40, -1, 0 })
  t.equal({ map.ray(50, 50, 60, 60) }, {})
  t.equal({ map.ray(8, 8, 50, 8) }, { 8, 8, -1, 0 })
  t.equal({ map.solid_at(15.9, 50), map.solid_at(16, 50), map.solid_at(-1, 50) },
    { true, false, false })
  t.equal({ map.solid_at(20, 50, 5), map.solid_at(21, 50, 5), map.solid_at(8, 50, 1) },
    { true, false, true })
  map.use(nil)
  t.equal(map.solid_at(8, 8), false)
end)

t.test("two slow bodies that meet head on at a door both get through", function()
  use((".......... "):rep(3) .. ("####..#### "):rep(2) .. (".......... "):rep(5))
  pool.define("goal", { radius = 5 })
  pool.define("slow", { radius = 10, speed = 10, walls = "slide",
    homing = { target = "goal", turn_rate = 12, around_walls = true } })
  collide.separate("slow")
  collide.on("goal", "slow", function(_, o) pool.release(o) end)
  pool.get("goal", 20, 130)
  pool.get("slow", 40, 32, 0)
  pool.get("slow", 120, 32, math.pi)
  t.wait(3000)
  t.equal(pool.count("slow"), 0)
end)

t.test("edges stop, bounce and wrap", function()
  local function after_a_tick(bounds, edge)
    bounds.edge = edge
    pool.define("a", { bounds = bounds })
    local o = pool.get("a", { x = 95, y = 50, vx = 600, vy = bounds.radius and 0 or 60 })
    t.wait()
    return { o.x, o.y, o.vx }
  end
  local box, circle = { x = 0, y = 0, width = 100, height = 100 }, { x = 50, y = 50, radius = 50 }
  for edge, x in pairs { stop = 100, bounce = 95, wrap = 5 } do
    local vx = edge == "bounce" and -600 or 600
    t.equal(after_a_tick(box, edge), { x, 51, vx }, edge)
    t.equal(after_a_tick(circle, edge), { x, 50, vx }, edge)
  end
  t.fails("'release', 'stop', 'bounce' or 'wrap'", after_a_tick, box, "clamp")
end)

t.test("a wrap hits nothing on the way", function()
  pool.define("a", { radius = 2, speed = 600, bounds = { view = 0, edge = "wrap" } })
  pool.define("dot", { radius = 2 })
  collide.on("a", "dot", function() error("hit") end)
  pool.get("dot", 640, 50)
  local o = pool.get("a", 1275, 50)
  t.wait(3)
  at(o, 25, 50)
end)

local function chaser(name, radius)
  pool.define(name, { radius = radius, speed = 120, walls = "slide",
    homing = { target = "hero", turn_rate = 20, around_walls = true } })
  pool.define("hero", {})
end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local TWO_GAPS = [[
  ##############
  #.....#......#
  #............#
  #.....#......#
  #.....#......#
  #.....#......#
  #.....#......#
  #............#
  #............#
  ##############]]

t.test("a small body takes the small gap, and a large one goes round", function()
  use(TWO_GAPS)
  chaser("rat", 5)
  chaser("ogre", 13)
  local hero = pool.get("hero", 170, 40)
  local rat, ogre = pool.get("rat", 40, 40), pool.get("ogre", 40, 40)
  local lowest = { [rat] = 0, [ogre] = 0 }
  for _ = 1, 200 do
    for o, y in pairs(lowest) do lowest[o] = math.max(y, o.y) end
    t.wait()
  end
  assert(distance(rat, hero) < 15 and distance(ogre, hero) < 15)
  assert(lowest[rat] < 60 and lowest[ogre] > 120)
end)

t.test("the way follows tiles and targets, and with none it presses on the wall", function()
  use(TWO_GAPS)
  chaser("rat", 5)
  for _, row in ipairs { 2, 7, 8 } do map.set("tiles", 6, row, 1) end
  local hero, rat = pool.get("hero", 170, 70), pool.get("rat", 40, 70)
  t.wait(60)
  at(rat, 91, 70)
  map.set("tiles", 6, 8, 0)
  t.wait(120)
  assert(distance(rat, hero) < 15)
  pool.place(hero, 24, 24)
  t.wait(180)
  assert(distance(rat, hero) < 15)
end)

t.test("a crowd pours through a gap, and does not pile up on its target", function()
  use(TWO_GAPS)
  chaser("rat", 3)
  collide.separate("rat")
  pool.get("hero", 160, 80)
  for i = 0, 79 do pool.get("rat", 24 + i % 8 * 8, 24 + i // 8 * 8) end
  t.wait(150)
  local rats = t.objects("rat")
  for i, rat in ipairs(rats) do
    assert(rat.x > 112, rat.x)
    for j = 1, i - 1 do assert(distance(rat, rats[j]) > 3, distance(rat, rats[j])) end
  end
end)

t.test("a crowd of bodies that only just fit does not jam in a gap", function()
  use((".....#..... "):rep(3) .. "........... " .. (".....#..... "):rep(3))
  chaser("ogre", 7.5)
  collide.separate("ogre")
  collide.on("ogre", "hero", function(ogre) pool.release(ogre) end)
  pool.get("hero", { x = 150, y = 90, radius = 4 })
  for i = 0, 11 do pool.get("ogre", 16 + i % 2 * 20, 11 + i // 2 * 18) end
  t.wait(1200)
  t.equal(pool.count("ogre"), 0)
end)

t.test("a body backs out of a narrow corner", function()
  chaser("rat", 7)
  pool.define("fence", { radius = 1, length = 100 })
  collide.solid("fence")
  pool.get("fence", 0, -9.9, 0.2)
  pool.get("fence", 0, 9.9, -0.2)
  local hero, rat = pool.get("hero", 90, 0), pool.get("rat", 6, 0)
  t.wait(300)
  assert(distance(rat, hero) < 15)
end)

t.test("an object's own target has a way of its own, while it lives", function()
  use(TWO_GAPS)
  chaser("rat", 5)
  local near, far = pool.get("hero", 24, 70), pool.get("hero", 170, 70)
  local rat, other = pool.get("rat", { x = 60, y = 70, target = far }), pool.get("rat", 60, 70)
  t.wait(120)
  assert(distance(rat, far) < 15 and distance(other, near) < 15)
  pool.release(far)
  t.wait(150)
  assert(distance(rat, near) < 15)
end)

t.test("a shot that starts against a wall flies along it, but not further in", function()
  use(ROOM)
  local shots = {}
  for i, body in ipairs { { radius = 6 }, { width = 12, height = 12 } } do
    body.walls, body.speed = "release", 200
    pool.define("shot" .. i, body)
    shots[i] = pool.get("shot" .. i, 139, 30, math.pi / 2)
    shots[-i] = pool.get("shot" .. i, 139, 30, math.pi / 2 - 0.1)
  end
  t.wait(20)
  for i, shot in pairs(shots) do t.equal(pool.alive(shot), i > 0) end
end)

t.test("each goes to the target that is nearest by the way", function()
  use("........#... ........#... ........#...")
  chaser("rat", 5)
  pool.get("hero", 152, 24)
  local reachable, rat = pool.get("hero", 8, 24), pool.get("rat", 118, 24)
  t.wait(90)
  assert(distance(rat, reachable) < 15)
end)

t.test("the way goes round solids, with no level", function()
  chaser("rat", 5)
  pool.define("fence", { width = 4, height = 200 })
  collide.solid("fence")
  pool.get("fence")
  local hero, rat = pool.get("hero", 30, 0), pool.get("rat", -30, 0)
  t.wait(180)
  assert(distance(rat, hero) < 15)
end)

t.test("a use is a fresh copy, and mistakes are named", function()
  local level = map.new { width = 4, height = 3, tile_size = 8 }
  t.equal({ level.width, level.height, level.tile_width, level.objects }, { 4, 3, 8, {} })
  t.fails("call map.use first", map.get, "tiles", 0, 0)
  map.use(level)
  map.set("tiles", 3, 2, 7, "xd")
  t.equal({ map.get("tiles", 3, 2), map.get("tiles", 4, 2) }, { 7, 0 })
  map.use(level)
  t.equal(map.get("tiles", 3, 2), 0)
  t.fails("did you mean 'tiles'", map.get, "tile", 0, 0)
  t.fails("the column must be a whole number from 0 to 3", map.set, "tiles", 4, 0, 1)
  t.fails("the tile must be", map.set, "tiles", 0, 0, 256)
  t.fails("a layer's name", map.get, 0, 0, "tiles")
  t.fails("such as // gives", map.get, "tiles", 0.5, 0)
  t.fails("an option of map.load", map.use, level, { solid = "tiles" })
  t.fails("once for each", collide.solid, "a", "b")
  t.fails("inside homing", pool.define, "lost", { around_walls = true })
  t.fails("'slide', 'bounce' or 'release'", pool.define, "lost", { walls = true })
  t.fails("x, y and d", map.set, "tiles", 0, 0, 1, "h")
  t.fails("did you mean 'tile_size'", map.new, { width = 1, height = 1, tilesize = 8 })
  t.fails("is too large", map.new, { width = 16384, height = 16384, tile_size = 8 })
  t.fails("from map.load or map.new", map.use, "level.tmx")
  t.fails("no layer 'Roof'", map.use, level, { z = { Roof = 1 } })
  t.fails("needs a target", pool.define, "a", { homing = { turn_rate = 1, around_walls = true } })
end)
