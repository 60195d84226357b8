-- The circle that the player cannot leave.
local arena = { x = 640, y = 360, radius = 320 }

---How far a point is outside the rim; negative inside.
---@param x number
---@param y number
---@return number
function arena.outside(x, y)
  local dx, dy = x - arena.x, y - arena.y
  return math.sqrt(dx * dx + dy * dy) - arena.radius
end

---The nearest point that is at least `margin` inside the rim.
---@param x number
---@param y number
---@param margin number
---@return number x
---@return number y
function arena.clamp(x, y, margin)
  local shrink = (arena.radius - margin) / (arena.radius + arena.outside(x, y))
  if shrink >= 1 then return x, y end
  return arena.x + (x - arena.x) * shrink, arena.y + (y - arena.y) * shrink
end

return arena
