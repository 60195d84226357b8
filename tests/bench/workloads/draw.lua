-- Straight arrows as turned sprites. The peers cull nothing, so the view takes in the whole arena.
require("arena").play { radius = 4, sprite = "arrow.png", face = true }

local start = game.on_start

function game.on_start()
  start()
  camera.zoom = 0.65
end
