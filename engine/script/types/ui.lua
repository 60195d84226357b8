---@meta quiver.ui

---A string, or a function that returns one each time that it is drawn.
---@alias quiver.Text string|fun(): string

---@class quiver.Theme
---@field x? number The panel's centre.
---@field y? number
---@field width? number
---@field row_height? number
---@field padding? number
---@field line? number The thickness of lines.
---@field font? string|false
---@field size? number
---@field title_size? number
---@field color? integer
---@field dim? integer
---@field accent? integer
---@field panel? integer
---@field panel_alpha? number
---@field panel_sprite? string|false A nine-slice, in place of the plain panel.
---@field veil? number How much it darkens the game, from 0 to 1.
---@field sound? string|false

---@class quiver.Row
---@field value any

---@class quiver.RowOptions
---@field value? any The first value, or a function that gives the present one.
---@field on_change? fun(value: any)
---@field key? string In `ui.options`, the name under which it is saved.

---@class quiver.SliderOptions: quiver.RowOptions
---@field min? number Default 0.
---@field max? number Default 1.
---@field step? number Default a twentieth of the range.

---@class quiver.FieldOptions: quiver.RowOptions
---@field max? integer Characters; default 16.
---@field editing? boolean It takes text as soon as the menu opens.

---@class quiver.MenuRows
---@field [integer] quiver.Row
---@field title? quiver.Text
---@field theme? quiver.Theme
---@field on_back? function On Escape, B or a right click.
---@field close? string An action that does the same.

---@class quiver.OptionsRows: quiver.MenuRows
---@field actions? string[] Those that can be rebound; default all.

---@class quiver.Menu: quiver.Scene
---@field enter fun(...: any)
---@field update fun(): boolean Returns whether the player went back.
---@field draw fun()
---@field leave fun()

---@class quiver.ui
---@field theme quiver.Theme For every menu.
---@field words table<string, string> Translations, by the English text.
local ui = {}

---@param rows quiver.MenuRows|fun(...: any): quiver.MenuRows A function runs each time it opens.
---@return quiver.Menu
function ui.menu(rows) end

---Volumes, fullscreen and rebinding, with any further rows. It saves and restores itself.
---@param rows? quiver.OptionsRows
---@return quiver.Menu
function ui.options(rows) end

---A row that cannot be selected.
---@param text quiver.Text
---@param value? quiver.Text|number Shown at the right.
---@param color? integer
---@return quiver.Row
function ui.label(text, value, color) end

---@param label quiver.Text
---@param action function|quiver.Menu What to call, or a menu to open.
---@return quiver.Row
function ui.button(label, action) end

---@param label quiver.Text
---@param options? quiver.RowOptions
---@return quiver.Row
function ui.toggle(label, options) end

---@param label quiver.Text
---@param options? quiver.SliderOptions
---@return quiver.Row
function ui.slider(label, options) end

---@param label quiver.Text
---@param choices (string|number)[]
---@param options? quiver.RowOptions
---@return quiver.Row
function ui.choice(label, choices, options) end

---A line of text to type in.
---@param label quiver.Text
---@param options? quiver.FieldOptions
---@return quiver.Row
function ui.field(label, options) end

---The text's entry in `ui.words`, or else the text itself.
---@param text quiver.Text
---@return string
function ui.translate(text) end

return ui
