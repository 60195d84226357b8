local t = require("harness")

pool.define("shot", {
  radius = 2, speed = 60, turn = 0.5, spin = 1, lifetime = 1, group = "shots", fields = { n = 0 },
  update = function(o) o.n = o.n + 1 end, trail = { seconds = 0.2, collides = true },
})
pool.define("plain", { radius = 2, speed = 60, group = "shots" })
pool.define("target", { radius = 1 })

local function state(o) return { o.x, o.y, o.angle, o.rotation, o.age, o.n } end

local function armed(which)
  local o = pool.get(which)
  task.every(0.1, function() o.n = o.n + 100 end, o)
  task.start(function()
    task.start(function() while true do task.wait() o.n = o.n + 1000 end end, task.current())
    task.wait(9)
  end, o)
  return o
end

t.test("a frozen object goes on exactly where it stopped, with its tasks and its trail", function()
  local o = armed("shot")
  t.wait(40)
  local expected, laser = state(o), { collide.ray("shot", o.x - 9, -50, o.x - 9, 50) }
  assert(table.remove(laser, 1))
  for _, way in ipairs { "object", "shots", false } do
    pool.release_all()
    o = armed("shot")
    local which = way == "object" and o or way or nil
    t.wait(35)
    pool.freeze(which, true)
    local held = state(o)
    t.wait(77)
    t.equal({ state(o), pool.frozen(o) }, { held, true })
    pool.freeze(which, false)
    t.wait(5)
    t.equal(state(o), expected)
    t.equal({ select(2, collide.ray("shot", o.x - 9, -50, o.x - 9, 50)) }, laser)
  end
end)

t.test("it still collides, is not pushed by a crowd, and leaves others moving", function()
  local hits = 0
  collide.on("plain", "target", function() hits = hits + 1 end)
  collide.separate("plain")
  local still, other = pool.get("plain"), pool.get("plain", 1, 1)
  pool.freeze(still, true)
  pool.get("target", -20, 0, 0, 120)
  t.wait(10)
  t.equal({ still.x, still.y, hits }, { 0, 0, 1 })
  assert(other.x > 10)
end)

t.test("a type's new objects are frozen, and a slot's next life is not", function()
  pool.freeze("plain", true)
  local late = pool.get("plain")
  t.wait(3)
  t.equal({ late.x, late.age }, { 0, 0 })
  pool.freeze(late, true)
  pool.freeze("plain", false)
  t.equal(pool.frozen(late), true)
  pool.release(late)
  pool.freeze(late, false)
  t.equal({ pool.frozen(pool.get("plain")), pool.frozen(late) }, { false })
  pool.freeze("plain", true)
  game.speed(0.001)
  t.equal(game.speed(), 0.01)
end)

t.test("a restart has thawed it, and reset the speed", function()
  t.equal({ pool.frozen(pool.get("plain")), game.speed() }, { false, 1 })
end)

t.test("mistakes", function()
  t.fails("true or false", pool.freeze, "plain")
  t.fails({ "plian", "plain" }, pool.freeze, "plian", true)
  t.fails("game.pause", game.speed, 0)
end)
