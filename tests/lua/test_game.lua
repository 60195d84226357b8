-- The tick, pause, restart, and what a script may do where.
local t = require("harness")

pool.define("dot", { radius = 1 })
pool.define("wall", { radius = 1 })

local declared_hits = 0
collide.on("dot", "wall", function() declared_hits = declared_hits + 1 end)

local got_at_load, load_message = pcall(pool.get, "dot")

t.test("a file's top level cannot get objects", function()
  assert(not got_at_load and load_message:find("game.on_start", 1, true), load_message)
end)

t.test("the clock counts whole ticks from 0", function()
  local at_start
  function game.on_start() at_start = { game.tick, game.time } end
  game.restart()
  t.wait(7200)
  t.equal(at_start, { 0, 0 })
  t.equal({ game.tick, game.time }, { 7200, 120 })
end)

t.test("the steps of a tick come in order", function()
  local order, note = t.log()
  local function noting(name) return function() note(name) end end
  pool.define("actor", {
    radius = 1, lifetime = 1 / 60, update = noting("move"), on_release = noting("expire"),
  })
  difficulty.define { { at = 0, count = 1, interval = 1 / 60 } }
  function game.on_start()
    game.on_difficulty, game.on_wave = noting("level"), noting("wave")
    game.on_late_update = noting("late")
    collide.on("actor", "wall", noting("hit"))
    pool.get("actor")
    pool.get("wall")
  end
  game.restart()
  t.wait()
  note("update")
  t.wait()
  t.equal(order, { "level", "wave", "update", "move", "hit", "expire", "late", "wave" })
end)

t.test("a pause holds everything but on_update, from the next tick", function()
  local o, late_updates = pool.get("dot", 0, 0, 0, 60), 0
  function game.on_late_update() late_updates = late_updates + 1 end
  game.pause(true)
  t.wait(10)
  t.equal({ game.paused, game.tick, late_updates, o.age }, { true, 1, 1, 1 / 60 })
  game.pause(false)
  t.wait(2)
  t.equal({ game.paused, game.tick, late_updates }, { false, 3, 2 })
  t.near(o.x, 2)
end)

t.test("a restart clears objects and the pause, and refuses gets meanwhile", function()
  local answer
  pool.define("splitter", { on_release = function() answer = { pool.get("dot") } end })
  pool.get("splitter")
  game.pause(true)
  t.wait(2)
  game.restart()
  t.wait()
  t.equal(answer, { nil, "clearing" })
  t.equal({ pool.count(), game.paused, game.tick }, { 0, false, 1 })
end)

t.test("a restart drops the rules of hooks and keeps declared ones", function()
  local hook_hits = 0
  collide.on("dot", "wall", function() hook_hits = hook_hits + 1 end)
  game.restart()
  t.wait()
  declared_hits = 0
  pool.get("dot")
  pool.get("wall")
  t.wait()
  t.equal({ hook_hits, declared_hits }, { 0, 1 })
end)

t.test("on_draw cannot change the simulation or its random stream", function()
  local o, allowed = pool.get("dot"), nil
  function game.on_draw()
    math.random()
    allowed = {
      (pcall(pool.get, "dot")), (pcall(pool.release, o)), (pcall(function() o.x = 1 end)),
      (pcall(spawn.ring, "dot", { count = 1 })), (pcall(game.restart)), (pcall(difficulty.stop)),
    }
  end
  math.randomseed(3)
  local expected = math.random()
  math.randomseed(3)
  t.wait(2)
  t.equal(allowed, { false, false, false, false, false, false })
  t.equal(math.random(), expected)
end)

t.test("misspelt hooks and settings suggest the nearest", function()
  t.fails("on_update", function() game.on_updte = print end)
  t.fails("title", game.config, { titel = "x" })
end)

t.test("require loads a module once and names a missing one", function()
  assert(require("harness") == t)
  t.fails("no.such", require, "no.such")
end)

t.test("there is no way to files, processes or bytecode", function()
  for _, name in ipairs { "io", "os", "dofile", "loadfile" } do t.equal(_G[name], nil, name) end
  t.equal(load("\27Lua"), nil)
  t.equal(load("return 1 + 1")(), 2)
end)

t.test("the seed and arguments are there to read", function()
  t.equal({ game.seed, game.args, game.width, game.height }, { 1, {}, 1280, 720 })
end)
