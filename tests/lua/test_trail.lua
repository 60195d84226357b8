-- Curved lasers. Their pixels are tested in ../e2e.
local t = require("harness")

local TICKS = 30

local function define(more)
  local laser = { radius = 4, speed = 300, trail = { seconds = TICKS / 60, collides = true } }
  for key, value in pairs(more or {}) do laser[key] = value end
  pool.define("laser", laser)
  pool.define("dot", { radius = 2 })
end

local function touches(x, y, radius)
  local found = false
  for _ in collide.within("laser", x, y, radius or 0) do found = true end
  return found
end

t.test("the tail hits as its object, once, and passes on", function()
  define()
  local hits, log = t.log()
  collide.on("dot", "laser", function(_, laser, x) log { laser, math.floor(x + 0.5) } end)
  local o = pool.get("laser", 0, 0)
  t.wait(40)
  pool.get("dot", 100, 5)
  pool.get("dot", 40, 0)
  pool.get("dot", 100, 7)
  t.wait(30)
  t.equal(hits, { { o, 100 } })
end)

t.test("nothing tunnels through it", function()
  define()
  local hits = 0
  collide.on("dot", "laser", function() hits = hits + 1 end)
  pool.get("laser", 0, 0)
  t.wait(30)
  pool.get("dot", 80, -500, math.pi / 2, 60000)
  t.wait()
  t.equal(hits, 1)
  local _, x, y = collide.ray("laser", 70, -100, 70, 100)
  t.near(x, 70)
  t.near(y, -4, 0.01)
end)

t.test("a plain trail does not hit, nor does a laser whose collides is off", function()
  define { trail = { seconds = 1 } }
  local o = pool.get("laser", 0, 0)
  t.wait(20)
  t.equal(touches(50, 0), false)
  define()
  t.wait(20)
  t.equal(touches(150, 0), true)
  o.collides = false
  t.equal(touches(150, 0), false)
end)

t.test("a long jump leaves a gap, and a new life has no trail", function()
  define { max = 1 }
  local o = pool.get("laser", 0, 0)
  t.wait(10)
  pool.place(o, 500, 0)
  t.wait(10)
  t.equal({ touches(20, 0), touches(250, 0), touches(520, 0) }, { true, false, true })
  pool.release(o)
  pool.get("laser", 0, 300)
  t.wait()
  t.equal(touches(520, 0), false)
end)

t.test("bounds wait for the tail", function()
  define { bounds = { x = 0, y = -9, width = 98, height = 18 } }
  local o = pool.get("laser", 0, 0)
  t.wait(49)
  t.equal(pool.alive(o), true)
  t.wait(2)
  t.equal(pool.alive(o), false)
end)

local function distance_to(path, x, y)
  local least = math.huge
  for i = math.max(2, #path - TICKS + 1), #path do
    local ax, ay = path[i - 1][1], path[i - 1][2]
    local dx, dy = path[i][1] - ax, path[i][2] - ay
    local along = math.max(0, math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
    least = math.min(least, math.sqrt((ax + dx * along - x) ^ 2 + (ay + dy * along - y) ^ 2))
  end
  return least
end

t.test("rules and queries agree with the distance to each path", function()
  math.randomseed(13)
  define()
  local paths, hit, agreed = {}, {}, 0
  collide.on("dot", "laser", function(dot, laser) hit[dot][laser] = true end)
  for _ = 1, 40 do
    local o = pool.get("laser", math.random(600), math.random(600), math.random() * 7)
    o.turn, paths[o] = math.random(-9, 9), { { o.x, o.y } }
  end
  function game.on_late_update()
    for o, path in pairs(paths) do path[#path + 1] = { o.x, o.y } end
  end
  for _ = 1, 5 do
    t.wait(11)
    for _ = 1, 150 do hit[pool.get("dot", math.random(600), math.random(600))] = {} end
    t.wait()
    for dot in pool.each("dot") do
      local found = {}
      for o in collide.within("laser", dot.x, dot.y, 2) do found[o] = true end
      for o, path in pairs(paths) do
        local gap = distance_to(path, dot.x, dot.y) - 6
        if math.abs(gap) > 0.01 then
          t.equal({ found[o], hit[dot][o] }, gap < 0 and { true, true } or {})
        end
        agreed = agreed + (gap < 0 and 1 or 0)
      end
    end
    pool.release_all("dot")
  end
  assert(agreed > 50)
end)

t.test("a wrong trail is explained", function()
  t.fails("trail needs seconds", define, { trail = {} })
  t.fails("trail.seconds must be at most 10", define, { trail = { seconds = 11 } })
  t.fails("cannot find 'none.png'", define, { trail = { seconds = 1, sprite = "none.png" } })
end)
