-- Monsters keep their distance from the player and fire at it, in an ordinary `update`.
-- Checksum: shots within 150 of the player at the end.
local arena = require("arena")
local sqrt, random, min, max, atan = math.sqrt, math.random, math.min, math.max, math.atan

local player

pool.define("player", { max = 1 })
pool.define("shot", { speed = 300, lifetime = 1, prewarm = arena.objects })
pool.define("monster", {
  prewarm = arena.objects, fields = { cooldown = 0 },
  update = function(o, dt)
    local dx, dy = player.x - o.x, player.y - o.y
    local distance = sqrt(dx * dx + dy * dy)
    local pull = max(-60, min(60, distance - 200)) / distance
    o.vx, o.vy, o.cooldown = dx * pull, dy * pull, o.cooldown - dt
    if o.cooldown <= 0 then
      o.cooldown = 1 + 2 * random()
      pool.get("shot", o.x, o.y, atan(dy, dx))
    end
  end,
})

function game.on_start()
  player = pool.get("player", arena.x, arena.y)
  for _ = 1, arena.objects do
    pool.get("monster", 1280 * random(), 720 * random()).cooldown = 2 * random()
  end
end

function game.on_quit()
  local near = 0
  for _ in collide.within("shot", player.x, player.y, 150) do near = near + 1 end
  print(near)
end
