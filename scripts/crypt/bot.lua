-- A simple player, for tests and screenshots.
local map = require("quiver.map")

local RANGE, COMFORT = 110, 36 -- pixels

local bot = {}

-- These stand where the hero is, and turn the way that leads to their target.
for _, target in ipairs { "tomb", "stairs" } do
  pool.define(target .. " compass", {
    radius = 4.5, visible = false, max = 1,
    homing = { target = target, turn_rate = 200, around_walls = true },
  })
end

local compass ---@type quiver.Object

---@param hero quiver.Object
---@return number angle
local function way_on(hero)
  local kind = pool.count("tomb") > 0 and "tomb compass" or "stairs compass"
  if pool.count(kind) == 0 then compass = assert(pool.get(kind)) end
  pool.place(compass, hero.x, hero.y)
  return compass.angle
end

---@param hero quiver.Object
---@param which string
---@return quiver.Object? foe
---@return number? distance
local function in_sight(hero, which)
  local foe, distance = collide.nearest(which, hero.x, hero.y, RANGE)
  if not foe then return nil end
  local x, y = map.ray(hero.x, hero.y, foe.x, foe.y)
  if x and math.abs(x - foe.x) + math.abs(y - foe.y) > 14 then return nil end -- a tomb is solid
  return foe, distance
end

---Makes for the tombs and then the stairs, shoots what it sees, and backs away from monsters.
---@param hero quiver.Object
---@return number dx
---@return number dy
---@return number aim_x
---@return number aim_y
function bot.play(hero)
  local angle = way_on(hero)
  -- The compass is a tick late. Between two equal ways, the bot would turn to and fro for ever.
  if game.tick % 120 == 0 then return 0, 0, 0, 0 end
  local monster, distance = in_sight(hero, "monster")
  local tomb, tomb_distance = in_sight(hero, "tomb")
  local is_close = monster and distance < COMFORT
  local foe = is_close and monster or tomb or monster
  if not foe then return math.cos(angle), math.sin(angle), 0, 0 end
  local aim_x, aim_y = foe.x - hero.x, foe.y - hero.y
  if is_close then angle = math.atan(-aim_y, -aim_x) + 0.5 end
  local pace = tomb and tomb_distance < COMFORT and not is_close and 0 or 1
  return math.cos(angle) * pace, math.sin(angle) * pace, aim_x, aim_y
end

return bot
