-- Particles of one or two pixels. The engine moves and ends them.
local effects = {}

pool.define("spark", {
  width = 2, height = 2, z = 1, drag = 6, lifetime = 0.35,
  prewarm = 256, max = 256, overflow = "recycle",
  update = function(o) o.scale = o.age < o.lifetime / 2 and 1 or 0.5 end,
})

---@param x number
---@param y number
---@param count integer
---@param color integer
function effects.sparks(x, y, count, color)
  spawn.ring("spark", {
    x = x, y = y, count = count, angle = math.random() * 2 * math.pi,
    speed = { 20, 60 + 3 * count }, set = { color = color },
  })
end

return effects
