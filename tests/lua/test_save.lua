local t = require("harness")

game.config { id = "save-test" }
pool.define("thing", {})

local read_at_top_level = { pcall(save.read, "none") }
local written_at_top_level = { pcall(save.write, "early", {}) }

local function round_trip(data)
  t.equal(save.write("slot", data), true)
  return assert(save.read("slot"))
end

local function nested(depth)
  local data = {}
  for _ = 2, depth do data = { data } end
  return data
end

t.test("a missing save is nil, with no message", function()
  t.equal(table.pack(save.read("none")), { n = 1 })
end)

t.test("a file's top level may read but not write", function()
  t.equal(read_at_top_level, { true })
  assert(written_at_top_level[2]:find("on_start"))
end)

t.test("tables come back with every kind of key", function()
  local data = {
    "a", { 1, { 2 } }, false, true, 1e100, [7] = "gap", [0] = 0, [-1] = {}, [0.5] = 1,
    [math.huge] = 2, [true] = 3, [false] = 4, ["true"] = 5, nan = 6, ["1"] = 7, [""] = 8,
    ["a b"] = 9, ["a\0b"] = 10, ["end"] = 11, ["점수"] = 12,
  }
  t.equal(round_trip(data), data)
  t.equal(round_trip({}), {})
end)

t.test("numbers keep their type and bits", function()
  local numbers = { 0, 0.0, -0.0, 1, 1.0, 0.1, 1 / 3, 1e15, 1e21, 2.0 ^ 53, 2.0 ^ 63, 5e-324,
    1.7976931348623157e308, math.maxinteger, math.mininteger, math.huge, -math.huge }
  while #numbers < 3000 do
    local number = string.unpack("d", string.pack("j", math.random(0)))
    if number == number then numbers[#numbers + 1] = number end
  end
  local back = round_trip(numbers)
  for i, number in ipairs(numbers) do t.equal(("%q"):format(back[i]), ("%q"):format(number)) end
  local nan = round_trip({ 0 / 0 })[1]
  assert(nan ~= nan)
end)

t.test("strings keep every byte", function()
  local strings = { "\r\n", "\\x41", '"', "\xEF\xBB\xBF", "\xED\xA0\x80", "\xF0\x9F", "한글🏹" }
  for byte = 0, 255 do strings[#strings + 1] = string.char(byte) end
  for _ = 1, 500 do strings[#strings + 1] = string.pack("jj", math.random(0), math.random(0)) end
  t.equal(round_trip(strings), strings)
end)

t.test("a table held twice is saved twice, and metatables are left out", function()
  local shared = setmetatable({ 1 }, { __index = error, __pairs = error })
  local back = round_trip({ a = shared, b = shared })
  t.equal(back, { a = { 1 }, b = { 1 } })
  assert(back.a ~= back.b)
end)

t.test("what cannot be saved is named by its path, and the old save stays", function()
  round_trip({ best = 1 })
  t.fails("table.items[2].use is a function", save.write, "slot",
    { items = { {}, { use = print } } })
  t.fails('table["the hero"] is an object', save.write, "slot",
    { ["the hero"] = pool.get("thing") })
  t.fails("table[1] is a coroutine", save.write, "slot", { coroutine.create(print) })
  t.fails("table.seen has a key that is a table", save.write, "slot", { seen = { [{}] = 1 } })
  local loop = { a = {} }
  loop.a.back = loop
  t.fails({ "table.a.back", "cycle" }, save.write, "slot", loop)
  t.fails("must be a table", save.write, "slot", 5)
  t.equal(save.read("slot"), { best = 1 })
end)

t.test("size and depth are limited", function()
  t.equal(round_trip(nested(64)), nested(64))
  t.fails("over 64 tables deep", save.write, "slot", nested(65))
  local doubling = { ("x"):rep(1000) }
  for _ = 1, 40 do doubling = { doubling, doubling } end
  t.fails("over 16 MiB", save.write, "slot", doubling)
end)

t.test("a name cannot leave the folder", function()
  for _, name in ipairs { "", ".", "..", "../x", "/x", "a/b", "a\\b", "a\0b", ("x"):rep(65), 1 } do
    t.fails("save.write: the name", save.write, name, {})
    t.fails("save.read: the name", save.read, name)
  end
end)

t.test("both are errors in on_draw", function()
  local results
  function game.on_draw()
    results = { select(2, pcall(save.read, "slot")), select(2, pcall(save.write, "slot", {})) }
  end
  t.wait()
  assert(results[1]:find("on_draw") and results[2]:find("on_draw"))
end)

t.test("list is sorted, and delete removes", function()
  for _, name in ipairs(save.list()) do assert(save.delete(name)) end
  for _, name in ipairs { "slot 2", "a.b", "슬롯" } do assert(save.write(name, {})) end
  t.equal(save.list(), { "a.b", "slot 2", "슬롯" })
  t.equal({ save.delete("a.b"), save.delete("a.b") }, { true, true })
  t.equal({ save.list(), save.read("a.b") }, { { "slot 2", "슬롯" } })
  t.fails("plain file name", save.delete, "../x")
end)
