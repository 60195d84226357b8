-- Every tick makes a ring of objects and releases them all. Checksum: those released in a tick.
local n = require("arena").objects

pool.define("shot", { radius = 4, prewarm = n, max = n })

local ring, total = { count = n, x = 640, y = 360, speed = 150 }, 0

function game.on_update()
  spawn.ring("shot", ring)
  total = total + pool.release_all("shot")
end

function game.on_quit() print(total / game.tick) end
