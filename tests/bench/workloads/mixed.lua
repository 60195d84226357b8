-- A quarter of the arrows home on the player for their first two seconds.
local arena = require("arena")

-- Age cannot be set, so the homing arrows enter evenly over the time that one takes to cross.
local CROSSING_TICKS = 298

local homing_count = arena.objects // 4
local homing = arena.stream("homing", homing_count, {
  radius = 4, group = "hazard", speed = 180,
  homing = { target = "player", turn_rate = 1.5, duration = 2 },
})
local arrows = arena.stream("arrow", arena.objects - homing_count, { radius = 4, group = "hazard" })
local mean_overlaps = arena.count_overlaps("hazard", CROSSING_TICKS)

function game.on_start()
  pool.get("player", arena.x, arena.y)
  arrows.scatter()
end

function game.on_update()
  homing.refill(math.min(1, game.tick / CROSSING_TICKS))
  arrows.refill()
end

function game.on_quit() print(mean_overlaps()) end
