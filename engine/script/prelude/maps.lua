-- Loads the files of map/ when a game first needs them, and tells them of restarts and reloads.

---@type quiver.Core
local core = ...

local parts = {}

---Each runs once, with the prelude's globals.
---@param name string
---@return any
function core.map_part(name)
  if not parts[name] then
    local chunk = assert(core.compile_embedded(("map/%s.lua"):format(name)))
    core.debug.setupvalue(chunk, 1, _ENV)
    parts[name] = chunk(core)
  end
  return parts[name]
end

local events = {}
for _, event in ipairs { "restart", "mark", "end_since", "before_reload", "reloaded", "loaded" } do
  events[event] = function(mark)
    if parts.levels then parts.levels[event](mark) end
  end
end
return events
