-- Particles, and tricks with time.
local tween = require("quiver.tween")

local effects = {}

pool.define("spark", {
  sprite = "spark.png", blend = "add", face = true, z = 6, drag = 5, lifetime = 0.45,
  prewarm = 512, max = 512, overflow = "recycle",
  motion = function(o) o.alpha = math.max(0, 1 - o.age / o.lifetime) end,
})
pool.define("ripple", {
  sprite = "ring.png", blend = "add", z = 6, scale = 0, lifetime = 0.4,
  prewarm = 64, max = 64, overflow = "recycle", fields = { size = 1 },
  motion = function(o)
    local left = math.max(0, 1 - o.age / o.lifetime)
    o.alpha, o.scale = left, o.size * (1 - left * left)
  end,
})

---@param x number
---@param y number
---@param count integer
---@param speed number
---@param color integer
function effects.sparks(x, y, count, speed, color)
  spawn.ring("spark", {
    x = x, y = y, count = count, angle = math.random() * 2 * math.pi,
    speed = { speed / 4, speed }, set = { color = color },
  })
end

---@param x number
---@param y number
---@param radius number
---@param color integer
function effects.burst(x, y, radius, color)
  pool.get("ripple", { x = x, y = y, size = radius / 116, color = color })
  effects.sparks(x, y, 4 + math.floor(radius / 8), radius * 8, color)
end

---Holds everything for a moment, so that a blow is felt.
---@param seconds number
function effects.hit_stop(seconds)
  pool.freeze(nil, true)
  task.after(seconds, function() pool.freeze(nil, false) end)
end

---Drops to a fifth of the speed, and gathers pace again.
---@param seconds number Of the game's time.
function effects.slow_motion(seconds)
  task.start(function()
    for tick = 0, seconds * 60 do
      game.speed(0.2 + 0.8 * tween.ease.in_quad(tick / (seconds * 60)))
      task.wait()
    end
    game.speed(1)
  end)
end

return effects
