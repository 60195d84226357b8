-- require("quiver.ui"): menus for the mouse, touch, the keyboard and gamepads.
local items = require("quiver.ui.items")
local menu = require("quiver.ui.menu")
local options = require("quiver.ui.options")
local style = require("quiver.ui.style")

local ui = {
  theme = {}, words = {}, translate = style.translate, menu = menu, options = options,
  label = items.label, button = items.button, toggle = items.toggle, slider = items.slider,
  choice = items.choice, field = items.field,
}
style.settings = ui

return ui
