-- Runs beside a copy of Arrow Dodge, and makes every tick one with a 50-arrow wave.
-- Arrows last three ticks, so that 150 are alive and 50 are released in each.
require("dodge")

local row = { at = 0, count = 50, interval = 1 / 60 }
for key, value in pairs(difficulty.level()) do row[key] = row[key] or value end
row.kinds = { "normal", "fast", "large", "homing" }
difficulty.define { row }

function game.on_wave(count, level)
  spawn.edge(level.kinds, {
    count = count, x = 640, y = 360, radius = 370, jitter = math.rad(30), set = { lifetime = 0.05 },
  })
end
