-- Shots against a tenth as many enemies, with a callback for each touch that begins.
-- The peers count overlaps instead, so those are counted on quit, as the checksum.
local arena = require("arena")
local recount = require("recount")

game.config { time_limit = 600 } -- the count on quit is slow

local scale = math.sqrt(arena.objects / 2000)
local shots = arena.stream("shot", arena.objects, { radius = 4, group = "hazard" }, scale)
local enemies = arena.stream("enemy", arena.objects // 10, { radius = 12, group = "hazard" }, scale)
arena.count_overlaps("hazard")

local touches = 0
collide.on("shot", "enemy", function() touches = touches + 1 end)

function game.on_start()
  pool.get("player", arena.x, arena.y)
  shots.scatter()
  enemies.scatter()
end

function game.on_update()
  touches = 0
  shots.refill()
  enemies.refill()
end

function game.on_quit() print(recount("shot", "enemy", touches)) end
