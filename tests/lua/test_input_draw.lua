-- What input and draw do without a window. Pixels and key presses are in ../e2e.
local t = require("harness")

input.bind("fire", "space", "z", "1", "enter", "lshift", "mouse:left")

-- Runs `fn` in on_draw, and raises its error here.
local function while_drawing(fn)
  local ok, message = false, "on_draw did not run"
  function game.on_draw() ok, message = pcall(fn) end
  t.wait()
  assert(ok, message)
end

t.test("nothing is pressed without a window", function()
  t.equal({ input.down("fire"), input.pressed("fire"), input.released("fire") },
    { false, false, false })
  t.equal({ input.move() }, { 0, 0 })
end)

t.test("unknown keys and actions suggest the nearest", function()
  t.fails({ "spcae", "space" }, input.bind, "jump", "spcae")
  t.fails({ "fier", "fire" }, input.down, "fier")
end)

t.test("measure follows the size, the length and the lines", function()
  local width, height = draw.measure("Arrow")
  assert(width > 24 and height >= 24)
  t.equal({ draw.measure("Arrow", { size = 24 }) }, { width, height })
  t.near(draw.measure("Arrow", { size = 48 }), 2 * width, 4)
  t.equal(draw.measure(""), 0)
  local two_wide, two_high = draw.measure("Arrow\nA")
  assert(two_wide == width and two_high > 1.8 * height)
  t.near(draw.measure("화살"), 2 * 24, 5)
end)

t.test("wrong drawing is a named error", function()
  while_drawing(function()
    t.fails({ "colour", "color" }, draw.rect, 0, 0, 1, 1, { colour = 0 })
    t.fails("align", draw.text, "a", 0, 0, { align = "middle" })
    t.fails("blend", draw.line, 0, 0, 1, 1, { blend = "multiply" })
    t.fails("missing.png", draw.sprite, "missing.png", 0, 0)
    t.fails("finite", draw.circle, 0 / 0, 0, 1)
  end)
  t.fails("on_draw", draw.rect, 0, 0, 1, 1)
end)

t.test("labels, and movement keys as actions", function()
  local labels = {}
  for at, name in ipairs { "w", "lshift", "mouse:wheelup", "pad2:a", "iso", "fire" } do
    labels[at] = input.label(name)
  end
  t.equal(labels, { "W", "Shift", "Wheel up", "Pad 2 A", "<", "Z" })
  input.bind_move { up = "i", left = { "j", "pad3:rightstickleft" } }
  t.equal({ input.bindings("move:up"), input.bindings("move:left"), input.bindings("move:down") },
    { { "i" }, { "j", "pad3:rightstickleft" }, { "s", "down" } })
  t.equal(input.actions(), { "fire", "move:down", "move:left", "move:right", "move:up" })
  input.bind("pause", "p")
  input.bind("left", "a", "left")
  t.equal({ input.label("pause"), input.label("left") }, { "P", "Left" })
  t.fails({ "upp", "up" }, input.bind_move, { upp = "w" })
  t.fails("pad5:a", input.bind, "x", "pad5:a")
  t.fails("from 1 to 4", input.move, 5)
end)

t.test("game.window keeps what it is told", function()
  t.equal(game.window(), { fullscreen = false, cursor = true })
  game.window { scale = 2 }
  t.equal(game.window { cursor = false }, { fullscreen = false, cursor = false, scale = 2 })
  t.fails("from 0.25 to 16", game.window, { scale = 0 })
end)
