-- require("quiver.random"): streams of random numbers that leave math.random alone.

---@type quiver.Core
local core = ...

local METHODS = { __index = { random = core.roll_stream } }

---@param seed? integer
---@return table
local function new(seed)
  if seed == nil then seed = math.random(0) end
  seed = core.check_whole(seed, "random.new: the seed", math.mininteger, math.maxinteger)
  return setmetatable({ core.seed_stream(seed) }, METHODS)
end

return { new = new }
