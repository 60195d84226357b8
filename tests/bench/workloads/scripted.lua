-- Straight arrows that a Lua function sways from side to side. The second argument says how it
-- runs: as `motion` (the default), as `update`, or as an `update` that cannot be compiled.
local sin = math.sin

local function wobble(o, dt)
  local sway = sin(o.age * 6) * 40 * dt / o.speed
  o.x, o.y = o.x - sway * o.vy, o.y + sway * o.vx
end

local calls = 0

local function counted_wobble(o, dt)
  calls = calls + 1
  local sway = sin(o.age * 6) * 40 * dt / o.speed
  o.x, o.y = o.x - sway * o.vy, o.y + sway * o.vx
end

local hooks = {
  motion = { motion = wobble }, update = { update = wobble },
  interpreted = { update = counted_wobble },
}
local definition = hooks[game.args[2] or "motion"] or error("give motion, update or interpreted")
definition.radius = 4
require("arena").play(definition)
