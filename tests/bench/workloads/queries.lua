-- In every tick, each monster finds and keeps the nearest target within 100. All wrap round.
-- Checksum: the mean distance to it, or 100 for none.
local n = require("arena").objects
local side = 20 * math.sqrt(n)

local function wrap(o)
  local x, y = o.x, o.y
  if x < 0 or x >= side or y < 0 or y >= side then pool.place(o, x % side, y % side) end
end

pool.define("target", { speed = 60, prewarm = n // 10, update = wrap })
pool.define("monster", { speed = 60, prewarm = n, update = wrap })

local function scatter(name, count)
  for _ = 1, count do
    pool.get(name, side * math.random(), side * math.random(), 2 * math.pi * math.random())
  end
end

function game.on_start()
  scatter("monster", n)
  scatter("target", n // 10)
end

function game.on_late_update()
  for o in pool.each("monster") do
    o.target = collide.nearest("target", o.x, o.y, 100)
  end
end

function game.on_quit()
  local total = 0
  for o in pool.each("monster") do
    local target = o.target
    total = total + (target and math.sqrt((target.x - o.x) ^ 2 + (target.y - o.y) ^ 2) or 100)
  end
  print(total / n)
end
