-- The best time, kept between runs.
local options = require("options")

local fair = not options.bot and not options.immortal and options.start == 0
local best = { seconds = 0 }

local saved, damage = save.read("best")
if damage then print(damage) end
if saved and type(saved.seconds) == "number" then best.seconds = saved.seconds end

---@param seconds number
function best.offer(seconds)
  if seconds <= best.seconds then return end
  best.seconds = seconds
  if not fair then return end
  local ok, problem = save.write("best", { seconds = seconds })
  if not ok then print(problem) end
end

return best
