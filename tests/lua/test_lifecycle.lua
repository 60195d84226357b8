-- Slots: their order of reuse, their data, and trimming.
local t = require("harness")

-- Defines a type whose slots are numbered in `data`. Returns the list of those disposed of.
local function define_numbered(name, def)
  local made, disposed, note = 0, t.log()
  function def.on_create()
    made = made + 1
    return made
  end
  def.on_dispose = note
  pool.define(name, def)
  return disposed
end

local function get_many(name, count)
  local list = {}
  for i = 1, count do list[i] = assert(pool.get(name)) end
  return list
end

t.test("a stack reuses the last freed slot, and a queue the first", function()
  for reuse, expected in pairs { stack = { 3, 1, 2 }, queue = { 2, 1, 3 } } do
    define_numbered(reuse, { reuse = reuse })
    local objects = get_many(reuse, 3)
    for _, i in ipairs { 2, 1, 3 } do pool.release(objects[i]) end
    t.equal({ pool.get(reuse).data, pool.get(reuse).data, pool.get(reuse).data }, expected, reuse)
  end
end)

t.test("on_create runs once per slot, and its data lasts through lives and restarts", function()
  local calls, note = t.log()
  pool.define("kept", {
    prewarm = 1,
    on_create = function()
      note("create")
      return { lives = 0 }
    end,
    on_spawn = function(o) o.data.lives = o.data.lives + 1 end,
    on_release = function(o) note(o.data.lives) end,
  })
  pool.release(pool.get("kept"))
  local o = pool.get("kept")
  t.fails("read-only", function() o.data = {} end)
  game.restart()
  t.wait()
  t.equal(pool.get("kept").data.lives, 3)
  t.equal(pool.get("kept").data.lives, 1)
  t.equal(calls, { "create", 1, 2, "create" })
end)

t.test("trim disposes of free slots down to prewarm, and spares the living", function()
  local disposed = define_numbered("trimmed", { prewarm = 10 })
  local objects = get_many("trimmed", 300)
  for i = 1, 299 do pool.release(objects[i]) end
  t.equal({ pool.trim("trimmed"), pool.trim("trimmed"), #disposed }, { 290, 0, 290 })
  t.equal(pool.stats("trimmed"),
    { active = 1, free = 9, capacity = 10, max = 65536, peak = 300, dropped = 0 })
  local seen = { [objects[300].data] = true }
  for _, data in ipairs(disposed) do seen[data] = true end
  for _, o in ipairs(get_many("trimmed", 9)) do seen[o.data] = true end
  t.equal(#seen, 300)
end)

t.test("handles stay dead when their slots are trimmed and made again", function()
  pool.define("regrown", {})
  local old = get_many("regrown", 500)
  t.equal(pool.release_all("regrown"), 500)
  pool.trim("regrown")
  t.fails("regrown", function() return old[500].x end)
  get_many("regrown", 500)
  for _, o in ipairs(old) do t.equal(pool.release(o), false) end
  t.equal(pool.count("regrown"), 500)
end)

t.test("a pool may be emptied and trimmed from inside its own loops", function()
  local calls = 0
  local function clear(name)
    calls = calls + 1
    pool.release_all(name)
    pool.trim(name)
  end
  pool.define("in_each", {})
  pool.define("in_update", { update = function() clear("in_update") end })
  pool.define("in_hit", { radius = 1 })
  pool.define("in_expiry", { lifetime = 0.01, on_release = function() pool.trim("in_expiry") end })
  collide.on("in_hit", "in_hit", function() clear("in_hit") end)
  for _, name in ipairs { "in_each", "in_update", "in_hit", "in_expiry" } do get_many(name, 200) end
  for _ in pool.each("in_each") do clear("in_each") end
  t.wait()
  t.equal({ calls, pool.count() }, { 3, 0 })
end)

t.test("a failing on_create leaves the pool as it was", function()
  pool.define("unmade", { on_create = function() error("no more") end })
  t.fails("no more", pool.get, "unmade")
  t.equal({ pool.stats("unmade").capacity, pool.count("unmade") }, { 0, 0 })
end)

t.test("a failing on_release costs no other hook its turn and no slot", function()
  local calls = 0
  pool.define("faulty", { on_release = function()
    calls = calls + 1
    error("broken hook")
  end })
  local root = pool.get("faulty")
  pool.get("faulty", { parent = root })
  t.fails("broken hook", pool.release, root)
  t.equal(calls, 2)
  pool.define("faulty", {})
  get_many("faulty", 2)
  t.equal(pool.stats("faulty").capacity, 2)
end)

t.test("recycling goes by age, whatever the slots' order", function()
  local released, note = t.log()
  pool.define("aged", { max = 3, overflow = "recycle", on_release = note })
  local first = get_many("aged", 3)
  pool.release(first[1])
  local later = get_many("aged", 4)
  t.equal(released, { first[1], first[2], first[3], later[1] })
  t.equal(pool.stats("aged").dropped, 0)
end)

t.test("a get inside on_release never recycles", function()
  local answers, note = t.log()
  pool.define("spark", { max = 1, overflow = "recycle" })
  pool.define("bomb", { on_release = function() note({ pool.get("spark") }) end })
  local spark = pool.get("spark")
  pool.release(pool.get("bomb"))
  t.equal(answers, { { nil, "full" } })
  assert(pool.alive(spark))
end)

t.test("the reason tells a pickup from a clean-up", function()
  local score = 0
  pool.define("orb", { on_release = function(_, reason)
    if reason == "picked" then score = score + 10 end
  end })
  pool.release(get_many("orb", 3)[1], "picked")
  t.equal(pool.release_all("orb"), 2)
  get_many("orb", 3)
  game.restart()
  t.wait()
  t.equal({ score, pool.count("orb") }, { 10, 0 })
end)

t.test("lowering max releases nothing", function()
  pool.define("capped", { max = 5 })
  get_many("capped", 5)
  pool.define("capped", { max = 2 })
  t.equal({ pool.count("capped"), pool.get("capped") }, { 5, nil, "full" })
end)

t.test("release_all passes its reason on", function()
  local log, add = t.log()
  pool.define("reasoned", { on_release = function(_, reason) add(reason) end })
  for _, arguments in ipairs { { "reasoned", "bombed" }, { nil, 7 }, { "reasoned" } } do
    pool.get("reasoned")
    pool.release_all(table.unpack(arguments, 1, 2))
  end
  t.equal(log, { "bombed", 7, "cleared" })
end)
