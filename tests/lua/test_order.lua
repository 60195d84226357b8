local t = require("harness")

local function keys_of(...)
  local keys = {}
  for key in ... do keys[#keys + 1] = key end
  return keys
end

local function named(count)
  local map = {}
  for i = 1, count do map[("a long key %04d"):format(i)] = i end
  return map
end

local LOOPS = { pairs, function(map) return next, map, nil end }

t.test("keys of every kind come in one order", function()
  pool.define("dot", {})
  local first, second = pool.get("dot"), pool.get("dot")
  local order = { math.mininteger, -1, 0, 1, 2, 7, math.maxinteger, -math.huge, -0.5, 1.5, "", "B",
    "a", "a\0", "abcdefgh1", "abcdefgh2", "\xff", false, true, first, second, print, math.sin, {},
    function() end, coroutine.create(print), {} }
  local map = {}
  for i = #order, 1, -1 do map[order[i]] = i end
  for _, loop in ipairs(LOOPS) do
    local seen = 0
    for key, position in loop(map) do
      seen = seen + 1
      t.equal(position, seen)
      assert(rawequal(key, order[seen]))
    end
    t.equal(seen, #order)
  end
end)

t.test("keys may be cleared and assigned during a loop", function()
  for _, loop in ipairs(LOOPS) do
    for _, map in ipairs({ named(200), table.move(keys_of(pairs(named(200))), 1, 200, 1, {}) }) do
      local keys, seen = keys_of(pairs(map)), 0
      for key, value in loop(map) do
        t.equal(key, keys[seen + 1])
        assert(seen == 0 or value == "new")
        seen = seen + 2
        map[key], map[keys[seen]] = nil, nil
        if keys[seen + 1] then map[keys[seen + 1]] = "new" end
        t.equal(next(map), keys[seen + 1])
      end
      t.equal(seen, 200)
    end
  end
end)

t.test("loops nest, and see keys added since one was left early", function()
  for _, loop in ipairs(LOOPS) do
    local map, count = named(20), 0
    for _ in loop(map) do
      for _ in loop(map) do count = count + 1 end
    end
    t.equal(count, 400)
    for _, value in loop(map) do
      if value == 5 then break end
    end
    map.z = 21
    t.equal(#keys_of(loop(map)), 21)
  end
end)

t.test("the iterator of pairs can be used again", function()
  local step, map = pairs({ a = 1, b = 2 })
  t.equal(keys_of(step, map), { "a", "b" })
  t.equal(keys_of(step, map), { "a", "b" })
  t.equal(step(map), "a")
end)

t.test("__pairs is honoured, and other values are refused", function()
  local proxy = setmetatable({}, { __pairs = function() return ipairs({ 5, 6 }) end })
  t.equal(keys_of(pairs(proxy)), { 1, 2 })
  t.fails("table expected", pairs, nil)
  t.fails("table expected", next, 3)
end)

t.test("on_draw and the collector leave no trace in a walk", function()
  local function walk(disturbed)
    local map = named(20)
    local key = next(map, (next(map)))
    map[key .. "+"] = 0
    game.on_draw = disturbed and function() keys_of(next, map) end or nil
    if disturbed then collectgarbage() end
    t.wait(2)
    return keys_of(next, map, key)
  end
  t.equal(walk(true), walk(false))
end)

t.test("sort is stable at every length", function()
  for _, count in ipairs({ 0, 1, 2, 3, 17, 256, 257, 1000 }) do
    local list = {}
    for i = 1, count do list[i] = { rank = math.random(5), born = i } end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    t.equal(#list, count)
    for i = 2, count do
      local a, b = list[i - 1], list[i]
      assert(a.rank < b.rank or a.rank == b.rank and a.born < b.born)
    end
  end
end)

t.test("sort loses nothing to a bad comparison", function()
  local list = { 3, 1, 4, 5, 2 }
  t.fails("stop", table.sort, list, function(a) return a == 2 and error("stop") or true end)
  t.equal(list, { 3, 1, 4, 5, 2 })
  table.sort(list, function() return true end)
  table.sort(list)
  t.equal(list, { 1, 2, 3, 4, 5 })
  t.fails("attempt to compare", table.sort, { 1, "a" })
end)

t.test("sort uses metamethods", function()
  local ordered = { __lt = function(a, b) return a[1] < b[1] end }
  local list = { setmetatable({ 2 }, ordered), setmetatable({ 1 }, ordered) }
  local proxy = { __index = list, __newindex = list, __len = function() return 2 end }
  table.sort(setmetatable({}, proxy))
  t.equal(list, { { 1 }, { 2 } })
end)

t.test("text shows serial numbers and one NaN", function()
  local first, second = {}, setmetatable({}, { __name = "Thing" })
  local serial = tonumber(("%p"):format(first))
  t.equal(tostring(first), ("table: 0x%08x"):format(serial))
  t.equal(("%d%% %s|%-11p|%p"):format(5, second, first, "text"),
    ("5%% Thing: 0x%08x|0x%08x |(null)"):format(serial + 1, serial))
  assert(tostring(print) ~= tostring(next))
  for _, nan in ipairs({ 0 / 0, -(0 / 0) }) do
    t.equal(tostring(nan) .. ("%s%.1f%g"):format(nan, nan, nan), ("nan"):rep(4))
  end
  t.fails("bad argument #2", string.format, "%d", {})
  t.fails("invalid conversion", string.format, "%", 1)
end)

t.test("an order that was remembered never outlives its keys", function()
  math.randomseed(5)
  local map = {}
  for round = 1, 600 do
    for _ = 1, math.random(0, 3) do
      local key = ("abcdefghi"):sub(1, math.random(0, 9)) .. ("\0z\255"):sub(math.random(4), 3)
      map[key] = not map[key] and round or nil
    end
    if round % 50 == 0 then collectgarbage() end
    local keys, previous = 0, nil
    for key in pairs(map) do
      assert(not previous or previous < key, "out of order")
      keys, previous = keys + 1, key
    end
    for _ in next, map do keys = keys - 1 end
    t.equal(keys, 0)
  end
end)

t.test("a loop keeps no key alive, and makes no garbage", function()
  local weak, map = setmetatable({}, { __mode = "k" }), { a = 1, b = 2 }
  local function loop(over)
    local sum = 0
    for _, value in pairs(over) do sum = sum + value end
    return sum
  end
  local function fill()
    local key = {}
    weak[key] = 1
    t.equal(loop(weak), 1)
  end
  fill()
  collectgarbage()
  t.equal(next(weak), nil)
  collectgarbage("stop")
  local sizes = { 0, 0 }
  for round = 1, 2 do -- the first lets the stack grow
    for _ = 1, 100 do loop(map) end
    sizes[round] = collectgarbage("count")
  end
  collectgarbage("restart")
  t.equal(sizes[2], sizes[1])
end)
