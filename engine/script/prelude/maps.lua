-- Tells map/ of restarts and reloads, once a game has needed it.

---@type quiver.Core
local core = ...

local events = {}
for _, event in ipairs { "restart", "mark", "end_since", "before_reload", "reloaded", "loaded" } do
  events[event] = function(mark)
    local levels = core.parts["map/levels"]
    if levels then levels[event](mark) end
  end
end
return events
