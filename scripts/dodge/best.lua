-- The best time, kept between runs. The engine warns if it cannot be read or written.
local options = require("options")

local fair = not options.bot and not options.immortal and options.start == 0
local best = { seconds = 0 }

local saved = save.read("best")
if saved and type(saved.seconds) == "number" then best.seconds = saved.seconds end

---@param seconds number
function best.offer(seconds)
  if seconds <= best.seconds then return end
  best.seconds = seconds
  if fair then save.write("best", { seconds = seconds }) end
end

return best
