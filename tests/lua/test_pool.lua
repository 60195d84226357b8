-- Getting, releasing, counting and visiting objects.
local t = require("harness")

t.test("prewarming makes free slots and runs no hook", function()
  local calls, note = t.log()
  pool.define("warm", { prewarm = 30, max = 120, on_spawn = note, on_release = note })
  t.equal(pool.stats("warm"),
    { active = 0, free = 30, capacity = 30, max = 120, peak = 0, dropped = 0 })
  t.equal(#calls, 0)
  for _ = 1, 30 do pool.get("warm") end
  t.equal(pool.stats("warm"),
    { active = 30, free = 0, capacity = 30, max = 120, peak = 30, dropped = 0 })
  t.equal(#calls, 30)
end)

t.test("a second release does nothing", function()
  local releases, note = t.log()
  pool.define("twice", { on_release = note })
  local o = pool.get("twice")
  t.equal({ pool.release(o), pool.release(o) }, { true, false })
  assert(pool.get("twice") ~= pool.get("twice"))
  t.equal(pool.count("twice"), 2)
  t.equal(releases, { o })
end)

t.test("an old handle never reaches the slot's next object", function()
  pool.define("single", { max = 1 })
  local old = pool.get("single")
  pool.release(old)
  local new = pool.get("single", 5, 6)
  assert(new ~= old and ({ [old] = true })[new] == nil)
  t.equal(pool.release(old), false)
  t.fails("single", function() return old.x end)
  t.fails("single", function() old.x = 1 end)
  t.equal({ pool.alive(old), pool.alive(new), pool.alive(nil) }, { false, true, false })
  t.equal({ new.x, new.y }, { 5, 6 })
end)

t.test("grown slots are like any other, and each is handed out once", function()
  pool.define("growing", { prewarm = 2, radius = 3, fields = { id = -1 } })
  local all = {}
  for id = 1, 1000 do
    local o = pool.get("growing")
    t.equal({ o.id, o.radius }, { -1, 3 })
    o.id, all[id] = id, o
  end
  for id, o in ipairs(all) do t.equal(o.id, id) end
  local stats = pool.stats("growing")
  t.equal(stats.active + stats.free, stats.capacity)
end)

t.test("a full pool refuses and counts it", function()
  pool.define("capped", { max = 3 })
  for _ = 1, 3 do assert(pool.get("capped")) end
  t.equal({ pool.get("capped") }, { nil, "full" })
  t.equal(pool.stats("capped"),
    { active = 3, free = 0, capacity = 3, max = 3, peak = 3, dropped = 1 })
end)

t.test("a recycling pool releases its oldest", function()
  local reasons, note = t.log()
  pool.define("recycling", {
    max = 2, overflow = "recycle", on_release = function(_, reason) note(reason) end,
  })
  local first, second = pool.get("recycling"), pool.get("recycling")
  local third = pool.get("recycling")
  t.equal({ pool.alive(first), pool.alive(second) }, { false, true })
  pool.get("recycling")
  t.equal({ pool.alive(second), pool.alive(third) }, { false, true })
  t.equal(reasons, { "recycled", "recycled" })
end)

t.test("on_release reads the dead object and gets the reason", function()
  local seen, note = t.log()
  pool.define("coin", {
    fields = { worth = 5 },
    on_release = function(o, reason) note({ reason, o.worth, pool.alive(o) }) end,
  })
  pool.release(pool.get("coin"))
  pool.release(pool.get("coin", { worth = 7 }), "picked")
  pool.get("coin")
  game.restart()
  t.wait()
  t.equal(seen, { { "released", 5, false }, { "picked", 7, false }, { "cleared", 5, false } })
end)

t.test("a slot is free only after its on_release", function()
  local answers, note = t.log()
  pool.define("phoenix", {
    max = 1, overflow = "recycle", on_release = function() note({ pool.get("phoenix") }) end,
  })
  pool.release(pool.get("phoenix"))
  t.equal(answers, { { nil, "full" } })
  assert(pool.get("phoenix"))
end)

t.test("a long chain of releases needs no deep stack", function()
  pool.define("link", {
    fields = { next = false },
    on_release = function(o) if o.next then pool.release(o.next) end end,
  })
  local head = false
  for _ = 1, 20000 do head = pool.get("link", { next = head }) end
  pool.release(head)
  t.equal(pool.count("link"), 0)
end)

t.test("each visits those alive at the start and still alive, once", function()
  pool.define("item", { fields = { id = 0 } })
  local all, visits, expected = {}, {}, {}
  for id = 1, 100 do all[id] = pool.get("item", { id = id }) end
  local previous
  for o in pool.each("item") do
    visits[o.id] = (visits[o.id] or 0) + 1
    if not previous then
      expected[o.id] = 1
      for id = 2, 100, 2 do if all[id] ~= o then pool.release(all[id]) end end
    end
    pool.release(previous or o)
    pool.get("item", { id = -1 })
    previous = o
  end
  for id = 1, 100, 2 do expected[id] = 1 end
  t.equal(visits, expected)
end)

t.test("releasing during update skips no survivor", function()
  local visits, previous = {}, nil
  pool.define("busy", {
    fields = { id = 0 },
    update = function(o)
      local id = o.id
      visits[id] = (visits[id] or 0) + 1
      if id % 3 == 0 then pool.release(o) end
      if id % 5 == 0 and previous then pool.release(previous) end
      previous = o
    end,
  })
  for id = 1, 100 do pool.get("busy", { id = id }) end
  t.wait()
  for id = 1, 100 do t.equal(visits[id], 1, "visits of " .. id) end
end)

t.test("a type's name matches it alone; a group matches its members", function()
  pool.define("ant", { group = "bug" })
  pool.define("bee", { extends = "ant", group = { "bug", "flier" } })
  pool.define("kite", { group = "flier" })
  for _, name in ipairs { "ant", "bee", "bee", "kite" } do pool.get(name) end
  t.equal({ pool.count("ant"), pool.count("bug"), pool.count("flier"), pool.count() },
    { 1, 3, 3, 4 })
  t.equal(#t.objects("flier"), 3)
  pool.release_all("bug")
  t.equal({ pool.count("kite"), pool.count() }, { 1, 1 })
end)

t.test("release_all and 100 restarts empty every pool, in flat memory", function()
  local names = { "north", "east", "south", "west" }
  for _, name in ipairs(names) do pool.define(name, { prewarm = 30, fields = { bag = false } }) end
  local function fill()
    for i = 1, 120 do pool.get(names[i % 4 + 1], { visible = i % 3 > 0, bag = { i } }) end
  end
  local kilobytes = {}
  for round = 1, 100 do
    fill()
    pool.release_all()
    t.equal(pool.count(), 0)
    fill()
    game.restart()
    t.wait()
    for _, name in ipairs(names) do t.equal(pool.stats(name).free, 30) end
    collectgarbage()
    kilobytes[round // 50] = collectgarbage("count")
  end
  t.near(kilobytes[2], kilobytes[0], 4, "Lua's memory")
end)

t.test("100,000 objects can be keys and be released one by one", function()
  pool.define("many", { max = 100000 })
  local order, set = {}, {}
  for i = 1, 100000 do
    order[i] = pool.get("many")
    set[order[i]] = i
  end
  for i, o in ipairs(order) do assert(set[o] == i and pool.release(o)) end
  t.equal(pool.stats("many").free, 100000)
end)

t.test("the short form of get makes no garbage", function()
  pool.define("clean", { prewarm = 1 })
  local function churn(times)
    for _ = 1, times do pool.release(pool.get("clean", 1, 2, 3, 4)) end
    return collectgarbage("count")
  end
  collectgarbage("stop")
  local before, after = churn(1), churn(1000)
  collectgarbage("restart")
  t.equal(after, before)
end)

t.test("on_get leads to on_spawn", function()
  t.fails("did you mean 'on_spawn'", pool.define, "eager", { on_get = function() end })
end)

t.test("bad calls are named errors that leave the pool intact", function()
  pool.define("sound", { prewarm = 1 })
  t.fails("release", function() pool.release(nil) end)
  t.fails({ "suond", "sound" }, pool.get, "suond")
  t.fails("finite", pool.get, "sound", 0 / 0, 0)
  t.fails("finite", pool.get, "sound", { y = math.huge })
  t.fails("hp", pool.get, "sound", { hp = 1 })
  t.fails("nothing", pool.count, "nothing")
  t.equal({ pool.count("sound"), pool.stats("sound").free }, { 0, 1 })
end)
