local t = require("harness")
local json = require("quiver.json")

t.test("values come back as they went", function()
  local value = { name = "Zoë \"민\"\n\0", list = { 1, 2.5, true, false, {} }, tenth = 0.1,
    least = math.mininteger, most = math.maxinteger, whole = 2.0 }
  local back = json.decode(json.encode(value))
  t.equal(back, value)
  t.equal({ math.type(back.most), math.type(back.whole) }, { "integer", "float" })
end)

t.test("keys are sorted, gaps are null, and it can indent", function()
  t.equal(json.encode { b = { 1, nil, 3 }, a = {} }, '{"a":[],"b":[1,null,3]}')
  t.equal(json.encode({ a = 1 }, { indent = true }), '{\n  "a": 1\n}')
  t.equal(json.decode('[1, null, {"a": null}]'), { 1, nil, {} })
  t.equal({ json.decode("null"), (json.decode("false")) }, { nil, false })
end)

t.test("text is read as editors save it", function()
  t.equal(json.decode('\239\187\191{\r\n"a": "\\ud83d\\ude00"}\r\n'), { a = "😀" })
  t.equal(json.decode("\255\254[\0001\0]\0"), { 1 })
end)

t.test("faults are named, with their line", function()
  t.fails("waves.json:3: this is not valid JSON", json.decode, '{\n"a": 1,\n"b" }', "waves.json")
  t.fails("it is empty", json.decode, "")
  t.fails("the game has no such file", json.decode, game.read("none.json"))
  t.fails("nests over 100 deep", json.decode, ("["):rep(100000) .. ("]"):rep(100000))
  json.decode(("["):rep(100) .. ("]"):rep(100))
  local circle = {}
  circle[1] = circle
  t.fails("holds itself", json.encode, circle)
  t.fails("must be finite", json.encode, { 0 / 0 })
  t.fails("not a function", json.encode, { print })
  t.fails("must be a list", json.encode, { 1, a = 2 })
  t.fails("not valid UTF-8", json.encode, "\255")
end)
