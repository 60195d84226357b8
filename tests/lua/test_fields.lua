-- Definitions, and the fields of objects.
local t = require("harness")

pool.define("thing", {
  max = 1, radius = 4, speed = 10, frames = 2, fields = { hp = 3, tag = "new" },
})
pool.define("other", {})

t.test("every field starts each life at its default", function()
  local changes = {
    x = 1, y = 2, vx = 3, vy = 4, angle = 1, speed = 5, lifetime = 9, rotation = 1, scale = 2,
    sprite = "arrow.png", frame = 2, flip_x = true, color = 0x123456, alpha = 0.5, z = 3,
    visible = false, collides = false, radius = 9, length = 8, width = 7, height = 6, accel = 1,
    drag = 0.5, min_speed = 1, max_speed = 50, turn = 1, gravity = 1, spin = 1, hp = 0, tag = {},
    owner = pool.get("other"), target = pool.get("other"), flip_y = true,
  }
  local function read(o)
    local values = { age = o.age }
    for name in pairs(changes) do values[name] = o[name] end
    return values
  end
  local o = pool.get("thing")
  local defaults = read(o)
  for name, value in pairs(changes) do
    o[name] = value
    t.equal(o[name], value, name)
  end
  t.wait(2)
  pool.release(o)
  t.equal(read(pool.get("thing")), defaults)
  t.equal({ defaults.hp, defaults.speed, defaults.lifetime, defaults.max_speed },
    { 3, 10, math.huge, math.huge })
end)

t.test("on_spawn sees the defaults with the given fields over them", function()
  local seen, note = t.log()
  pool.define("born", {
    speed = 7, fields = { a = 1, b = 2 },
    on_spawn = function(o) note({ o.x, o.speed, o.a, o.b }) end,
  })
  pool.get("born", { x = 4, b = 5 })
  pool.get("born", 8, 0, 0, 9)
  t.equal(seen, { { 4, 7, 1, 5 }, { 8, 9, 1, 2 } })
end)

t.test("declared fields hold any value, and numbers exactly", function()
  local o = pool.get("thing")
  for _, value in ipairs { 0.1, 2 ^ 53, "text", false, {}, print, pool.get("other") } do
    o.hp = value
    assert(rawequal(o.hp, value), tostring(value))
  end
  o.hp = 4.0
  t.equal(math.type(o.hp), "integer")
  o.hp = nil
  t.equal(o.hp, nil)
end)

t.test("velocity has two forms, and the angle survives a stop", function()
  local o = pool.get("thing")
  o.vx, o.vy = 3, 4
  t.near(o.speed, 5)
  t.near(o.angle, math.atan(4, 3))
  o.speed = 0
  t.wait()
  o.speed = 10
  t.near(o.vx, 6)
  o.angle = math.pi / 2
  t.near(o.vy, 10)
end)

t.test("wrong reads and writes are named errors", function()
  local o = pool.get("thing")
  t.fails({ "raduis", "radius", "test_fields.lua:" }, function() return o.raduis end)
  t.fails("mana", function() o.mana = 1 end)
  t.fails("finite", function() o.x = 0 / 0 end)
  t.fails("speed", function() o.speed = "fast" end)
  for _, name in ipairs { "age", "type", "world_x", "world_y", "world_angle" } do
    t.fails(name, function() o[name] = 1 end)
  end
  t.equal({ o.x, o.speed, o.type }, { 0, 10, "thing" })
end)

t.test("shots outlive their owner, which then reads as nil", function()
  local ship = pool.get("other")
  local shot = pool.get("thing", { owner = ship, target = ship })
  t.equal(shot.owner, ship)
  pool.release(ship)
  pool.get("other")
  t.wait(6)
  t.equal({ shot.owner, shot.target }, {})
  t.near(shot.x, 1)
end)

t.test("a type has one shape, which replaces an inherited one of the other kind", function()
  local function body(name, def)
    pool.define(name, def)
    local o = pool.get(name)
    return { o.radius, o.length, o.width, o.height }
  end
  t.equal(body("crate", { width = 8, height = 6 }), { 0, 0, 8, 6 })
  t.equal(body("plank", { extends = "crate", width = 20 }), { 0, 0, 20, 6 })
  t.equal(body("barrel", { extends = "crate", radius = 3 }), { 3, 0, 0, 0 })
  t.equal(body("log", { extends = "barrel", length = 9 }), { 3, 9, 0, 0 })
  t.equal(body("brick", { extends = "log", width = 4, height = 2 }), { 0, 0, 4, 2 })
  t.fails("one shape", pool.define, "bad", { radius = 1, width = 2, height = 2 })
  t.fails("one shape", pool.define, "bad", { extends = "crate", length = 1, width = 2 })
end)

t.test("a wrong key in a definition says what was probably meant", function()
  t.fails("did you mean 'update'", pool.define, "bad", { on_update = print })
  t.fails("did you mean 'on_spawn'", pool.define, "bad", { spawn = print })
  t.fails("fields = { hp = ... }", pool.define, "bad", { hp = 3 })
  t.fails({ "'height'", "fields = { health = ... }" }, pool.define, "bad", { health = 3 })
  t.fails("bounds: keys need names, as in { x = ... }", pool.define, "bad",
    { bounds = { 0, 0, 100, 100 } })
  for _, def in ipairs { { raduis = 3 }, { think = print } } do
    t.equal(select(2, pcall(pool.define, "bad", def)):find("fields = "), nil)
  end
end)

t.test("a link or a read-only field takes no default, and no built-in can be declared", function()
  for _, name in ipairs { "owner", "target", "parent", "age", "data" } do
    t.fails({ name, "cannot have a default" }, pool.define, "bad", { [name] = 1 })
    t.fails({ name, "built-in" }, pool.define, "bad", { fields = { [name] = false } })
  end
end)

t.test("a hook cannot close a circle of extends", function()
  pool.define("hen", {})
  pool.define("egg", {})
  t.fails("leads back", pool.define, "hen", {
    extends = "egg", prewarm = 1,
    on_create = function() pool.define("egg", { extends = "hen" }) end,
  })
  pool.define("chick", { extends = "egg" })
end)

t.test("extends merges fields, replaces keys and removes with false", function()
  pool.define("base", { radius = 2, speed = 5, lifetime = 1, fields = { a = 1, b = 2 } })
  pool.define("derived", {
    extends = "base", speed = 6, lifetime = false, fields = { b = 3, c = 4 },
  })
  local o = pool.get("derived")
  t.equal({ o.radius, o.speed, o.lifetime, o.a, o.b, o.c }, { 2, 6, math.huge, 1, 3, 4 })
  t.fails("c", function() return pool.get("base").c end)
end)

t.test("defining a name again keeps its objects", function()
  pool.define("edited", { speed = 1, fields = { hp = 1 } })
  local old = pool.get("edited", { hp = 9 })
  pool.define("edited", { speed = 2, fields = { hp = 1, mana = 5 } })
  t.equal({ old.hp, old.mana, pool.get("edited").speed }, { 9, 5, 2 })
end)

t.test("bad definitions are named errors", function()
  t.fails({ "prewram", "prewarm" }, pool.define, "bad", { prewram = 1 })
  t.fails({ "prewarm", "max" }, pool.define, "bad", { prewarm = 5, max = 4 })
  t.fails("max", pool.define, "bad", { max = 4194305 })
  t.fails("overflow", pool.define, "bad", { overflow = "explode" })
  t.fails("radius", pool.define, "bad", { radius = -1 })
  t.fails("min_speed", pool.define, "bad", { min_speed = 5, max_speed = 4 })
  t.fails("on_spawn", pool.define, "bad", { fields = { list = {} } })
  t.fails("nobody", pool.define, "bad", { extends = "nobody" })
  t.fails("thing", pool.define, "bad", { group = "thing" })
  t.fails("missing.png", pool.define, "bad", { sprite = "missing.png" })
  t.fails("bad", pool.get, "bad")
end)

t.test("a declared field takes the place of a later built-in one", function()
  pool.define("own", { fields = { flip_y = 7 }, motion = function(o) o.flip_y = o.flip_y + 1 end })
  pool.define("heir", { extends = "own" })
  local own, heir = pool.get("own"), pool.get("heir", { flip_y = 1 })
  spawn.ring("own", { count = 1, set = { flip_y = 20 } })
  t.wait()
  t.equal({ own.flip_y, heir.flip_y, t.objects("own")[2].flip_y }, { 8, 2, 21 })
  t.fails("flip_y", pool.get, "thing", { flip_y = 7 })
  t.fails("declared here", pool.define, "muddled", { extends = "own", flip_y = true })
  t.fails("built-in", pool.define, "old", { fields = { flip_x = 7 } })
end)

t.test("a size that overshoots 0 in play is held there", function()
  local function shrink(o) o.scale = 1 - o.age / o.lifetime end
  pool.define("spark", { radius = 3, lifetime = 0.105, motion = shrink })
  pool.define("wisp", { motion = function(o) o.radius = -o.x end })
  local o, wisp = pool.get("thing", { width = -1 }), pool.get("wisp", 5, 0)
  pool.get("spark")
  o.radius, o.scale, o.drag = -0.01, -2, -1
  t.wait(9)
  t.equal({ o.width, o.radius, o.scale, o.drag, wisp.radius }, { 0, 0, 0, 0, 0 })
  t.fails("radius", pool.define, "wrong", { radius = -1 })
  t.fails("radius", pool.get, "other", { radius = 0 / 0 })
end)

t.test("pairs gives an object's fields", function()
  local o, seen = pool.get("thing", 5, 6), {}
  for name, value in pairs(o) do
    t.equal(value, o[name], name)
    seen[name] = value
  end
  t.equal({ seen.x, seen.radius, seen.hp, seen.tag, seen.type }, { 5, 4, 3, "new", "thing" })
end)
