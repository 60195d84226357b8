---@meta quiver.random

---@class quiver.Stream
---@field random fun(self: quiver.Stream, m: integer?, n: integer?): number Like `math.random`.

local random = {}

---Returns a random number generator that is separate from `math.random`.
---@param seed? integer Default: a number from `math.random`.
---@return quiver.Stream
function random.new(seed) end

return random
