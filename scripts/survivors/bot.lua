-- A simple player, for tests and screenshots.
local COMFORT = 130 -- pixels

local bot = {}

---Goes for the nearest orb, and shies from monsters.
---@param player quiver.Object
---@return number dx
---@return number dy
function bot.move(player)
  local px, py, dx, dy = player.x, player.y, 0, 0
  local orb, distance = collide.nearest("orb", px, py, 600)
  if orb then dx, dy = (orb.x - px) / (distance + 1), (orb.y - py) / (distance + 1) end
  for monster in collide.within("monster", px, py, COMFORT) do
    local x, y = px - monster.x, py - monster.y
    local away = math.sqrt(x * x + y * y) + 0.01
    local fear = 3 * math.max(0, 1 - (away - 14 * monster.scale) / COMFORT) ^ 2
    dx, dy = dx + x / away * fear, dy + y / away * fear
  end
  local length = math.max(1, math.sqrt(dx * dx + dy * dy))
  return dx / length, dy / length
end

return bot
