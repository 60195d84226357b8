-- require("quiver.scene"): the screens of a game. What a scene makes ends when it is left.
local plugin = require("quiver.plugin")

local KEYS = { enter = true, update = true, draw = true, leave = true, resume = true, menu = true }

---A wish to go to a scene or push one, and then that scene on the stack. One with no name is a pop.
---@class quiver.SceneVisit
---@field name string?
---@field args table
---@field pushed boolean?
---@field hooks table?
---@field mark table?

---@type table<string, table>
local defined = {}

---@type quiver.SceneVisit[]
local stack = {}

---Changes wait for the end of the tick, so that no scene ends in the middle of a loop or a hit.
---@type quiver.SceneVisit[]
local changes = {}

---Whether the tick of a restart chose the next scene, which on_start then leaves alone.
local is_chosen = false

---The game's first wish, and the name that it had. A reload changes it if a top level made it.
---@type quiver.SceneVisit?, string?
local opening, opened

---Calls a scene's hook, and then its menu's.
---@param visit quiver.SceneVisit
---@param hook string
---@param ... any
local function call(visit, hook, ...)
  local hooks = visit.hooks or {}
  if hooks[hook] then hooks[hook](...) end
  if hooks.menu and hooks.menu[hook] then hooks.menu[hook](...) end
end

---@param visit quiver.SceneVisit
local function enter(visit)
  visit.hooks, visit.mark = defined[visit.name], plugin.mark()
  stack[#stack + 1] = visit
  if visit.pushed then plugin.pause_before(visit.mark) end
  call(visit, "enter", table.unpack(visit.args, 1, visit.args.n))
end

local function leave()
  call(stack[#stack], "leave")
  plugin.end_since(table.remove(stack).mark)
end

---@param results table
local function pop(results)
  leave()
  local top = stack[#stack]
  if not top then return end
  if top.pushed then plugin.pause_before(top.mark) end
  call(top, "resume", table.unpack(results, 1, results.n))
end

plugin.on("settle", function()
  is_chosen = false
  if opening and opening.name ~= opened then
    if opened then changes = { { name = opening.name, args = opening.args } } end
    opened = opening.name
  end
  while changes[1] do
    local change = table.remove(changes, 1)
    if change.name then
      while stack[1] and not change.pushed do leave() end
      enter(change)
    elseif stack[1] and stack[#stack].pushed then
      pop(change.args)
    end
  end
end)

plugin.on("update", function()
  if stack[1] then call(stack[#stack], "update", 1 / 60) end
end)

plugin.on("draw", function()
  for _, visit in ipairs(stack) do call(visit, "draw") end
end)

plugin.on("quit", function()
  for at = #stack, 1, -1 do call(stack[at], "leave") end
end)

plugin.on("before_restart", function()
  local bottom = stack[1]
  while stack[1] do leave() end
  is_chosen = changes[1] ~= nil and changes[1].name ~= nil and not changes[1].pushed
  if not is_chosen then changes = { bottom and not bottom.pushed and bottom or nil } end
end)

local scene = {}

---@param name string
---@param hooks table
function scene.define(name, hooks)
  plugin.check_not_drawing("scene.define")
  local what = ("scene '%s'"):format(plugin.check(name, "string", "scene.define: the name"))
  for key, value in pairs(plugin.check(hooks, "table", "scene.define: the hooks")) do
    if key == 1 or key == "menu" and type(value) == "table" and value[1] then
      plugin.fail(what .. ": a list of rows needs ui.menu before it, as in ui.menu { ... }")
    end
    plugin.look_up(key, KEYS, what, "key")
    plugin.check(value, key == "menu" and "table" or "function", what .. ": " .. key)
  end
  defined[name] = hooks
end

---@param name string
---@param ... any
function scene.go(name, ...)
  plugin.check_not_drawing("scene.go")
  plugin.look_up(name, defined, "scene.go", "scene")
  if not is_chosen then changes = { { name = name, args = table.pack(...) } } end
  if not opened then opening = changes[1] end
end

---@param name string
---@param ... any
function scene.push(name, ...)
  plugin.check_playing("scene.push")
  plugin.look_up(name, defined, "scene.push", "scene")
  changes[#changes + 1] = { name = name, args = table.pack(...), pushed = true }
end

---@param ... any
function scene.pop(...)
  plugin.check_playing("scene.pop")
  local last = changes[#changes] or stack[#stack]
  if not last or last.name and not last.pushed then
    plugin.fail("scene.pop: no scene has been pushed")
  end
  changes[#changes + 1] = { args = table.pack(...) }
end

---@return string?
function scene.current() return stack[1] and stack[#stack].name end

return scene
