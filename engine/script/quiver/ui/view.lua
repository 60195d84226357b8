-- Where a menu's rows lie, and drawing them.
local items = require("quiver.ui.items")
local style = require("quiver.ui.style")

---@class quiver.MenuLayout
---@field theme table
---@field rows table[]
---@field shown integer how many rows fit
---@field x number of the panel
---@field y number
---@field height number
---@field top number of the first row
---@field left number of the labels
---@field control number where a slider or the like begins
---@field inner number the width of a row

local view = {}

---It measures no text, so that a click does the same with any font. A tick and a frame each call it
---anew, since the game may change the theme or the rows between them.
---@param page quiver.Page
---@return quiver.MenuLayout
function view.lay_out(page)
  local theme, rows = style.theme(page.spec.theme), table.move(page.spec, 1, #page.spec, 1, {})
  rows[#rows + 1] = page.is_inside and page.back or nil
  local padding = theme.padding
  local heading = padding + (page.spec.title and theme.title_size + padding * 2 // 3 or 0)
  local room = math.floor((game.height - heading - padding) / theme.row_height)
  local shown = math.min(#rows, math.max(1, room))
  local height, inner = heading + shown * theme.row_height + padding, theme.width - 2 * padding
  local x = theme.x - theme.width // 2
  local y = math.max(0, math.min(theme.y - height // 2, game.height - height))
  return {
    theme = theme, rows = rows, shown = shown, x = x, y = y, height = height, top = y + heading,
    left = x + padding, control = x + padding + inner // 2, inner = inner,
  }
end

---@param at quiver.MenuLayout
---@param title any
local function draw_panel(at, title)
  local theme = at.theme
  local alpha = theme.panel_alpha
  if theme.veil > 0 then
    draw.rect(0, 0, game.width, game.height, { color = 0, alpha = theme.veil })
  end
  if theme.panel_sprite then
    draw.panel(theme.panel_sprite, at.x, at.y, theme.width, at.height, { alpha = alpha })
  else
    draw.rect(at.x, at.y, theme.width, at.height, { color = theme.panel, alpha = alpha })
    draw.rect(at.x, at.y, theme.width, at.height,
      { color = theme.dim, alpha = 0.4 * alpha, thickness = theme.line })
  end
  if not title then return end
  style.write(style.translate(title), {
    x = at.left, y = at.y + theme.padding * 2 // 3, width = at.inner, height = theme.title_size,
    theme = theme, color = theme.accent,
  }, "center", theme.title_size)
end

---@param at quiver.MenuLayout
---@param line number from 0, among those in view
local function draw_highlight(at, line)
  local theme = at.theme
  local margin = theme.padding // 2
  local x, y = at.x + margin, at.top + math.max(0, math.min(line, at.shown - 1)) * theme.row_height
  local look = { color = theme.accent }
  draw.rect(x, y, theme.line * 3 // 2, theme.row_height, look)
  look.alpha = 0.14
  draw.rect(x, y, theme.width - 2 * margin, theme.row_height, look)
end

---@param page quiver.Page
---@param at quiver.MenuLayout
---@param index integer
local function draw_row(page, at, index)
  local theme, row = at.theme, at.rows[index]
  local color = index == page.selected and theme.accent or theme.color
  local box = {
    x = at.left, y = at.top + (index - page.first) * theme.row_height, width = at.inner,
    height = theme.row_height, theme = theme,
    color = items.is_selectable(row) and color or row.color or theme.dim,
  }
  local label = style.translate(row.label)
  if not row.kind.draw and not row.note then return style.write(label, box, "center") end
  local caption = row.kind.caption and row.kind.caption(row)
  box.width = row.note and at.inner * 3 // 4 or row.kind.is_narrow and at.inner - 2 * theme.size
    or at.control - at.left - theme.padding // 2
  style.write(caption and label .. ": " .. caption or label, box, "left")
  box.x = row.note and at.left + box.width or at.control
  box.width = at.left + at.inner - box.x
  if row.note then return style.write(style.translate(row.note), box, "right") end
  box.color = theme.color
  row.kind.draw(row, box, row == page.edited)
end

---@param page quiver.Page
function view.draw(page)
  local at = view.lay_out(page)
  local theme, last = at.theme, math.min(page.first + at.shown - 1, #at.rows)
  draw_panel(at, page.spec.title)
  local is_in_view = page.selected >= page.first and page.selected <= last
  if is_in_view and items.is_selectable(at.rows[page.selected]) then
    draw_highlight(at, page.cursor - page.first)
  end
  for index = page.first, last do draw_row(page, at, index) end
  local gap = theme.padding / 2
  if page.first > 1 then style.arrow(theme.x, at.top - gap, 0, -1, theme, theme.dim) end
  if last < #at.rows then style.arrow(theme.x, at.y + at.height - gap, 0, 1, theme, theme.dim) end
end

return view
