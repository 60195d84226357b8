-- The rows of a menu. A kind of row is a table of methods, and a menu calls those that it has.
local plugin = require("quiver.plugin")
local style = require("quiver.ui.style")

---@class quiver.RowKind
---@field activate? fun(item: table, share: number?) on Enter, or a click that far along it
---@field adjust? fun(item: table, step: integer) on left and right
---@field drag? fun(item: table, share: number)
---@field edit? fun(item: table, clicked: boolean): boolean has all the input until it returns true
---@field accepts? fun(item: table, value: any): boolean
---@field draw? fun(item: table, box: quiver.MenuBox, is_edited: boolean) the control
---@field is_narrow? boolean its control leaves most of the row to the label
---@field caption? fun(item: table): string? shown after the label

local items = {}

---@param item table
---@return any
local function value_of(item)
  if type(item.value) ~= "function" then return item.value end
  local value = item.value()
  if value == nil and not item.kind.accepts(item, false) then
    plugin.fail(("the value function of '%s' returned nil"):format(style.translate(item.label)))
  end
  return value
end

---@param item table
---@param value any
local function change(item, value)
  if value == value_of(item) then return end
  if type(item.value) ~= "function" then item.value = value end
  if item.keep then item.keep(item, value) end
  if item.on_change then item.on_change(value) end
end

---@param caller string
---@param kind quiver.RowKind
---@param label any
---@param options any
---@param usual table the kind's own options, with their defaults
---@return table
local function make(caller, kind, label, options, usual)
  if type(label) ~= "function" then plugin.check(label, "string", caller .. ": the label") end
  local item = { kind = kind, label = label }
  local types = { on_change = "function", key = "string" }
  for key, value in pairs(usual) do item[key], types[key] = value, type(value) end
  for key, value in pairs(plugin.check(options or {}, "table", caller .. ": options")) do
    local wanted = plugin.look_up(key, types, caller, "key")
    local is_free = key == "value" and (type(value) == "function" or wanted == "table")
    item[key] = is_free and value or plugin.check(value, wanted, caller .. ": " .. key)
  end
  return item
end

---@param item table?
---@return boolean
function items.is_selectable(item)
  return item ~= nil and (item.kind.activate or item.kind.adjust) ~= nil
end

local LABEL = {}

---@param text any
---@param value any shown at the right
---@param color? integer
---@return table
function items.label(text, value, color)
  local item = make("ui.label", LABEL, text, nil, {})
  if type(value) == "table" then plugin.fail("ui.label takes a text, a value and a color") end
  item.note, item.color = value, color and plugin.check(color, "number", "ui.label: the color")
  return item
end

---@type quiver.RowKind
local BUTTON = { activate = function(item) if item.action then item.action() end end }

---@param label any
---@param action function|table what to call, or a menu to open
---@param extra nil
---@return table
function items.button(label, action, extra)
  if extra then plugin.fail("ui.button takes only a label and an action") end
  local item = make("ui.button", BUTTON, label, nil, {})
  if type(action) == "table" and action.update then
    item.submenu = action
  else
    item.action = plugin.check(action, "function", "ui.button: the action, unless it is a menu,")
  end
  return item
end

---@type quiver.RowKind
local TOGGLE = {
  is_narrow = true,
  activate = function(item) change(item, not value_of(item)) end,
  adjust = function(item, step) change(item, step > 0) end,
  accepts = function(_, value) return type(value) == "boolean" end,
  draw = function(item, box)
    local theme, on = box.theme, value_of(item)
    local side, gap = theme.size * 3 // 4, theme.line * 2
    local x, y = box.x + box.width - 2 * side, box.y + (box.height - side) // 2
    local color, knob = on and theme.accent or theme.dim, side - 2 * gap
    draw.rect(x, y, 2 * side, side, { color = color, thickness = theme.line })
    draw.rect(x + gap + (on and side or 0), y + gap, knob, knob, { color = color })
  end,
}

---@param label any
---@param options? table
---@return table
function items.toggle(label, options)
  return make("ui.toggle", TOGGLE, label, options, { value = false })
end

---@param item table
---@param value number
local function slide(item, value)
  local steps = math.floor((value - item.min) / item.step + 0.5)
  change(item, math.max(item.min, math.min(item.max, item.min + steps * item.step)))
end

---@type quiver.RowKind
local SLIDER = {
  adjust = function(item, step) slide(item, value_of(item) + step * item.step) end,
  drag = function(item, share) slide(item, item.min + share * (item.max - item.min)) end,
  accepts = function(item, value)
    return type(value) == "number" and value >= item.min and value <= item.max
  end,
  caption = function(item) -- a share of the whole can be read from the bar
    return (item.min ~= 0 or item.max ~= 1) and ("%g"):format(value_of(item)) or nil
  end,
  draw = function(item, box)
    local theme = box.theme
    local share = math.max(0, math.min(1, (value_of(item) - item.min) / (item.max - item.min)))
    local thick, tall = theme.line * 3, theme.size * 3 // 4
    local filled, y = (box.width - thick) * share, box.y + (box.height - thick) // 2
    draw.rect(box.x, y, box.width, thick, { color = theme.dim, alpha = 0.35 })
    draw.rect(box.x, y, filled, thick, { color = theme.accent })
    draw.rect(box.x + filled, box.y + (box.height - tall) // 2, thick, tall, { color = box.color })
  end,
}

---@param label any
---@param options? table
---@return table
function items.slider(label, options)
  local usual = { value = 0, min = 0, max = 1, step = 0 }
  local item = make("ui.slider", SLIDER, label, options, usual)
  if item.max <= item.min or item.step < 0 then
    plugin.fail("ui.slider: max must be above min, and step must not be negative")
  end
  if item.step == 0 then item.step = (item.max - item.min) / 20 end
  if not (options and options.value) then item.value = item.min end
  if type(item.value) == "number" and not SLIDER.accepts(item, item.value) then
    plugin.fail(("ui.slider: the value must be from %g to %g"):format(item.min, item.max))
  end
  return item
end

---@param item table
---@param value any
---@return integer?
local function place_of(item, value)
  for at, choice in ipairs(item.choices) do
    if choice == value then return at end
  end
end

---@param item table
---@param step integer
local function choose(item, step)
  local at = place_of(item, value_of(item)) or 1
  change(item, item.choices[(at + step - 1) % #item.choices + 1])
end

---@type quiver.RowKind
local CHOICE = {
  adjust = choose,
  activate = function(item, share)
    choose(item, share and share > -0.1 and share < 0.3 and -1 or 1)
  end,
  accepts = function(item, value) return place_of(item, value) ~= nil end,
  draw = function(item, box)
    local theme, y = box.theme, box.y + box.height / 2
    style.arrow(box.x + theme.size / 4, y, -1, 0, theme, theme.accent)
    style.arrow(box.x + box.width - theme.size / 4, y, 1, 0, theme, theme.accent)
    box.x, box.width = box.x + theme.size / 2, box.width - theme.size
    style.write(style.translate(value_of(item)), box, "center")
  end,
}

---@param label any
---@param choices any[]
---@param options? table
---@return table
function items.choice(label, choices, options)
  local item = make("ui.choice", CHOICE, label, options, { value = {} })
  item.choices = plugin.check(choices, "table", "ui.choice: the choices")
  if type(item.value) == "table" then item.value = choices[1] end
  if type(item.value) ~= "function" and not place_of(item, item.value) then
    plugin.fail("ui.choice: give a list of choices, and a value that is one of them")
  end
  return item
end

local PAD_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- "

---@param text string
---@return string all but its last character
---@return string that character
local function split_last(text)
  local at = text ~= "" and utf8.offset(text, -1) or 1
  return text:sub(1, at - 1), text:sub(at)
end

---@param direction string
---@return boolean
local function pad_pressed(direction)
  return input.pressed("pad:" .. direction) or input.pressed("pad:leftstick" .. direction)
end

---A gamepad spells as in an arcade: up and down change the last letter, and right adds one.
---@param text string
---@return string
local function spell(text)
  local step = pad_pressed("up") and 1 or pad_pressed("down") and -1
  if pad_pressed("right") or step and text == "" then return text .. "A" end
  if not step then return text end
  local rest, last = split_last(text)
  local at = ((PAD_LETTERS:find(last:upper(), 1, true) or 1) + step - 1) % #PAD_LETTERS + 1
  return rest .. PAD_LETTERS:sub(at, at)
end

---@type quiver.RowKind
local FIELD = {
  activate = function() input.typing(true) end,
  accepts = function(item, value)
    return type(value) == "string" and (utf8.len(value) or math.huge) <= item.max
  end,
  edit = function(item)
    local text = spell(value_of(item) .. input.text())
    text = text:sub(1, (utf8.offset(text, item.max + 1) or #text + 1) - 1)
    if input.pressed("ui:erase") or pad_pressed("left") then text = split_last(text) end
    change(item, text)
    return input.pressed("ui:done") or input.pressed("mouse:left")
  end,
  draw = function(item, box, is_edited)
    local theme = box.theme
    local text = value_of(item) .. (is_edited and input.composing() .. "|" or "")
    local y = box.y + (box.height + theme.size) // 2 + theme.line - 1
    draw.rect(box.x, y, box.width, theme.line, { color = is_edited and theme.accent or theme.dim })
    style.write(text, box, "left")
  end,
}

---@param label any
---@param options? table
---@return table
function items.field(label, options)
  local usual = { value = "", max = 16, editing = false }
  local item = make("ui.field", FIELD, label, options, usual)
  if item.max < 1 or item.max > 1000 or not math.tointeger(item.max) then
    plugin.fail("ui.field: max must be a whole number from 1 to 1000")
  end
  if type(item.value) == "string" and not utf8.len(item.value) then
    plugin.fail("ui.field: the value must be UTF-8")
  end
  return item
end

return items
