-- A simple player, for tests and screenshots.
local SIGHT, LOOK_AHEAD, COMFORT = 70, 0.4, 20 -- pixels, seconds, pixels
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local bot = {}

---Where a hazard will pass closest, from there to the point; and how soon.
---@param o quiver.Object
---@param px number
---@param py number
---@return number x
---@return number y
---@return number seconds
local function approach(o, px, py)
  local x, y = px - o.world_x, py - o.world_y
  if o.type == "laser" then
    local nx, ny = -math.sin(o.world_angle), math.cos(o.world_angle)
    local across = (x * nx + y * ny) / 3 -- beams get a wider berth
    return nx * across, ny * across, 0
  end
  local vx, vy = o.vx, o.vy
  local soon = math.max(0, math.min(LOOK_AHEAD, (x * vx + y * vy) / (vx * vx + vy * vy + 1)))
  return x - vx * soon, y - vy * soon, soon
end

---Steps away from hazards, and otherwise lines up under the boss.
---@param player quiver.Object
---@return number dx
---@return number dy
function bot.move(player)
  local px, py = player.x, player.y
  local boss = collide.nearest("boss", px, py)
  local dx = math.max(-0.4, math.min(0.4, ((boss and boss.x or 640) - px) / 150))
  local dy = (610 - py) / 300
  for hazard in collide.within("hazard", px, py, SIGHT) do
    local x, y, soon = approach(hazard, px, py)
    local miss = math.sqrt(x * x + y * y) + 0.01
    local danger = math.max(0, 1 - (miss - hazard.radius) / COMFORT) ^ 2 / (soon + 0.1)
    dx, dy = dx + x / miss * danger, dy + y / miss * danger
  end
  for _, side in ipairs(SIDES) do -- a serpent's tail may be near while its head is far
    if collide.nearest("serpent", px + side[1] * 14, py + side[2] * 14, 14) then
      dx, dy = dx - side[1] * 4, dy - side[2] * 4
    end
  end
  local length = math.max(1, math.sqrt(dx * dx + dy * dy))
  return dx / length, dy / length
end

---@param player quiver.Object
---@return boolean
function bot.wants_bomb(player) return collide.nearest("bullet", player.x, player.y, 8) ~= nil end

return bot
