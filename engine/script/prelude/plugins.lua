-- The functions that plugin.on has added, by step. Files declare them, so a reload starts afresh.

---@type quiver.Core
local core = ...

core.plugins = {}

---@type table<string, function>
local events = {}

function events.before_reload() core.plugins = {} end

for _, event in ipairs { "before_restart", "restart", "mark", "end_since" } do
  events[event] = function(mark)
    for _, fn in ipairs(core.plugins[event] or {}) do core.call(fn, mark) end
  end
end
return events
