-- `quiver test` runs each test in a fresh game, after on_start.
local test = require("quiver.test")

test("the player moves right", function(t)
  local player = assert(collide.nearest("player", 0, 0))
  local x = player.x
  t.hold("d")
  t.ticks(30)
  assert(player.x > x)
end)
