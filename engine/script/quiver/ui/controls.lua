-- The page of the options screen on which a player changes keys and buttons.
local plugin = require("quiver.plugin")
local items = require("quiver.ui.items")
local menu = require("quiver.ui.menu")
local style = require("quiver.ui.style")

---These cancel a choice, and so can be neither bound nor unbound. An action that the game gave
---one of them, such as its pause, keeps it.
local RESERVED = { escape = true, ["pad:start"] = true }
local MOVES = { "move:up", "move:down", "move:left", "move:right" }

---What the game had bound, for each action that the player has changed.
---@type table<string, string[]?>
local defaults = {}

---`changed` is what the player has bound, by action, and `on_change` is called after a change.
local controls = { changed = {}, on_change = function() end }

---@param action string
---@param buttons string[]
local function bind(action, buttons)
  defaults[action] = defaults[action] or input.bindings(action)
  local all = table.move(buttons, 1, #buttons, 1, {})
  for _, button in ipairs(defaults[action]) do
    all[#all + 1] = RESERVED[button] and button or nil
  end
  input.bind(action, table.unpack(all))
end

---Binds what the player has changed, and forgets what cannot be bound.
function controls.apply()
  for _, action in ipairs(input.actions()) do
    local buttons = controls.changed[action]
    local is_valid = type(buttons) == "table" and #buttons > 0 and not action:find("^ui:")
    if buttons ~= nil and not (is_valid and pcall(bind, action, buttons)) then
      plugin.warn(("the saved keys for '%s' are damaged, so it has its usual ones"):format(action))
      controls.changed[action] = nil
    end
  end
end

local function reset()
  for action, buttons in pairs(defaults) do input.bind(action, table.unpack(buttons)) end
  for action in pairs(controls.changed) do controls.changed[action] = nil end
  defaults = {}
  controls.on_change()
end

---@param button string
---@return boolean
local function is_pad(button) return button:find("^pad") ~= nil end

---An action's buttons on the same device as `button`, and the rest.
---@param action string
---@param button string
---@return string[] alike
---@return string[] others
local function split(action, button)
  local alike, others = {}, {}
  for _, bound in ipairs(input.bindings(action)) do
    table.insert(is_pad(bound) == is_pad(button) and not RESERVED[bound] and alike or others, bound)
  end
  return alike, others
end

---@param action string
---@param buttons string[]
local function change(action, buttons)
  bind(action, buttons)
  controls.changed[action] = buttons
end

---Another action that had the button loses it, and takes this one's old one if it has no other.
---@param action string
---@param button string
---@param actions string[]
local function rebind(action, button, actions)
  local old, buttons = split(action, button)
  if is_pad(button) and old[1] then button = button:gsub("^pad", old[1]:match("^pad%d?")) end
  for _, other in ipairs(actions) do
    local alike, kept = split(other, button)
    local count = #kept
    for _, bound in ipairs(alike) do kept[#kept + 1] = bound ~= button and bound or nil end
    if other ~= action and #kept < count + #alike then
      if #kept == count then kept[#kept + 1] = old[1] end
      if kept[1] then change(other, kept) end
    end
  end
  buttons[#buttons + 1] = button
  change(action, buttons)
  controls.on_change()
end

---@type quiver.RowKind
local BINDING = {
  activate = function() end,
  -- A tap elsewhere is the only way out for someone with no keys.
  edit = function(item, is_pointed_at)
    local button = input.any_pressed { sticks = true }
    if not button then return false end
    if not RESERVED[button] and (button ~= "mouse:left" or is_pointed_at) then
      rebind(item.action, button, item.actions)
    end
    return true
  end,
  draw = function(item, box, is_edited)
    local labels = {}
    for at, button in ipairs(input.bindings(item.action)) do
      labels[at] = style.translate(input.label(button))
    end
    local look = { size = box.theme.size, font = box.theme.font or nil }
    while #labels > 1 and draw.measure(table.concat(labels, ", "), look) > box.width do
      table.remove(labels, 2)
    end
    box.color = is_edited and box.theme.accent or box.theme.dim
    if is_edited then labels = { style.translate("Press a key") } end
    style.write(table.concat(labels, ", "), box, "right")
  end,
}

---@param given string[]? by default, all that the game has bound
---@return string[]
local function list_actions(given)
  if given then return given end
  local actions = { table.unpack(MOVES) }
  for _, action in ipairs(input.actions()) do
    if not action:find("^ui:") and not action:find("^move:") then actions[#actions + 1] = action end
  end
  return actions
end

---@param given string[]?
---@return table menu
function controls.page(given)
  return menu(function()
    local rows, actions = { title = "Controls" }, list_actions(given)
    for at, action in ipairs(actions) do
      local label = action:gsub("[:_]", " "):gsub("^%l", string.upper)
      rows[at] = { kind = BINDING, label = label, action = action, actions = actions }
    end
    rows[#rows + 1] = items.button("Reset to defaults", reset)
    return rows
  end)
end

return controls
