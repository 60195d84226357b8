-- ui.menu: moving about in a list of rows.
local plugin = require("quiver.plugin")
local items = require("quiver.ui.items")
local style = require("quiver.ui.style")
local view = require("quiver.ui.view")

local is_selectable = items.is_selectable

-- The options screen never offers these, so no player can be locked out of a menu.
input.bind("ui:up", "up", "w", "pad:up", "pad:leftstickup", "mouse:wheelup")
input.bind("ui:down", "down", "s", "pad:down", "pad:leftstickdown", "mouse:wheeldown")
input.bind("ui:left", "left", "a", "pad:left", "pad:leftstickleft")
input.bind("ui:right", "right", "d", "pad:right", "pad:leftstickright")
input.bind("ui:confirm", "enter", "kpenter", "space", "pad:a")
input.bind("ui:back", "escape", "pad:b", "mouse:right", "mouse:back")
input.bind("ui:done", "enter", "kpenter", "escape", "tab", "pad:a", "pad:b", "pad:start")
input.bind("ui:erase", "backspace")

local KEYS = { title = "string", theme = "table", on_back = "function", close = "string" }
local DIRECTIONS = { "ui:up", "ui:down", "ui:left", "ui:right" }
local FIRST_REPEAT, NEXT_REPEAT = 24, 5 -- ticks
local INSIDE = {} -- given to `enter` by the menu that opens this one

---A menu while it is open.
---@class quiver.Page
---@field spec table
---@field is_inside boolean it has a row for going back
---@field back table that row
---@field selected integer
---@field first integer the top row in view
---@field cursor number where the highlight has got to
---@field held string? a direction
---@field held_ticks integer
---@field mouse_x number
---@field mouse_y number
---@field dragged table?
---@field edited table?
---@field submenu table?
---@field closed boolean?

---@param spec any
---@return table
local function check_spec(spec)
  for key, value in pairs(plugin.check(spec, "table", "ui.menu: the argument")) do
    if math.type(key) ~= "integer" then
      local kind = plugin.look_up(key, KEYS, "ui.menu", "key")
      if key ~= "title" or type(value) ~= "function" then
        plugin.check(value, kind, "ui.menu: " .. key)
      end
    elseif type(value) ~= "table" or not value.kind then
      plugin.fail(("ui.menu: row %d must come from ui.button, ui.toggle or the like"):format(key))
    elseif key > 1 and spec[key - 1] == nil then
      plugin.fail(("ui.menu: row %d is nil"):format(key - 1))
    end
  end
  style.theme(spec.theme)
  return spec
end

---@param theme table
---@param pitch number
local function click(theme, pitch)
  if theme.sound then audio.play(theme.sound, { volume = 0.5, pitch = pitch }) end
end

---Goes to the next row that can be selected, round the ends.
---@param page quiver.Page
---@param rows table[]
---@param step integer
local function move(page, rows, step)
  for _ = 1, #rows do
    page.selected = (page.selected + step - 1) % #rows + 1
    if is_selectable(rows[page.selected]) then return end
  end
end

---@param page quiver.Page
local function stop_editing(page)
  if page.edited then input.typing(false) end
  page.edited = nil
end

---@param page quiver.Page
---@param row table
---@param share number?
local function activate(page, row, share)
  if row.submenu then
    page.submenu = row.submenu
    row.submenu.enter(INSIDE)
  elseif row.kind.activate then
    page.edited = row.kind.edit and row or nil
    row.kind.activate(row, share)
  end
end

---The direction that was pressed, or that has been held long enough to repeat.
---@param page quiver.Page
---@return string?
local function direction_of(page)
  for _, direction in ipairs(DIRECTIONS) do
    if input.pressed(direction) then
      page.held, page.held_ticks = direction, 0
      return direction
    end
  end
  page.held = page.held and input.down(page.held) and page.held or nil
  page.held_ticks = page.held_ticks + 1
  local is_due = page.held_ticks >= FIRST_REPEAT and page.held_ticks % NEXT_REPEAT == 0
  return is_due and page.held or nil
end

---@param page quiver.Page
---@param at quiver.MenuLayout
local function take_keys(page, at)
  local direction, row, close = direction_of(page), at.rows[page.selected], page.spec.close
  if direction == "ui:up" or direction == "ui:down" then
    move(page, at.rows, direction == "ui:up" and -1 or 1)
    page.first = math.max(page.selected - at.shown + 1, math.min(page.first, page.selected - 1))
    click(at.theme, 1.5)
  elseif direction and row and row.kind.adjust then
    row.kind.adjust(row, direction == "ui:left" and -1 or 1)
    click(at.theme, 1.25)
  elseif input.pressed("ui:confirm") and is_selectable(row) then
    click(at.theme, 1)
    activate(page, row)
  elseif input.pressed("ui:back") or not direction and close and input.pressed(close) then
    page.back.action()
  end
end

---@param page quiver.Page
---@param at quiver.MenuLayout
---@return boolean whether the pointer is in use
local function take_pointer(page, at)
  local x, y = input.mouse()
  local was_known = page.mouse_x ~= 0 or page.mouse_y ~= 0 -- a window may open under the pointer
  local moved = was_known and (x ~= page.mouse_x or y ~= page.mouse_y)
  local pressed = input.pressed("mouse:left")
  page.mouse_x, page.mouse_y = x, y
  local line = math.floor((y - at.top) / at.theme.row_height)
  local is_over = x >= at.x and x < at.x + at.theme.width and (moved or pressed)
  local share = (x - at.control) / (at.left + at.inner - at.control)
  local row = line >= 0 and line < at.shown and at.rows[page.first + line] or nil
  if not input.down("mouse:left") then page.dragged = nil end
  if is_over and not page.dragged and row and is_selectable(row) then
    page.selected = page.first + line
    if not pressed then return false end
    page.dragged = row.kind.drag and share > -0.1 and row or nil
    click(at.theme, 1)
    activate(page, row, share)
  elseif is_over and pressed and not row then -- the arrows, above and below the rows
    page.first = page.first + (line < 0 and -1 or 1) * math.max(1, at.shown // 2)
  end
  if page.dragged then page.dragged.kind.drag(page.dragged, share) end
  return pressed or page.dragged ~= nil
end

---@param page quiver.Page
local function update(page)
  if page.submenu then
    if page.submenu.update() then page.submenu = page.submenu.leave() end
    page.mouse_x, page.mouse_y = input.mouse()
    return
  end
  local at = view.lay_out(page)
  if not is_selectable(at.rows[page.selected]) then move(page, at.rows, 1) end
  page.cursor = page.cursor + (page.selected - page.cursor) * 0.5
  if page.edited then
    local _, y = input.mouse()
    local is_on_row = (y - at.top) // at.theme.row_height == page.selected - page.first
    if not page.edited.kind.edit(page.edited, is_on_row) then return end
    local was_typed = input.typing()
    stop_editing(page)
    if was_typed then move(page, at.rows, 1) end
    if was_typed and input.pressed("mouse:left") and not is_on_row then take_pointer(page, at) end
  elseif not take_pointer(page, at) then
    take_keys(page, at)
  end
  page.first = math.max(1, math.min(page.first, #at.rows - at.shown + 1))
end

---@param spec table
---@param is_inside boolean
---@return quiver.Page
local function open(spec, is_inside)
  local x, y = input.mouse()
  ---@type quiver.Page
  local page = {
    spec = spec, is_inside = is_inside, back = {}, selected = 0, first = 1, cursor = 0,
    held_ticks = 0, mouse_x = x, mouse_y = y,
  }
  page.back = items.button("Back", function()
    page.closed = true
    if spec.on_back then spec.on_back() end
  end)
  move(page, view.lay_out(page).rows, 1)
  for index, row in ipairs(spec) do
    if row.key and not row.keep then
      plugin.warn(("the key '%s' saves nothing outside ui.options"):format(row.key))
    end
    if row.editing and not page.edited then
      page.selected = index
      activate(page, row)
    end
  end
  page.cursor = page.selected
  return page
end

---@param spec table|function the rows, or a function that makes them each time that the menu opens
---@return table
return function(spec)
  if type(spec) ~= "function" then check_spec(spec) end
  local page ---@type quiver.Page?
  local menu = {}

  function menu.leave()
    if page then stop_editing(page) end
    if page and page.submenu then page.submenu.leave() end
    page = nil
  end

  ---@param ... any
  function menu.enter(...)
    menu.leave()
    local is_inside = ... == INSIDE
    local made = type(spec) == "function" and check_spec(spec(select(is_inside and 2 or 1, ...)))
    page = open(made or spec --[[@as table]], is_inside)
  end

  ---@return boolean whether the player went back
  function menu.update()
    plugin.check_playing("a menu's update")
    if not page then menu.enter() end
    local shown = assert(page)
    shown.closed = false
    update(shown)
    return shown.closed == true
  end

  function menu.draw()
    if page and page.submenu then return page.submenu.draw() end
    if page then view.draw(page) end
  end

  return menu
end
