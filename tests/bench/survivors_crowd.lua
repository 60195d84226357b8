-- Runs beside a copy of Neon Survivors, and tops it up in every tick to 20,000 shots and 2,000
-- monsters. The monsters crowd the player; the shots fly at the crowd from all round, and hit or
-- expire. Prints the fewest of each that a tick moved, and the hits and kills in a mean tick.
require("survivors")
local monsters = require("monsters")

local SHOTS, MONSTERS, WARM_UP = 20000, 2000, 180
local KINDS = { "ghost", "ghost", "ghost", "mite", "mite", "brute" }

local fewest_shots, fewest_monsters, hits, kills = SHOTS, MONSTERS, 0, 0
local hurt = monsters.hurt

function monsters.hurt(...)
  hits = hits + 1
  hurt(...)
end

event.on("kill", function() kills = kills + 1 end)

function game.on_update()
  if game.paused then return end -- for the choice of an upgrade
  local player = collide.nearest("player", camera.x, camera.y)
  monsters.send(KINDS, math.max(0, MONSTERS - pool.count("monster")))
  -- Filling up over one lifetime keeps the shots from all expiring together.
  local wanted = SHOTS * math.min(game.tick, WARM_UP) // WARM_UP
  spawn.edge("shot", {
    count = math.max(0, wanted - pool.count("shot")), x = player.x, y = player.y, radius = 2000,
    jitter = 0.5, set = { owner = player },
  })
  if game.tick < WARM_UP then return end
  fewest_shots = math.min(fewest_shots, pool.count("shot"))
  fewest_monsters = math.min(fewest_monsters, pool.count("monster"))
end

function game.on_quit()
  print(fewest_shots, fewest_monsters, hits / game.tick, kills / game.tick)
end
