---@meta

input = {}

---Defines an action, replacing any buttons that it had.
---@param action string
---@param ... string Keys by position ("a", "1", "space") or buttons ("mouse:left", "pad:a").
function input.bind(action, ...) end

---Replaces the keys of `input.move`, which are the actions "move:up" and so on.
---@param keys table<"up"|"down"|"left"|"right", string|string[]>
function input.bind_move(keys) end

---Returns the names of all actions, sorted.
---@return string[]
function input.actions() end

---Returns a button's name in the player's keyboard layout. An action gives its first button's.
---@param button string
---@return string
function input.label(button) end

---Returns the action's buttons: keys, then mouse buttons, then gamepad buttons.
---@param action string
---@return string[]
function input.bindings(action) end

---Returns the name of a button that was pressed in this tick, or nil.
---@param options? { sticks: boolean? } Whether tilting a stick counts.
---@return string?
function input.any_pressed(options) end

---Returns whether an action or a button is held.
---@param action string
---@return boolean
function input.down(action) end

---Returns true in exactly one tick for each press of an action or a button.
---@param action string
---@return boolean
function input.pressed(action) end

---Returns true in exactly one tick for each release of an action or a button.
---@param action string
---@return boolean
function input.released(action) end

---Returns the direction of the movement keys, d-pad and left stick. Its length is at most 1.
---@param pad? integer|"keys" Only that gamepad, from 1 to 4, or only the keys.
---@return number dx
---@return number dy
function input.move(pad) end

---Returns the tilt of the right stick. Its length is at most 1, and it is 0, 0 at rest.
---@param pad? integer Only that gamepad, from 1 to 4.
---@return number dx
---@return number dy
function input.aim(pad) end

---Returns the pointer's position in the pixels of the game's screen, whatever the window's size.
---@return number x
---@return number y
function input.mouse() end

---Turns text entry on or off, and returns whether it is on.
---@param on? boolean
---@return boolean
function input.typing(on) end

---Returns the UTF-8 text that was typed in this tick, or "".
---@return string
function input.text() end

---Returns the unfinished text of an input method (IME), or "".
---@return string
function input.composing() end
