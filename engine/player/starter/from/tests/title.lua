-- `quiver test` runs each test in a fresh game, after on_start.
local test = require("quiver.test")
local scene = require("quiver.scene")

test("Enter on the title screen starts a game", function(t)
  t.equal(scene.current(), "title")
  t.press("enter")
  t.wait(1)
  t.equal(scene.current(), "play")
end)
