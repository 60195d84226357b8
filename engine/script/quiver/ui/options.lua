-- ui.options: a whole options screen, which saves what the player changes and restores it.
local plugin = require("quiver.plugin")
local controls = require("quiver.ui.controls")
local items = require("quiver.ui.items")
local menu = require("quiver.ui.menu")

local SAVE = "ui-options"

---What the player has changed: `values` by a row's key, and `bindings` by action.
---@type { values: table, bindings: table }?
local settings

local is_dirty, needs_binding = false, false

---Calls of on_change that wait until on_start has run, and the keys that have had theirs.
---@type function[], table<string, boolean?>
local waiting, restored = {}, {}

local function load()
  local saved = save.read(SAVE) or { values = {}, bindings = {} } -- it warns of a damaged file
  for _, part in ipairs { "values", "bindings" } do
    if type(saved[part]) ~= "table" then
      plugin.warn(("the saved options have no %s, so those are as usual"):format(part))
      saved[part] = {}
    end
  end
  settings, controls.changed, needs_binding = saved, saved.bindings, true
  controls.on_change = function() is_dirty = true end
end

local function write()
  if is_dirty and settings then save.write(SAVE, settings) end
  is_dirty = false
end

---@param item table
---@param value any
local function keep(item, value)
  assert(settings).values[item.key], is_dirty = value, true
end

---@param item table
local function restore(item)
  local values = assert(settings).values
  local value = values[item.key]
  item.keep = keep
  if value == nil then return end
  if not item.kind.accepts(item, value) then
    plugin.warn(("the saved option '%s' is damaged, so it has its usual value"):format(item.key))
    values[item.key] = nil
    return
  end
  if type(item.value) ~= "function" then item.value = value end
  if item.on_change and not restored[item.key] then
    waiting[#waiting + 1] = function() item.on_change(value) end
  end
  restored[item.key] = true
end

plugin.on("settle", function()
  while waiting[1] do table.remove(waiting, 1)() end
  if needs_binding then controls.apply() end
  needs_binding = false
  -- A write waits for the disk, so a slider is saved when it is let go.
  if not is_dirty or input.down("mouse:left") then return end
  if not input.down("ui:left") and not input.down("ui:right") then write() end
end)

plugin.on("restart", function() needs_binding = settings ~= nil end) -- on_start may bind keys again

plugin.on("quit", function()
  local values = settings and settings.values or {}
  if values.fullscreen and not game.window().fullscreen then -- the player left it by its key
    values.fullscreen, is_dirty = false, true
  end
  write()
end)

---@param label string
---@param kind "music"|"sounds"|nil
---@return table
local function volume(label, kind)
  return items.slider(label, {
    key = kind or "volume",
    value = function() return audio.volume(nil, kind) end,
    on_change = function(value) audio.volume(value, kind) end,
  })
end

---@param given? table further rows, `actions`, and the keys of any menu
---@return table menu
return function(given)
  given = plugin.check(given or {}, "table", "ui.options: the argument")
  ---@type table<any, any>
  local spec = {
    title = "Options", volume("Volume"), volume("Music", "music"), volume("Sounds", "sounds"),
    items.toggle("Fullscreen", {
      key = "fullscreen",
      value = function() return game.window().fullscreen end,
      on_change = function(fullscreen) game.window { fullscreen = fullscreen } end,
    }),
  }
  for key, value in pairs(given) do
    if key ~= "actions" then spec[math.type(key) == "integer" and #spec + 1 or key] = value end
  end
  local actions = given.actions and plugin.check(given.actions, "table", "ui.options: actions")
  for _, action in ipairs(actions or {}) do
    input.bindings(action) -- an unknown one is an error
    if action:find("^ui:") then plugin.fail("ui.options: the menus' own keys cannot be rebound") end
  end
  if not actions or actions[1] then
    spec[#spec + 1] = items.button("Controls", controls.page(actions))
  end
  local made = menu(spec)
  if not settings then load() end
  local taken = {}
  for _, item in ipairs(spec) do
    if taken[item.key] then plugin.fail(("ui.options: two rows have key '%s'"):format(item.key)) end
    if item.key then
      taken[item.key] = true
      restore(item)
    end
  end
  return made
end
