-- require("quiver.map"): levels from Tiled and LDtk, and their walls.

---@type quiver.Core
local core = ...

local levels = core.part("map/levels")

return {
  load = levels.load,
  new = levels.new,
  use = levels.use,
  get = core.map_get,
  set = core.map_set,
  solid_at = core.map_solid_at,
  ray = core.map_ray,
}
