-- Particles are pooled objects too: they have a lifetime and are in no collision rule.
local effects = {}

-- With a stream of their own, sparks do not change which arrows come.
local chance = require("quiver.random").new(1)

---@param o quiver.Object
---@param dt number
local function fade(o, dt)
  o.alpha = o.brightness * math.max(0, 1 - o.age / o.lifetime)
  o.scale = o.scale + o.growth * dt
end

pool.define("spark", {
  sprite = "spark.png", blend = "add", face = true, z = 4, drag = 3, lifetime = 0.9,
  prewarm = 256, max = 256, overflow = "recycle",
  fields = { brightness = 1, growth = 0 }, update = fade,
})
pool.define("trail", {
  extends = "spark", sprite = "glow.png", color = 0x46EBFF, z = 1, lifetime = 0.35,
  prewarm = 32, max = 32, scale = 0.5, alpha = 0.5, fields = { brightness = 0.5, growth = -1 },
})
pool.define("shockwave", {
  extends = "spark", sprite = "ring.png", lifetime = 0.7,
  prewarm = 4, max = 4, scale = 0.05, fields = { growth = 4 },
})

---@param x number
---@param y number
---@param count integer
---@param speed number
---@param color integer
function effects.sparks(x, y, count, speed, color)
  local first = chance:random() * 2 * math.pi
  for i = 1, count do
    local angle, pace = first + 2 * math.pi * i / count, speed * (0.2 + 0.8 * chance:random())
    assert(pool.get("spark", x, y, angle, pace)).color = color
  end
end

---@param x number
---@param y number
---@param color integer
function effects.shockwave(x, y, color) pool.get("shockwave", { x = x, y = y, color = color }) end

---@param x number
---@param y number
function effects.explode(x, y)
  effects.shockwave(x, y, 0xFFFFFF)
  effects.sparks(x, y, 60, 700, 0x46EBFF)
  effects.sparks(x, y, 30, 350, 0xFFFFFF)
end

return effects
