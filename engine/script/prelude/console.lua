-- Loads the console's compiler for each line, so that a game holds none of it.

---@class quiver.Core
local core = ...

---@param ... any see inspect/line.lua
---@return function
function core.compile_line(...)
  local chunk = assert(core.compile_embedded("inspect/line.lua"))
  core.debug.setupvalue(chunk, 1, _ENV)
  return chunk(core, ...)
end
