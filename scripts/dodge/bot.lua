-- A simple player, for tests and screenshots.
local arena = require("arena")

local LOOK_AHEAD, COMFORT = 0.7, 34 -- seconds, pixels

local bot = {}

---Steps away from where each arrow will pass closest, and otherwise drifts to the middle.
---@param player quiver.Object
---@return number dx
---@return number dy
function bot.move(player)
  local px, py = player.x, player.y
  local dx, dy = (arena.x - px) / 400, (arena.y - py) / 400
  for arrow in pool.each("arrow") do
    local x, y, vx, vy = px - arrow.x, py - arrow.y, arrow.vx, arrow.vy
    local soon = math.max(0, math.min(LOOK_AHEAD, (x * vx + y * vy) / (vx * vx + vy * vy)))
    x, y = x - vx * soon, y - vy * soon
    local miss = math.sqrt(x * x + y * y) + 0.01
    local danger = math.max(0, 1 - (miss - arrow.radius) / COMFORT) ^ 2 / (soon + 0.05)
    dx, dy = dx + x / miss * danger, dy + y / miss * danger
  end
  local length = math.max(1, math.sqrt(dx * dx + dy * dy))
  return dx / length, dy / length
end

return bot
