-- What `motion` may and may not do. test_compiled_random.lua checks its arithmetic.
local t = require("harness")

local count = 0
local function define(def)
  count = count + 1
  pool.define("type" .. count, def)
  return "type" .. count
end

local function from_source(body, ...)
  local source = "local outer, list = 0, ...\nreturn function(o, dt)\n" .. body .. "\nend"
  return assert(load(source, "@shot.lua"))(...)
end

t.test("what cannot be compiled is refused at its line", function()
  local bodies = {
    "for _ = 1, 2 do o.x = 1 end", "while o.x < 1 do o.x = 1 end", "repeat until true == o.x",
    "outer = o.x", "anything = 1", "list[1] = 2", "list.field = o.x", "print(o.x)",
    "o.x = math.random()", "pool.get('a')", "task.wait(1)", "local _ = {}",
    "local _ = function() end", "local _ = 'a' .. o.x", "o.sprite = 'arrow.png'",
    "o.x = o.target.x", "o.x = #o.label", "o.hp = 'dead'", "if o.x > 1e9 then input.move() end",
    "o.x = ('a'):len()", "o.x = list.magic.x",
  }
  local magic = setmetatable({}, { __index = function() return 1 end })
  for _, body in ipairs(bodies) do
    local def = { fields = { label = "a", hp = 1 }, motion = from_source(body, { magic = magic }) }
    t.fails({ "shot.lua:3:", "use update" }, define, def)
  end
end)

t.test("a refused call is named", function()
  t.fails("cannot call math.random;", define, { motion = from_source("o.x = math.random()") })
  t.fails("cannot call print;", define, { motion = from_source("print(1)") })
  t.fails("cannot call task.wait;", define, { motion = from_source("task.wait(1)") })
end)

t.test("recursion that depends on the object is refused", function()
  local function halve(x) return x > 1 and halve(x / 2) or x end
  t.fails({ "recurse", "use update" }, define, { motion = function(o) o.x = halve(o.x) end })
end)

t.test("upvalues, globals and other objects are read afresh each tick", function()
  local step, settings, leader = 1, { scale = 1 }, pool.get(define {}, 0, 100)
  local o = pool.get(define { motion = function(o)
    o.x, o.y = o.x + step * settings.scale, pool.alive(leader) and leader.y or -1
  end })
  t.wait()
  t.equal({ o.x, o.y }, { 1, 100 })
  step, settings, leader.y = 2, { scale = 5 }, 7
  t.wait()
  t.equal({ o.x, o.y }, { 11, 7 })
  pool.release(leader)
  t.wait()
  t.equal(o.y, -1)
end)

t.test("a bad read is no error while no object takes its branch", function()
  local missing = {}
  local o = pool.get(define { motion = function(o)
    if o.x > 100 then o.y = missing.table.y else o.x = o.x + 1 end
  end })
  t.wait(3)
  t.equal(o.x, 3)
end)

t.test("what on_release changes is seen by the objects after it, as with update", function()
  local results = {}
  for _, key in ipairs { "motion", "update" } do
    local deaths = 0
    local name = define {
      fields = { seen = -1 },
      on_release = function(_, reason) deaths = deaths + (reason == "spent" and 1 or 0) end,
      [key] = function(o)
        o.seen = deaths
        if o.x % 97 < 2 then pool.release(o, "spent") end
      end,
    }
    for x = 1, 1000 do pool.get(name, x, 0) end
    t.wait()
    results[key] = {}
    for o in pool.each(name) do results[key][o.x] = o.seen end
    t.equal(deaths, 21)
  end
  t.equal(results.motion, results.update)
end)

t.test("writing a position is swept, and pool.place is not", function()
  local hits, add = t.log()
  local wall = define { width = 2, height = 100 }
  local sweeps = define { motion = function(o) o.x = o.x + 200 end }
  local jumps = define { motion = function(o) pool.place(o, o.x + 200, o.y) end }
  for _, name in ipairs { sweeps, jumps } do
    collide.on(name, wall, function(o) add(o.type) end)
    pool.get(name, 0, 0)
  end
  pool.get(wall, 100, 0)
  t.wait()
  t.equal(hits, { sweeps })
end)

t.test("switching collides back on begins touches afresh", function()
  local hits, add = t.log()
  local name = define { radius = 5, motion = function(o)
    o.collides = false
    o.collides = true
  end }
  collide.on(name, name, add)
  pool.get(name)
  pool.get(name)
  t.wait(3)
  t.equal(#hits, 3)
end)

t.test("integers stay exact past 2^53, and wrap as Lua's do", function()
  local o = pool.get(define {
    fields = { n = 3 }, motion = function(o) o.n = o.n * 1000003 + 1 end,
  })
  local expected = 3
  for _ = 1, 8 do
    t.wait()
    expected = expected * 1000003 + 1
    t.equal(o.n, expected)
  end
end)

t.test("update runs before motion, and an object got meanwhile waits a tick", function()
  local name, late
  name = define {
    update = function(o)
      o.x, late = o.x + 1, late or pool.get(name, 50, 0)
    end,
    motion = function(o) o.x = o.x * 2 end,
  }
  local o = pool.get(name, 1, 0)
  t.wait()
  t.equal({ o.x, late.x }, { 4, 50 })
end)

t.test("the limit on a list is its length, however often it is read", function()
  local list = {}
  for i = 1, 8192 do list[i] = i end
  local body = "o.y = list[o.x] + list[o.x + 1] + list[o.x + 2] + list[o.x + 3]"
  local o = pool.get(define { motion = from_source(body, list) }, 8000, 0)
  t.wait()
  t.equal(o.y, 32006)
  local longer = table.move(list, 1, 8192, 2, { 0 })
  t.fails({ "shot.lua:3:", "8192" }, define, { motion = from_source(body, longer) })
end)
