-- The four kinds of arrow. Each has its own pool, and all are in the group "arrow".
local arena = require("arena")

local ENTER, LEAVE = 50, 200 -- distances outside the rim

local arrows = {}

pool.define("normal", {
  sprite = "arrow.png", face = true, alpha = 0, z = 3,
  group = "arrow", radius = 4, speed = 170,
  prewarm = 30, max = 120,
  bounds = { x = arena.x, y = arena.y, radius = arena.radius + LEAVE },
  update = function(o)
    local fade_in = o.age * 4
    local fade_out = (LEAVE - 10 - arena.outside(o.x, o.y)) / (LEAVE - ENTER)
    o.alpha = math.max(0, math.min(1, fade_in, fade_out))
  end,
})
pool.define("fast", { extends = "normal", sprite = "arrow_fast.png", radius = 3, speed = 290 })
pool.define("large", { extends = "normal", sprite = "arrow_large.png", radius = 11, speed = 115 })
pool.define("homing", {
  extends = "normal", sprite = "arrow_homing.png", speed = 140,
  homing = { target = "player", turn_rate = 1.1, duration = 2.5 },
})

---Sends arrows in from random points around the arena.
---@param count integer
---@param level quiver.Level
function arrows.launch(count, level)
  spawn.edge(level.kinds, {
    count = count, x = arena.x, y = arena.y, radius = arena.radius + ENTER,
    jitter = math.rad(30), speed_scale = level.speed,
  })
end

return arrows
