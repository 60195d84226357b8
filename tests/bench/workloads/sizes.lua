-- Tiny shots against small enemies, with one in a hundred of each side very fast, and a few huge.
-- The arena grows with the count. Checksum: overlaps on quit.
local arena = require("arena")
local recount = require("recount")

local n = arena.objects
local function stream(name, count, definition)
  return arena.stream(name, math.max(1, count), definition, math.sqrt(n / 2000))
end

local streams = {
  stream("pellet", n, { radius = 0.5, group = "shot" }),
  stream("bolt", n // 100, { radius = 2, speed = 6000, group = "shot" }),
  stream("blast", n // 5000, { radius = 300, group = "shot" }),
  stream("mite", n // 10, { radius = 6, group = "enemy" }),
  stream("dart", n // 1000, { radius = 6, speed = 6000, group = "enemy" }),
  stream("titan", n // 5000, { radius = 300, group = "enemy" }),
}

local touches = 0
collide.on("shot", "enemy", function() touches = touches + 1 end)

function game.on_start()
  for _, each in ipairs(streams) do each.scatter() end
end

function game.on_update()
  touches = 0
  for _, each in ipairs(streams) do each.refill() end
end

function game.on_quit() print(recount("shot", "enemy", touches)) end
