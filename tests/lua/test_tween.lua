local t = require("harness")
local tween = require("quiver.tween")

pool.define("mover", { radius = 2, fields = { charge = 0 } })
pool.define("post", { radius = 2 })
pool.define("slider", { radius = 2, walls = "slide" })
pool.define("leaver", { bounds = { x = 0, y = 0, radius = 50 } })

t.test("it takes its time, and ends on the very value", function()
  local o, plain = pool.get("mover"), { 10, size = 1 }
  tween.to(o, 1, { x = 600, charge = 0.1 })
  tween.to(plain, 0.5, { 20, size = 0.3 }, { ease = "in_quad" })
  tween.to(camera, 0.25, { zoom = 2 })
  t.wait(15)
  t.equal({ o.x, plain[1], camera.zoom }, { 150, 12.5, 2 })
  t.wait(45)
  t.equal({ o.x, o.charge, plain }, { 600, 0.1, { 20, size = 0.3 } })
  o.x = 0
  t.wait()
  t.equal(o.x, 0)
end)

t.test("every curve runs from 0 to 1 with no jump", function()
  local count = 0
  for name, curve in pairs(tween.ease) do
    count = count + 1
    t.near(curve(0), 0, 1e-9, name)
    t.near(curve(1), 1, 1e-9, name)
    for i = 1, 1000 do t.near(curve(i / 1000), curve((i - 1) / 1000), 0.05, name) end
  end
  t.equal({ count, tween.ease.out_cubic(0.5), tween.ease.in_out_quad(0.25) }, { 31, 0.875, 0.125 })
  t.near(tween.ease.out_bounce(0.5), 0.765625)
  t.near(tween.ease.out_elastic(0.5), 1.015625)
  assert(tween.ease.out_back(0.7) > 1)
end)

t.test("its moves are swept, among few objects and among many", function()
  local hits = 0
  collide.on("mover", "post", function() hits = hits + 1 end)
  for _, count in ipairs { 1, 300 } do
    hits = 0
    for row = 1, count do
      pool.get("post", 333, row * 20)
      tween.to(pool.get("mover", 0, row * 20), 0.05, { x = 3000 })
    end
    t.wait(4)
    t.equal(hits, count)
    pool.release_all()
  end
end)

t.test("children follow, walls stop it, and bounds end it", function()
  collide.solid("post")
  pool.get("post", 100, 0)
  local stopped, leaver, parent = pool.get("slider"), pool.get("leaver"), pool.get("mover", 0, 90)
  local child = pool.get("mover", { parent = parent, x = 5 })
  for _, o in ipairs { stopped, leaver, parent } do tween.to(o, 0.05, { x = 900 }) end
  t.wait(3)
  t.near(stopped.x, 96, 0.1)
  t.equal({ pool.alive(leaver), child.world_x }, { false, 905 })
end)

t.test("it ends with its object, and does not reach the next in that slot", function()
  local o = pool.get("mover")
  tween.to(o, 0.05, { x = 100 }, { on_end = error })
  pool.release(o)
  local next_one = pool.get("mover")
  t.wait(5)
  t.equal(next_one.x, 0)
end)

t.test("a later tween takes over only the fields that it names", function()
  local box = { x = 0, y = 0 }
  tween.to(box, 1, { x = 60, y = 60 })
  t.wait(30)
  tween.to(box, 0.1, { x = -5 })
  t.wait(30)
  t.equal(box, { x = -5, y = 60 })
end)

t.test("cancel takes a tween or a target", function()
  local box = { x = 0, y = 0, z = 0 }
  local first = tween.to(box, 1, { x = 60 })
  tween.to(box, 1, { y = 60 })
  tween.to(box, 1, { z = 60 })
  t.wait(15)
  tween.cancel(first)
  t.wait(15)
  tween.cancel(box)
  tween.cancel(first)
  t.wait(5)
  t.equal(box, { x = 15, y = 30, z = 30 })
end)

t.test("wait holds a task, and on_end may start the next", function()
  local log, add = t.log()
  local box, doomed = { x = 0 }, pool.get("mover")
  task.start(function()
    add(tween.to(box, 0.1, { x = 1 }, { wait = true }))
    add(game.tick)
    add(tween.to(doomed, 0.1, { x = 1 }, { wait = true }))
  end)
  tween.to(camera, 0.05, { x = 0 }, { on_end = function(it) tween.to(it, 0.05, { x = 7 }) end })
  t.wait(8)
  pool.release(doomed)
  t.wait(8)
  t.equal({ log, camera.x }, { { true, 7, false }, 7 })
end)

t.test("it ends with the task that waits for it", function()
  local waited, free = { x = 0 }, { x = 0 }
  local id = task.start(function()
    tween.to(free, 0.5, { x = 30 })
    tween.to(waited, 0.5, { x = 30 }, { wait = true })
  end)
  t.wait(10)
  t.equal({ task.alive(id), task.cancel(id), task.alive(id), task.alive(nil) },
    { true, true, false, false })
  t.wait(30)
  t.near(waited.x, 10)
  t.equal(free.x, 30)
end)

t.test("a pause or a freeze holds it, unless it began in the pause", function()
  local before, during, o = { x = 0 }, { x = 0 }, pool.get("mover")
  tween.to(before, 1, { x = 60 })
  tween.to(o, 1, { x = 60 })
  pool.freeze(o, true)
  game.pause(true)
  tween.to(during, 1, { x = 60 })
  t.wait(30)
  t.equal({ before.x, during.x, o.x }, { 1, 30, 0 })
  game.pause(false)
  pool.freeze(o, false)
  t.wait(16)
  t.equal(o.x, 15)
end)

t.test("colours mix by channel, and overshooting breaks nothing", function()
  local o = pool.get("mover", { color = 0xFF0000 })
  tween.to(o, 1, { color = 0x0000FF })
  tween.to(o, 1, { radius = 0 }, { ease = "out_elastic" })
  tween.to(camera, 1, { zoom = 0.01 }, { ease = "out_back" })
  t.wait(30)
  t.equal(o.color, 0x800080)
  t.wait(30)
  t.equal({ o.color, o.radius, camera.zoom }, { 0x0000FF, 0, 0.01 })
end)

local survivor = { x = 0 }
t.test("one is left running", function() tween.to(survivor, 1, { x = 60 }) end)
t.test("and the restart has ended it", function()
  t.wait(5)
  t.equal(survivor.x, 1)
end)

t.test("mistakes are named at the caller's line", function()
  local o, to = pool.get("mover"), function(...) tween.to(...) end
  t.fails({ "test_tween.lua:", "out_cubc", "out_cubic" },
    to, o, 1, { x = 1 }, { ease = "out_cubc" })
  t.fails({ "eaze", "ease" }, to, o, 1, { x = 1 }, { eaze = "linear" })
  t.fails({ "test_tween.lua:", "chrage", "charge" }, to, o, 1, { chrage = 1 })
  t.fails("read-only", to, o, 1, { age = 1 })
  t.fails("the target's size must be a finite number, not nil", to, {}, 1, { size = 1 })
  t.fails("finite", to, o, 1, { x = 0 / 0 })
  t.fails("the time", to, o, { x = 1 }, 1)
  t.fails("only in a task", to, o, 1, { x = 1 }, { wait = true })
  t.fails("name a field", to, o, 1, {})
  pool.release(o)
  t.fails("dead", to, o, 1, { x = 1 })
end)
