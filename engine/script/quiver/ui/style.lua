-- How menus look and what language they speak.
local plugin = require("quiver.plugin")

---`settings` holds the game's `theme` and `words`.
local style = { settings = { theme = {}, words = {} } }

---@param text any a string, or a function that returns one
---@return string
function style.translate(text)
  if type(text) == "function" then text = text() end
  return tostring(plugin.check(style.settings.words, "table", "ui.words")[text] or text)
end

---Where the stock font would be too small to read, the pixel font takes its place.
---@return table
local function usual_theme()
  local theme = {
    x = game.width / 2, y = game.height / 2, color = 0xF2F6FF, dim = 0x8490B4, accent = 0x46EBFF,
    panel = 0x0C1230, panel_alpha = 0.94, panel_sprite = false, veil = 0.45, sound = "select.wav",
  }
  local scale = math.min(game.width / 640, game.height / 720)
  local sizes = { size = 24, title_size = 56, width = 560, row_height = 44, padding = 28, line = 2 }
  theme.font = false
  if scale < 0.6 then
    scale, theme.font = math.max(1, math.min(game.width // 240, game.height // 180)), "pixel.ttf"
    sizes = { size = 12, title_size = 24, width = 216, row_height = 13, padding = 8, line = 1 }
  end
  for key, size in pairs(sizes) do theme[key] = math.max(1, math.floor(size * scale)) end
  return theme
end

---@param own table? a menu's
---@return table
function style.theme(own)
  local theme = usual_theme()
  for _, given in ipairs { plugin.check(style.settings.theme, "table", "ui.theme"), own } do
    for key, value in pairs(given) do
      local usual = plugin.look_up(key, theme, "theme", "key")
      local kind = type(usual) == "number" and "number" or "string"
      theme[key] = (value or kind == "number") and plugin.check(value, kind, "theme: " .. key)
    end
  end
  theme.width = math.min(theme.width, game.width)
  return theme
end

---A part of a row, or the title's place.
---@class quiver.MenuBox
---@field x number
---@field y number
---@field width number
---@field height number
---@field theme table
---@field color integer

---Draws one line, made smaller if it would not fit.
---@param text string
---@param box quiver.MenuBox
---@param align quiver.Align
---@param size? number
function style.write(text, box, align, size)
  local look = { size = size or box.theme.size, font = box.theme.font or nil }
  local width, height = draw.measure(text, look)
  if width > box.width then
    local shrink = box.width / width
    local is_pixel_title = look.font == "pixel.ttf" and look.size > box.theme.size
    if is_pixel_title then shrink = math.min(shrink, 0.5) end -- so that it stays crisp
    look.size, height = look.size * shrink, height * shrink
  end
  look.color, look.align = box.color, align
  local x = box.x + box.width * (align == "left" and 0 or align == "right" and 1 or 0.5)
  draw.text(text, x, box.y + (box.height - height) // 2, look)
end

---An arrowhead that points along one axis.
---@param x number
---@param y number
---@param dx integer
---@param dy integer
---@param theme table
---@param color integer
function style.arrow(x, y, dx, dy, theme, color)
  local reach, look = theme.size / 4, { color = color, thickness = theme.line }
  local tip_x, tip_y = x + dx * reach / 2, y + dy * reach / 2
  for side = -1, 1, 2 do
    local across, down = (dx + side * dy) * reach, (dy + side * dx) * reach
    draw.line(tip_x, tip_y, tip_x - across, tip_y - down, look)
  end
end

return style
