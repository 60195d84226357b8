-- Each object glides to a point of its own, over a time of its own: by a tween, or with the option
-- "tasks", by a task that works out the same curve. Checksum: the mean distance that they came.
local arena = require("arena")
local tween = require("quiver.tween")

pool.define("bullet", { prewarm = arena.objects })

local function by_tween(o, seconds, x, y)
  tween.to(o, seconds, { x = x, y = y }, { ease = "out_cubic" })
end

local function glide(o, seconds, x, y)
  local from_x, from_y, ticks, ease = o.x, o.y, seconds * 60, tween.ease.out_cubic
  for tick = 1, ticks do
    local share = ease(tick / ticks)
    o.x, o.y = from_x + (x - from_x) * share, from_y + (y - from_y) * share
    task.wait()
  end
end

local function by_task(o, seconds, x, y) task.start(glide, o, seconds, x, y) end

local start = game.args[2] == "tasks" and by_task or by_tween

function game.on_start()
  for _ = 1, arena.objects do
    local o = pool.get("bullet", arena.x, arena.y)
    start(o, math.random(20, 40), math.random(1280), math.random(720))
  end
end

function game.on_quit()
  local total = 0
  for o in pool.each("bullet") do total = total + math.abs(o.x - arena.x) end
  print(total / arena.objects)
end
