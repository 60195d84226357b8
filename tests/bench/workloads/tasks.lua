-- Each bullet has a task that turns it a little and waits a tick.
-- Checksum: the mean distance from where they began.
local arena = require("arena")

pool.define("bullet", { speed = 120, prewarm = arena.objects })

local function curve(o)
  local turn = (0.1 + 0.4 * math.random()) / 60
  while true do
    o.angle = o.angle + turn
    task.wait()
  end
end

function game.on_start()
  for _ = 1, arena.objects do
    task.start(curve, pool.get("bullet", arena.x, arena.y, 2 * math.pi * math.random()))
  end
end

function game.on_quit()
  local total = 0
  for o in pool.each("bullet") do
    total = total + math.sqrt((o.x - arena.x) ^ 2 + (o.y - arena.y) ^ 2)
  end
  print(total / arena.objects)
end
