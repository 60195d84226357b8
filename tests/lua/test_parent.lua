-- Objects in the frame of another.
local t = require("harness")

local ends, note_end = t.log()
local function on_release(o, reason) note_end(o.type .. " " .. reason) end

-- The child's type comes first, so that it moves before its parent does.
pool.define("limb", { radius = 2, on_release = on_release })
pool.define("root", { on_release = on_release })
pool.define("post", { radius = 2 })
pool.define("link", { max = 200000 })

local function assert_at(o, x, y)
  t.near(o.world_x, x, 0.01, "world_x")
  t.near(o.world_y, y, 0.01, "world_y")
end

local function take_ends()
  local taken = table.move(ends, 1, #ends, 1, {})
  for i = #ends, 1, -1 do ends[i] = nil end
  return taken
end

t.test("a child is moved, turned and scaled through its root, at once", function()
  local root = pool.get("root", 100, 50)
  local arm = pool.get("limb", { parent = root, x = 10, angle = 0.25, scale = 3 })
  local hand = pool.get("limb", { parent = arm, x = 1 })
  assert_at(hand, 113, 50)
  root.rotation, root.scale, root.x = math.pi / 2, 2, 200
  assert_at(arm, 200, 70)
  assert_at(hand, 200, 76)
  t.near(arm.world_angle, math.pi / 2 + 0.25)
  t.equal({ arm.x, arm.y, arm.scale, arm.parent }, { 10, 0, 3, root })
end)

t.test("a child's velocity is in its parent's frame", function()
  local root = pool.get("root", { vx = 60, rotation = math.pi / 2, scale = 2 })
  local limb = pool.get("limb", { parent = root, vx = 60 })
  t.wait(10)
  t.near(limb.x, 10)
  assert_at(limb, 10, 20)
end)

t.test("during movement a child's world values are those from before it", function()
  local seen, note = t.log()
  pool.define("watcher", { update = function(o) note(o.world_x) end })
  pool.get("watcher", { parent = pool.get("root", { vx = 60 }) })
  t.wait(3)
  t.equal(seen, { 0, 1, 2 })
end)

t.test("a child is swept with its parent, but not along a jump", function()
  local hits, note = t.log()
  collide.on("limb", "post", function(_, post) note(post.x) end)
  pool.get("post", 50, 10)
  pool.get("post", 300, 10)
  local root = pool.get("root", { vx = 6000 })
  pool.get("limb", { parent = root, y = 10 })
  t.wait()
  pool.place(root, 500, 0)
  t.wait()
  t.equal(hits, { 50 })
end)

t.test("bodies, queries, aiming and bounds use world values", function()
  local root = pool.get("root", { x = 500, scale = 10 })
  local limb = pool.get("limb", { parent = root, y = 50 })
  t.equal({ collide.nearest("limb", 500, 490) }, { limb, 10 })
  t.equal(collide.within("limb", 500, 481, 0)(), limb)
  spawn.fan("post", { count = 1, x = 0, y = 0, spread = 0, speed = 1, aim = limb })
  t.near(t.objects("post")[1].angle, math.pi / 4)

  pool.define("fenced", { bounds = { x = 500, y = 0, radius = 30 } })
  local fenced = pool.get("fenced", { parent = root })
  root.vx = 60
  t.wait(29)
  assert(pool.alive(fenced))
  t.wait(3)
  assert(not pool.alive(fenced))
end)

t.test("children are released with their parent, after it", function()
  take_ends()
  local root = pool.get("root")
  pool.get("limb", { parent = pool.get("limb", { parent = root }) })
  pool.release(pool.get("limb", { parent = root }))
  pool.release(root, "shot")
  t.equal(take_ends(), { "limb released", "root shot", "limb parent", "limb parent" })
  t.equal(pool.count(), 0)
end)

t.test("a restart gives every part the reason cleared", function()
  take_ends()
  pool.get("root", { parent = pool.get("limb") })
  game.restart()
  t.wait()
  t.equal(take_ends(), { "limb cleared", "root cleared" })
end)

t.test("a child that left, or a slot's next object, is not taken along", function()
  local first, second = pool.get("root", 100, 0), pool.get("root", 200, 0)
  local moved = pool.get("limb", { parent = first, x = 1 })
  local freed = pool.get("limb", { parent = first, x = 2 })
  pool.release(pool.get("limb", { parent = first }))
  local reused = pool.get("limb", 3, 0)
  moved.parent, freed.parent = second, nil
  pool.release(first)
  t.equal({ moved.world_x, freed.world_x, reused.world_x }, { 201, 2, 3 })
  t.equal({ freed.parent, reused.parent }, {})
end)

t.test("a cycle or a dead parent is an error that changes nothing", function()
  local root = pool.get("root")
  local limb = pool.get("limb", { parent = root })
  local tip = pool.get("limb", { parent = limb })
  t.fails("cycle", function() root.parent = tip end)
  t.fails("cycle", function() tip.parent = tip end)
  t.equal({ root.parent, limb.parent, tip.parent }, { nil, root, limb })
  pool.release(root)
  t.fails("dead 'root'", pool.get, "limb", { parent = root })
  t.equal(pool.count(), 0)
end)

t.test("one part of a parent and child can be refused", function()
  pool.define("scarce", { max = 1 })
  pool.define("whole", { on_spawn = function(o)
    if not pool.get("scarce", { parent = o }) then pool.release(o) end
  end })
  local first, second = pool.get("whole"), pool.get("whole")
  t.equal({ pool.alive(first), pool.alive(second) }, { true, false })
  t.equal({ pool.stats("scarce").dropped, pool.count() }, { 1, 2 })
end)

t.test("recycling takes the children along, and never gives a child a dead parent", function()
  pool.define("only", { max = 1, overflow = "recycle" })
  local limb = pool.get("limb", { parent = pool.get("only") })
  local only = pool.get("only")
  assert(not pool.alive(limb))
  t.equal({ pool.get("only", { parent = only }) }, { nil, "full" })
end)

t.test("a family of any depth moves and is released", function()
  local top = pool.get("link", { vx = 60 })
  local last = top
  for _ = 1, 100000 do last = pool.get("link", { parent = last, y = 1 }) end
  t.wait()
  assert_at(last, 1, 100000)
  pool.release(top)
  t.equal(pool.count(), 0)
end)
