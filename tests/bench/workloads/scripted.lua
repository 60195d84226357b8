-- Straight arrows that a Lua function sways from side to side.
-- The second argument is the key that the function goes under: motion (the default) or update.
local sin = math.sin

local function wobble(o, dt)
  local sway = sin(o.age * 6) * 40 * dt / o.speed
  o.x, o.y = o.x - sway * o.vy, o.y + sway * o.vx
end

require("arena").play { radius = 4, [game.args[2] or "motion"] = wobble }
