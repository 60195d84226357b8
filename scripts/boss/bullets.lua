-- What the boss fires. The engine moves, turns and releases it all, and compiles each `motion`.
local effects = require("effects")

local BEAM_LENGTH = 1056
local WARNING = 1.2 -- seconds

local bullets = {}

pool.define("pellet", {
  sprite = "sprites/pellet.png", blend = "add", z = 3, radius = 1.5,
  group = { "bullet", "hazard" }, bounds = { view = 16 }, prewarm = 16384,
})
pool.define("ball", {
  extends = "pellet", sprite = "sprites/ball.png", blend = "alpha", z = 4, radius = 5,
  order = "age", prewarm = 512,
})
pool.define("needle", { extends = "ball", sprite = "sprites/needle.png", face = true, radius = 3 })
pool.define("pivot", { prewarm = 1 })
pool.define("laser", {
  sprite = "sprites/beam.png", grid = { 512, 32 }, fps = 24, stretch = true, blend = "add", z = 2,
  radius = 5.5, length = BEAM_LENGTH, group = "hazard", collides = false, alpha = 0, prewarm = 8,
  motion = function(o)
    o.collides = o.age >= WARNING
    o.alpha = o.collides and 1 or 0.15 + 0.35 * o.age / WARNING
    o.scale_y = math.max(1.5, math.min(6, (o.age - WARNING) * 60)) -- it glows beyond its body
  end,
})
-- A curved laser: all of its trail hits.
pool.define("serpent", {
  trail = { sprite = "sprites/serpent.png", seconds = 0.9, width = 22, collides = true },
  z = 2.5, radius = 3.5, group = { "bullet", "hazard" }, bounds = { view = 16 }, prewarm = 32,
  fields = { wriggle = 1 },
  motion = function(o) o.turn = o.wriggle * math.cos(o.age * 3) end,
})

---Beams that show faintly, then burn, while the pivot that carries them turns.
---@param source quiver.Object
---@param count integer
---@param spin number Radians a second.
---@param seconds number
function bullets.lasers(source, count, spin, seconds)
  local pivot = pool.get("pivot", { parent = source, spin = spin, lifetime = seconds })
  spawn.ring("laser", {
    count = count, angle = math.random() * math.pi, radius = BEAM_LENGTH / 2 + 30,
    set = { parent = pivot },
  })
end

---Starts a wave that wipes out bullets as it spreads over the screen.
---@param x number
---@param y number
---@param color integer
function bullets.wipe(x, y, color)
  pool.get("ripple", { x = x, y = y, size = 12, lifetime = 1.2, color = color })
  task.start(function()
    for radius = 40, 1480, 30 do
      for bullet in collide.within("bullet", x, y, radius) do
        if math.random(24) == 1 then effects.sparks(bullet.x, bullet.y, 1, 200, color) end
        pool.release(bullet, "wiped")
      end
      task.wait(1 / 60)
    end
  end)
end

return bullets
