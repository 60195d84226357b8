-- Random scenes against the brute-force reference. In straight lines convex bodies meet at
-- most once, so each pair must be reported once or never, in the right tick and order.
local t = require("harness")
local reference = require("reference")

local TICKS = 3
local SLACK = 0.02 -- pixels; closer calls than this may go either way in 32-bit floats

local function between(low, high) return low + math.random() * (high - low) end

local SIZES = {
  circle = function(size) return { radius = between(1, size) } end,
  capsule = function(size)
    return { radius = between(1, size / 2), length = between(1, 4 * size) }
  end,
  box = function(size) return { width = between(1, 2 * size), height = between(1, 2 * size) } end,
}
for _, group in ipairs { "a", "b" } do
  for shape in pairs(SIZES) do pool.define(group .. "_" .. shape, { group = group }) end
end

local function populate(group, count, scene, shapes)
  local bodies = {}
  for i = 1, count do
    local shape = shapes[math.random(#shapes)]
    local fields = SIZES[shape](math.random() < (scene.huge or 0) and 300 or 10)
    if shape ~= "circle" and math.random() < (scene["long_" .. group] or 0) then
      local side = shape == "capsule" and "length" or ({ "width", "height" })[math.random(2)]
      fields[side] = between(200, 1500)
    end
    fields.x, fields.y = between(-scene.span, scene.span), between(-scene.span, scene.span)
    fields.angle, fields.scale = between(-math.pi, math.pi), between(0.5, 1.5)
    fields.speed = math.max(0, between(-100, math.random() < (scene.fast or 0) and 30000 or 600))
    local o = pool.get(group .. "_" .. shape, fields)
    bodies[i] = reference.body(o)
    bodies[i].object = o
  end
  return bodies
end

-- Returns how many hits there were.
local function check(scene, shapes)
  local first = populate("a", scene.a, scene, shapes)
  local second = scene.b and populate("b", scene.b, scene, shapes) or first
  local hits, hits_of, start = {}, {}, game.tick
  for _, body in ipairs(first) do hits_of[body.object] = {} end
  local rule = collide.on("a", scene.b and "b" or "a", function(a, b)
    local hit = { tick = game.tick - start, repeated = hits_of[a][b] }
    hits[#hits + 1], hits_of[a][b] = hit, hit
    if not scene.b then hits_of[b][a] = hit end
  end)
  t.wait(TICKS)
  collide.off(rule)
  pool.release_all()

  for i, a in ipairs(first) do
    for j = scene.b and 1 or i + 1, #second do
      local hit = hits_of[a.object][second[j].object]
      local earliest, latest = reference.contact(a, second[j], TICKS, SLACK)
      if latest and not hit then error(("bodies %d and %d met unreported"):format(i, j)) end
      if hit then hit.earliest, hit.latest = earliest, latest or TICKS end
    end
  end
  local clock = 0
  for _, hit in ipairs(hits) do
    assert(hit.earliest, "a hit between bodies that never meet, or a repeated one")
    clock = math.max(clock, hit.earliest, hit.tick)
    assert(clock <= math.min(hit.latest, hit.tick + 1) + 1e-4, "a hit out of order")
  end
  return #hits
end

local SCENES = {
  { name = "few targets", a = 300, b = 3, span = 90 },
  { name = "few shots", a = 2, b = 300, span = 70 },
  { name = "many targets", a = 300, b = 150, span = 400 },
  { name = "fast bodies", a = 200, b = 100, span = 700, fast = 0.1 },
  { name = "huge bodies", a = 200, b = 100, span = 1500, huge = 0.04, fast = 0.02 },
  { name = "one group", a = 200, span = 400, fast = 0.03, huge = 0.01 },
}
local MIXES = { { "circle" }, { "circle", "capsule", "box" } }

for number, scene in ipairs(SCENES) do
  for _, shapes in ipairs(MIXES) do
    t.test(scene.name .. ": " .. table.concat(shapes, ", "), function()
      math.randomseed(number)
      local hits = 0
      for _ = 1, 3 do hits = hits + check(scene, shapes) end
      assert(hits >= 20, "too few hits to show anything")
    end)
  end
end

local LONG_SCENES = {
  { name = "a few long targets", a = 300, b = 6, span = 300, long_b = 1 },
  { name = "many long targets", a = 250, b = 120, span = 2500, long_b = 0.9, fast = 0.03 },
  { name = "long bodies against a few", a = 300, b = 3, span = 500, long_a = 1 },
  { name = "long bodies against many", a = 200, b = 100, span = 2500, long_a = 0.9, huge = 0.01 },
  { name = "long bodies in one group", a = 150, span = 2500, long_a = 0.4 },
}

for number, scene in ipairs(LONG_SCENES) do
  t.test(scene.name, function()
    math.randomseed(number)
    assert(check(scene, { "capsule", "box", "capsule", "box", "circle" }) >= 10, "too few hits")
  end)
end

t.test("thousands of lasers that pass a crowd by are not too many pairs", function()
  local hits = 0
  collide.on("a", "b", function() hits = hits + 1 end)
  for i = 1, 2000 do pool.get("a_capsule", { y = -20 - i / 4, radius = 2, length = 3000 }) end
  for i = 1, 20000 do pool.get("b_circle", { x = i % 1000, y = i // 50, radius = 3 }) end
  pool.get("b_circle", { x = 1400, y = -16, radius = 2.3 })
  t.wait()
  t.equal(hits, 1)
end)

t.test("a long laser sweeps what it turns past, on either side of a rule", function()
  for _, lasers in ipairs { 1, 300 } do
    local hits = 0
    local rule = collide.on("a", "b", function() hits = hits + 1 end)
    pool.get("a_capsule", { radius = 1, length = 2000, turn = 6 })
    for i = 2, lasers do pool.get("a_capsule", { y = 5000 + i, radius = 1, length = 2000 }) end
    for i = 1, 20 do pool.get("b_circle", { x = 800 + i, y = 40, radius = 1 }) end
    t.wait()
    t.equal(hits, 20)
    collide.off(rule)
    pool.release_all()
  end
end)
