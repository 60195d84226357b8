local t = require("harness")
local map, scene, tween = require("quiver.map"), require("quiver.scene"), require("quiver.tween")

game.config { id = "scenes" }
pool.define("thing", { radius = 4, speed = 60 })
pool.define("bomb", { on_release = function() pool.get("thing") end })
scene.define("empty", {})

local function test(name, body)
  t.test(name, function()
    local _ <close> = setmetatable({}, { __close = function() scene.go("empty") end })
    body()
  end)
end

local function define_logged(name, add)
  local hooks = {}
  for _, hook in ipairs { "enter", "leave", "resume" } do
    hooks[hook] = function(...) add(table.concat({ hook, name, ... }, " ")) end
  end
  scene.define(name, hooks)
end

test("changes come at the end of the tick, in order, with their arguments", function()
  local log, add = t.log()
  for _, name in ipairs { "a", "b", "c" } do define_logged(name, add) end
  scene.go("c")
  scene.go("a", 1)
  scene.push("b", 2)
  scene.push("c")
  t.equal(log, {})
  t.wait()
  t.equal(scene.current(), "c")
  scene.pop("done")
  t.wait()
  t.equal({ scene.current(), game.paused }, { "b", true })
  scene.go("c")
  t.wait()
  t.equal(log, { "enter a 1", "enter b 2", "enter c", "leave c", "resume b done", "leave b",
    "leave a", "enter c" })
  t.equal(game.paused, false)
end)

test("only the top scene updates, and all draw from the bottom up", function()
  local log, add = t.log()
  for _, name in ipairs { "a", "b" } do
    scene.define(name, {
      update = function() add(name) end, draw = function() add(name:upper()) end,
    })
  end
  scene.go("a")
  scene.push("b")
  t.wait(2)
  t.equal(table.concat(log), "ABbAB")
end)

test("a pushed scene holds the world, while its own tasks and tweens run", function()
  local o, world_runs, own_runs, box = nil, 0, 0, { under = 0, over = 0 }
  scene.define("world", { enter = function()
    o = pool.get("thing")
    task.every(0.1, function() world_runs = world_runs + 1 end)
    tween.to(box, 1, { under = 60 })
  end })
  scene.define("dialog", { enter = function()
    task.every(0.1, function() own_runs = own_runs + 1 end)
    tween.to(box, 0.25, { over = 9 })
    task.after(0.5, scene.pop)
  end })
  scene.go("world")
  t.wait(3)
  scene.push("dialog")
  local tick = game.tick
  t.wait(30)
  t.equal({ scene.current(), game.tick, world_runs, own_runs }, { "dialog", tick, 0, 5 })
  t.equal(box, { under = 3, over = 9 })
  t.near(o.x, 3)
  t.wait(4)
  t.equal({ scene.current(), game.tick, world_runs, own_runs }, { "world", tick + 4, 1, 5 })
end)

test("a plain pause still holds every task, after a scene has been popped", function()
  local runs = 0
  scene.push("empty")
  t.wait()
  scene.pop()
  t.wait()
  game.pause(true)
  task.after(0, function() runs = runs + 1 end)
  t.wait(5)
  t.equal(runs, 0)
end)

test("1,000 visits leave nothing behind, and spare what was there before", function()
  local calls, kept_calls, box = 0, 0, { x = 0 }
  local function count() calls = calls + 1 end
  local kept, level = pool.get("thing"), map.new { width = 2, height = 2, tile_size = 8 }
  scene.define("busy", { enter = function()
    pool.get("bomb")
    local o = pool.get("thing", { parent = kept })
    task.every(0, count)
    task.start(function()
      task.start(function() while true do count() task.wait() end end, task.current())
      task.wait(99)
    end, o)
    event.on("ping", function() count() end)
    collide.on("thing", "thing", count, { every = 0, margin = 1e4 })
    tween.to(box, 9, { x = math.random() })
    audio.play("hit.wav", { loop = true })
    map.use(level)
    map.set("tiles", 0, 0, 1)
    pool.freeze("thing", true)
    game.speed(0.5)
    input.typing(true)
  end })
  event.on("ping", function() kept_calls = kept_calls + 1 end)
  local function visit(times)
    for number = 1, times do
      scene.push("busy")
      t.wait(2)
      if number % 2 == 0 then scene.pop() else scene.pop(1) end
      t.wait()
    end
    for _ = 1, 4 do collectgarbage() end
    return collectgarbage("count")
  end
  local warm = visit(50)
  t.near(visit(1000), warm, 4, "memory in KiB")
  local x = box.x
  calls = 0
  pool.get("thing")
  event.emit("ping")
  t.wait(3)
  t.equal({ calls, kept_calls, pool.count(), box.x }, { 0, 1, 2, x })
  t.equal({ pool.frozen(kept), game.speed(), input.typing(), map.solid_at(1, 1), game.paused },
    { false, 1, false, false, false })
end)

test("a restart enters the bottom scene again, unless its tick chose another", function()
  local log, add = t.log()
  for _, name in ipairs { "a", "b", "c" } do define_logged(name, add) end
  scene.go("a", 7)
  scene.push("b")
  t.wait()
  game.restart()
  scene.push("c")
  t.wait()
  function game.on_start() scene.go("b") end
  game.restart()
  scene.go("c")
  t.wait()
  game.restart()
  t.wait()
  t.equal(log, { "enter a 7", "enter b", "leave b", "leave a", "enter a 7", "leave a", "enter c",
    "leave c", "enter b" })
end)

test("mistakes are named at the caller's line", function()
  t.fails({ "test_scene.lua:", "emtpy", "empty" }, function() scene.go("emtpy") end)
  t.fails({ "entre", "enter" }, scene.define, "x", { entre = print })
  t.fails("must be a function", scene.define, "x", { draw = 1 })
  t.fails("no scene has been pushed", scene.pop)
  t.fails("top level", require("quiver.plugin").on, "update", print)
end)
