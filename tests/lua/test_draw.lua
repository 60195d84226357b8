-- What the draw functions accept and refuse. Their pixels are tested in ../unit and ../e2e.
local t = require("harness")

local ARGUMENTS = {
  text = { "a", 0, 0 },
  sprite = { "player.png", 0, 0 },
  rect = { 0, 0, 1, 1 },
  circle = { 0, 0, 1 },
  line = { 0, 0, 1, 1 },
}

local function call(name, options)
  local arguments = { table.unpack(ARGUMENTS[name]) }
  arguments[#arguments + 1] = options
  draw[name](table.unpack(arguments))
end

-- A test whose body runs in on_draw.
local function drawing_test(name, body)
  t.test(name, function()
    local ok, message = false, "on_draw did not run"
    function game.on_draw() ok, message = pcall(body) end
    t.wait()
    assert(ok, message)
  end)
end

t.test("drawing outside on_draw is an error with a file and line", function()
  for name in pairs(ARGUMENTS) do
    t.fails({ "test_draw.lua:", "draw." .. name, "game.on_draw" }, call, name)
  end
end)

drawing_test("every function takes the common options and checks them", function()
  local wrong = { color = 0x1000000, alpha = 0 / 0, z = "top", space = "ui", blend = "multiply" }
  for name in pairs(ARGUMENTS) do
    call(name, { color = 0xFF8000, alpha = 0.5, z = -1, space = "world", blend = "add" })
    for key, value in pairs(wrong) do
      t.fails(("draw.%s: %s must be"):format(name, key), call, name, { [key] = value })
    end
    t.fails("options must be a table", call, name, 30)
    t.fails({ "'colour'", "did you mean 'color'" }, call, name, { colour = 0 })
  end
end)

drawing_test("each argument is checked", function()
  for name, good in pairs(ARGUMENTS) do
    for i = 1, #good do
      for _, value in ipairs(type(good[i]) == "number" and { "1", 0 / 0, 1e39 } or { true, {} }) do
        local arguments = { table.unpack(good) }
        arguments[i] = value
        t.fails({ "draw." .. name, "must be" }, draw[name], table.unpack(arguments))
      end
    end
    t.fails("not nil", draw[name], table.unpack(good, 1, #good - 1))
  end
  t.fails("radius", draw.circle, 0, 0, 0 / 0)
  draw.circle(0, 0, -0.01, { thickness = -1 }) -- sizes that overshoot are held at 0
  draw.text("a", 0, 0, { size = -1 })
end)

drawing_test("a function's own options are checked, and refused by the others", function()
  t.fails("size must be", call, "text", { size = "big" })
  t.fails({ "'center'", "'centre'" }, call, "text", { align = "centre" })
  t.fails("thickness must be", call, "line", { thickness = 1 / 0 })
  t.fails("frame must be", call, "sprite", { frame = 0 })
  t.fails("flip_x must be", call, "sprite", { flip_x = 1 })
  t.fails("unknown option 'size'", call, "rect", { size = 3 })
  t.fails("unknown option 'thickness'", call, "sprite", { thickness = 3 })
  t.fails("unknown option 'rotation'", call, "text", { rotation = 1 })
end)

drawing_test("a bad image is named, and drawing goes on once the error is caught", function()
  t.fails({ "cannot find", "missing.png" }, draw.sprite, "missing.png", 0, 0)
  t.fails({ "harness.lua", "PNG" }, draw.sprite, "harness.lua", 0, 0)
  t.fails("inside the game's folder", draw.sprite, "../player.png", 0, 0)
  call("sprite")
end)

drawing_test("a caught failure to paint leaves the rest of the frame alone", function()
  t.fails({ "draw.sprite", "4000 frames" }, draw.sprite, "player.png", 1, 1, { frames = 4000 })
  for name in pairs(ARGUMENTS) do call(name) end
  t.fails("4000", draw.sprite, "player.png", 1, 1, { frames = 4000 })
end)

t.test("measure checks its arguments in any hook", function()
  t.equal({ draw.measure(12) }, { draw.measure("12") })
  t.fails("string or a number", draw.measure, nil)
  t.fails({ "'sise'", "'size'" }, draw.measure, "a", { sise = 1 })
end)
