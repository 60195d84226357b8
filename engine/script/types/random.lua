---@meta quiver.random

---@class quiver.Stream
---@field random fun(self: quiver.Stream, m: integer?, n: integer?): number As `math.random`.

local random = {}

---A stream of random numbers that leaves `math.random` alone.
---@param seed? integer By default, one drawn from `math.random`.
---@return quiver.Stream
function random.new(seed) end

return random
