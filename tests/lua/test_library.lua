-- The library functions that the engine wraps or replaces still do what Lua's do.
local t = require("harness")

t.test("table.insert, remove and move", function()
  local list = { 1, 2, 3 }
  table.insert(list, 4)
  table.insert(list, 1, 0)
  table.insert(list, 6, 5)
  t.equal(list, { 0, 1, 2, 3, 4, 5 })
  t.equal({ table.remove(list), table.remove(list, 1), table.remove(list, 2) }, { 5, 0, 2 })
  t.equal({ table.remove(list, 4), table.remove({}), table.remove({}, 0) }, {})
  t.equal(list, { 1, 3, 4 })
  t.equal(table.move({ 1, 2, 3 }, 1, 3, 2), { 1, 1, 2, 3 })
  t.equal(table.move({ 1, 2, 3 }, 2, 3, 1), { 2, 3, 3 })
  t.equal(table.move({ 1, 2 }, 1, 2, 2, { 9 }), { 9, 1, 2 })
  t.fails("out of bounds", table.insert, list, 5, 0)
  t.fails("out of bounds", table.remove, list, 5)
  t.fails("wrong number", table.insert, list)
  t.fails("too many", table.move, list, math.mininteger, 1, 1)
  t.fails("wrap around", table.move, list, 1, 2, math.maxinteger)
end)

t.test("long searches give their results", function()
  local text = ("key = (a (b)) value; "):rep(20000)
  t.equal(select(2, text:gsub("(%w+)%s*=%s*(%b())%s*(.-);", "%3")), 20000)
  t.equal(text:match("%f[%a](%a+);%s*$", -30), "value")
  t.equal({ text:find("(b)) value", 400000, true) }, { 400018, 400027 })
  local count = 0
  for _ in text:gmatch("[%(%)]+%s*[^;]-;") do count = count + 1 end
  t.equal(count, 20000)
end)

t.test("random patterns, well formed or not, end in a result or Lua's own error", function()
  local parts = {
    "a", "b", ".", "%a", "%", "[", "]", "^", "$", "*", "+", "-", "?", "(", ")",
    "%b", "%f", "%1", "\0",
  }
  local subject, results = ("ab(b)a]"):rep(3), 0
  for _ = 1, 5000 do
    local pattern = {}
    for i = 1, math.random(8) do pattern[i] = parts[math.random(#parts)] end
    local ok, result = pcall(string.gsub, subject, table.concat(pattern), "")
    results = results + (ok and 1 or 0)
    assert(ok or result:find("pattern") or result:find("capture"), result)
  end
  assert(results > 1000)
end)

t.test("a __gc never runs in the middle of an engine call", function()
  local finalized = 0
  local class = { __gc = function() finalized = finalized + 1 end }
  local watched = setmetatable({ setmetatable({}, class) }, { __mode = "v" })
  while watched[1] do pool.define("churn", {}) end
  watched[1] = {} -- once this has gone too, the cycle that found the first has ended
  while watched[1] do pool.define("churn", {}) end
  t.equal(finalized, 0)
  t.wait()
  t.equal(finalized, 1)
end)

t.test("a __gc runs once, with its table", function()
  local seen, add = t.log()
  local class = { __gc = function(self) add(self.name) end }
  local kept = setmetatable({ name = "kept" }, class)
  setmetatable(setmetatable({ name = "dropped" }, class), class)
  for _ = 1, 3 do collectgarbage() end
  t.equal(seen, { "dropped" })
  assert(getmetatable(kept) == class and class.__gc)
end)

t.test("coroutines", function()
  local co = coroutine.create(function(a, b) error(coroutine.yield(a + b, 2)) end)
  t.equal({ coroutine.resume(co, 1, 2) }, { true, 3, 2 })
  t.equal({ coroutine.resume(co, 7) }, { false, 7 })
  t.equal({ coroutine.resume(co) }, { false, "cannot resume dead coroutine" })
  t.equal(select(2, coroutine.resume(coroutine.running())), "cannot resume non-suspended coroutine")
  local closed = false
  t.fails("inner", coroutine.wrap(function()
    local _ <close> = setmetatable({}, { __close = function() closed = true end })
    error("inner")
  end))
  assert(closed)
  local step = coroutine.wrap(function() return xpcall(coroutine.yield, print, 1) end)
  t.equal({ step(), step(2) }, { 1, true, 2 })
end)

t.test("a stream of quiver.random rolls as math.random does, and leaves it alone", function()
  local function rolls(random) return { random(), random(6), random(-3, 3), random(0) } end
  math.randomseed(99)
  local stream = require("quiver.random").new(99)
  t.equal(rolls(function(...) return stream:random(...) end), rolls(math.random))
  t.fails("with a colon", stream.random, 6)
  t.fails("interval is empty", stream.random, stream, -1)
  t.fails("whole number", require("quiver.random").new, "today")
end)

t.test("game.date has the keys of os.date", function()
  local date = game.date()
  local before = ({ 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334 })[date.month]
  t.equal(date.yday, before + date.day + (date.month > 2 and date.year % 4 == 0 and 1 or 0))
  local years = date.year - 1
  t.equal(date.wday, (years + years // 4 - years // 100 + years // 400 + date.yday) % 7 + 1)
  assert(date.year >= 2024 and date.hour < 24 and date.min < 60 and date.sec <= 60)
end)
