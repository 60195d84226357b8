-- ui.menu: a panel of rows, and moving about in it.
local plugin = require("quiver.plugin")
local items = require("quiver.ui.items")
local style = require("quiver.ui.style")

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
      if key ~= "title" or type(value) ~= "function" then plugin.check(value, kind, "ui.menu: " .. key) end
    elseif type(value) ~= "table" or not value.kind then
      plugin.fail(("ui.menu: row %d must come from ui.button, ui.toggle or the like"):format(key))
    elseif key > 1 and spec[key - 1] == nil then
      plugin.fail(("ui.menu: row %d is nil"):format(key - 1))
    end
  end
  style.theme(spec.theme)
  return spec
end

---@param page quiver.Page
---@return table[]
local function rows_of(page)
  local rows = table.move(page.spec, 1, #page.spec, 1, {})
  rows[#rows + 1] = page.is_inside and page.back or nil
  return rows
end

---@param row table?
---@return boolean
local function is_selectable(row) return row ~= nil and (row.kind.activate or row.kind.adjust) ~= nil end

---It measures no text, so that a click does the same with any font.
---@param page quiver.Page
---@return table
local function lay_out(page)
  local theme, rows = style.theme(page.spec.theme), rows_of(page)
  local heading = theme.padding + (page.spec.title and theme.title_size + theme.padding * 2 // 3 or 0)
  local shown = math.min(#rows, math.max(1, (game.height - heading - theme.padding) // theme.row_height))
  local height = heading + shown * theme.row_height + theme.padding
  local x = theme.x - theme.width // 2
  local y = math.max(0, math.min(theme.y - height // 2, game.height - height))
  local inner = theme.width - 2 * theme.padding
  return {
    theme = theme, rows = rows, shown = math.floor(shown), x = x, y = y, height = height, top = y + heading,
    left = x + theme.padding, inner = inner, control = x + theme.padding + inner // 2,
  }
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
---@param at table the layout
local function take_keys(page, at)
  local direction, row = direction_of(page), at.rows[page.selected]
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
  elseif input.pressed("ui:back") or not direction and page.spec.close and input.pressed(page.spec.close) then
    page.back.action()
  end
end

---@param page quiver.Page
---@param at table the layout
---@return boolean whether the pointer is in use
local function take_pointer(page, at)
  local x, y = input.mouse()
  local moved, pressed = x ~= page.mouse_x or y ~= page.mouse_y, input.pressed("mouse:left")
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
  local at = lay_out(page)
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

---@param page quiver.Page
---@param at table the layout
local function draw_panel(page, at)
  local theme = at.theme
  draw.rect(0, 0, game.width, game.height, { color = 0, alpha = theme.veil })
  if theme.panel_sprite then
    draw.panel(theme.panel_sprite, at.x, at.y, theme.width, at.height, { alpha = theme.panel_alpha })
  else
    draw.rect(at.x, at.y, theme.width, at.height, { color = theme.panel, alpha = theme.panel_alpha })
    draw.rect(at.x, at.y, theme.width, at.height,
      { color = theme.dim, alpha = 0.4 * theme.panel_alpha, thickness = theme.line })
  end
  if not page.spec.title then return end
  style.write(style.translate(page.spec.title), {
    x = at.left, y = at.y + theme.padding * 2 // 3, width = at.inner, height = theme.title_size,
    theme = theme, color = theme.accent,
  }, "center", theme.title_size)
end

---@param page quiver.Page
---@param at table the layout
---@param index integer
local function draw_row(page, at, index)
  local theme, row = at.theme, at.rows[index]
  local is_bright = index == page.selected and is_selectable(row)
  local box = {
    x = at.left, y = at.top + (index - page.first) * theme.row_height, width = at.inner,
    height = theme.row_height, theme = theme,
    color = row.color or is_bright and theme.accent or is_selectable(row) and theme.color or theme.dim,
  }
  local label = style.translate(row.label)
  if not row.kind.draw and not row.note then return style.write(label, box, "center") end
  box.width = row.note and at.inner * 3 // 4 or at.control - at.left - theme.padding // 2
  style.write(label, box, "left")
  box.x = row.note and at.left + box.width or at.control
  box.width = at.left + at.inner - box.x
  if row.note then return style.write(style.translate(row.note), box, "right") end
  box.color = theme.color
  row.kind.draw(row, box, row == page.edited)
end

---@param page quiver.Page
local function draw_page(page)
  if page.submenu then return page.submenu.draw() end
  local at = lay_out(page)
  local theme, last = at.theme, math.min(page.first + at.shown - 1, #at.rows)
  draw_panel(page, at)
  if page.selected >= page.first and page.selected <= last and is_selectable(at.rows[page.selected]) then
    local line = math.max(0, math.min(page.cursor - page.first, at.shown - 1))
    local x, y = at.x + theme.padding // 2, at.top + line * theme.row_height
    draw.rect(x, y, theme.width - theme.padding // 2 * 2, theme.row_height, { color = theme.accent, alpha = 0.14 })
    draw.rect(x, y, theme.line * 3 // 2, theme.row_height, { color = theme.accent })
  end
  for index = page.first, last do draw_row(page, at, index) end
  local gap = theme.padding / 2
  if page.first > 1 then style.arrow(theme.x, at.top - gap, 0, -1, theme, theme.dim) end
  if last < #at.rows then style.arrow(theme.x, at.y + at.height - gap, 0, 1, theme, theme.dim) end
end

---@param spec table
---@param is_inside boolean
---@return quiver.Page
local function open(spec, is_inside)
  local x, y = input.mouse()
  ---@type quiver.Page
  local page = {
    spec = spec, is_inside = is_inside, back = {}, selected = 0, first = 1, cursor = 0, held_ticks = 0,
    mouse_x = x, mouse_y = y,
  }
  page.back = items.button("Back", function()
    page.closed = true
    if spec.on_back then spec.on_back() end
  end)
  move(page, rows_of(page), 1)
  for index, row in ipairs(spec) do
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
    page = open(type(spec) == "function" and check_spec(spec(select(is_inside and 2 or 1, ...))) or spec, is_inside)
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
    if page then draw_page(page) end
  end

  return menu
end
