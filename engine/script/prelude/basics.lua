-- What the rest of the prelude and the engine build on, and Lua's `warn`.

---@type quiver.Core
local core = ...

---@param event string a key of quiver.Module
---@param ... any
function core.send(event, ...)
  for _, module in ipairs(core.modules) do
    if module[event] then module[event](...) end
  end
end

---Runs one of the engine's other files, such as "map/tiled", with the prelude's globals.
---@param name string
---@param ... any what it gets after `core`
---@return any
local function run_file(name, ...)
  local chunk = assert(core.compile_embedded(name .. ".lua"))
  core.debug.setupvalue(chunk, 1, _ENV)
  return chunk(core, ...)
end

core.parts = {}

---The result of such a file, which runs at its first use.
---@param name string
---@return any
function core.part(name)
  if not core.parts[name] then core.parts[name] = run_file(name) end
  return core.parts[name]
end

---The console's compiler is loaded anew for each line, so that a game holds none of it.
---@param ... any see inspect/line.lua
---@return function
function core.compile_line(...) return run_file("inspect/line", ...) end

---Tables are numbered as they are made, and a game can see that, so this goes in `pairs` order.
---@param value any
---@return any
function core.deep_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = core.deep_copy(item)
  end
  return copy
end

---Puts each replacement in, wherever the game or the engine holds what it replaces.
---@param replacements table
---@param ... table that are to stay as they are
function core.replace_everywhere(replacements, ...)
  for _, holder in ipairs(core.replace_values(replacements, ...)) do
    local moved = {}
    for key, value in core.raw_next, holder do
      if type(key) ~= "number" and type(key) ~= "string" and replacements[key] then
        moved[replacements[key]] = value
        rawset(holder, key, nil)
      end
    end
    for key, value in core.raw_next, moved do rawset(holder, key, value) end
  end
end

local warns = false

---@param ... string
function _G.warn(...)
  local text = table.concat { ... }
  if select("#", ...) == 1 and text:find("^@") then
    warns = text == "@on" or warns and text ~= "@off"
  elseif warns then
    core.warn("warning: " .. text)
  end
end
