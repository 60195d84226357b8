---@meta quiver.ui

---A string, or a function that returns one each time that it is drawn.
---@alias quiver.Text string|fun(): string

---@class quiver.Theme
---@field x? number The panel's centre.
---@field y? number The panel's centre.
---@field width? number The panel's width.
---@field row_height? number The height of a row.
---@field padding? number The panel's margin.
---@field line? number The thickness of lines.
---@field font? string|false A font file, or false for the default font.
---@field size? number The text size of rows.
---@field title_size? number The text size of the title.
---@field color? integer The colour of rows.
---@field dim? integer The colour of labels.
---@field accent? integer The colour of the title and the selected row.
---@field panel? integer The panel's colour.
---@field panel_alpha? number The panel's opacity.
---@field panel_sprite? string|false An image to draw as a nine-slice instead of the plain panel.
---@field veil? number How much the game behind the menu is darkened, from 0 to 1.
---@field sound? string|false The sound of using the menu, or false for none.

---@class quiver.MenuRow
---@field value any The current value of a toggle, slider, choice or field.

---@class quiver.RowOptions
---@field value? any The initial value, or a function that returns the current one.
---@field on_change? fun(value: any) Runs when the player changes the value.
---@field key? string In `ui.options`, the name under which the value is saved.

---@class quiver.SliderOptions: quiver.RowOptions
---@field min? number Default 0.
---@field max? number Default 1.
---@field step? number Default a twentieth of the range.

---@class quiver.FieldOptions: quiver.RowOptions
---@field max? integer The maximum number of characters. Default 16.
---@field editing? boolean Starts typing as soon as the menu opens.

---@class quiver.MenuRows
---@field [integer] quiver.MenuRow
---@field title? quiver.Text The heading.
---@field theme? quiver.Theme Overrides keys of `ui.theme` for this menu.
---@field on_back? function Runs when the player goes back with Escape, B or a right click.
---@field close? string The name of an extra action that goes back.

---@class quiver.OptionsRows: quiver.MenuRows
---@field actions? string[] The actions that can be rebound. Default: all.

---@class quiver.Menu: quiver.Scene
---@field enter fun(...: any) Opens the menu. The first `update` does so too.
---@field update fun(): boolean Returns whether the player went back.
---@field draw fun() Draws the menu.
---@field leave fun() Closes the menu.

---@class quiver.ui
---@field theme quiver.Theme The look of every menu.
---@field words table<string, string> Translations, keyed by the original text.
local ui = {}

---Makes a menu from a list of rows.
---@param rows quiver.MenuRows|fun(...: any): quiver.MenuRows A function runs each time it opens.
---@return quiver.Menu
function ui.menu(rows) end

---Makes an options screen with volumes, fullscreen, rebinding and your rows. It saves its values.
---@param rows? quiver.OptionsRows
---@return quiver.Menu
function ui.options(rows) end

---Makes a row that cannot be selected.
---@param text quiver.Text
---@param value? quiver.Text|number Shown at the right.
---@param color? integer
---@return quiver.MenuRow
function ui.label(text, value, color) end

---Makes a row that calls a function or opens a menu.
---@param label quiver.Text
---@param action function|quiver.Menu What to call, or a menu to open.
---@return quiver.MenuRow
function ui.button(label, action) end

---Makes a row that is on or off.
---@param label quiver.Text
---@param options? quiver.RowOptions
---@return quiver.MenuRow
function ui.toggle(label, options) end

---Makes a row that holds a number.
---@param label quiver.Text
---@param options? quiver.SliderOptions
---@return quiver.MenuRow
function ui.slider(label, options) end

---Makes a row that holds one of a list of values.
---@param label quiver.Text
---@param choices (string|number)[]
---@param options? quiver.RowOptions
---@return quiver.MenuRow
function ui.choice(label, choices, options) end

---Makes a row that holds a line of typed text.
---@param label quiver.Text
---@param options? quiver.FieldOptions
---@return quiver.MenuRow
function ui.field(label, options) end

---Returns the text's entry in `ui.words`, or else the text itself.
---@param text quiver.Text
---@return string
function ui.translate(text) end

return ui
