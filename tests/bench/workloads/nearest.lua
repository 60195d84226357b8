-- Missiles home on the nearest of many moving targets; the second argument is how many.
-- Checksum: the share of a sample that turned toward the target that plain Lua finds nearest.
local arena = require("arena")

local SAMPLE = 200

local targets = arena.stream("target", math.tointeger(game.args[2]) or 2000, { radius = 12 })
local missiles = arena.stream("missile", arena.objects, {
  radius = 4, speed = 180, homing = { target = "target", turn_rate = 1.5 },
})

function game.on_start()
  targets.scatter()
  missiles.scatter()
end

-- Missiles get no further than a tick's turn, so the side that each turned to shows its choice.
local sample, angles = {}, {}

function game.on_update()
  targets.refill()
  missiles.refill()
  local count = 0
  for missile in pool.each("missile") do
    count = count + 1
    sample[count], angles[count] = missile, missile.angle
    if count == SAMPLE then break end
  end
end

local function bearing_of_nearest(x, y)
  local least, bearing = math.huge, 0
  for target in pool.each("target") do
    local dx, dy = target.x - x, target.y - y
    if dx * dx + dy * dy < least then least, bearing = dx * dx + dy * dy, math.atan(dy, dx) end
  end
  return bearing
end

function game.on_quit()
  local agreed, alive = 0, 0
  for i, o in ipairs(sample) do
    if pool.alive(o) then
      local wanted = bearing_of_nearest(o.x - o.vx / 60, o.y - o.vy / 60) - angles[i]
      if math.sin(wanted) * math.sin(o.angle - angles[i]) > 0 then agreed = agreed + 1 end
      alive = alive + 1
    end
  end
  print(agreed / alive)
end
