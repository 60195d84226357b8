---@meta

input = {}

---Names an action and replaces what triggers it.
---@param action string
---@param ... string Keys by position ("a", "1", "space") or buttons ("mouse:left", "pad:a").
function input.bind(action, ...) end

---Replaces the keys of `input.move`, which are the actions "move:up" and so on.
---@param keys table<"up"|"down"|"left"|"right", string|string[]>
function input.bind_move(keys) end

---The names of all actions, sorted.
---@return string[]
function input.actions() end

---What a button is called on the user's keyboard. For an action, it is that of its first button.
---@param button string
---@return string
function input.label(button) end

---What triggers the action: keys, then mouse buttons, then gamepad buttons.
---@param action string
---@return string[]
function input.bindings(action) end

---A key or button that was pressed in this tick, named as `input.bind` takes it.
---@param options? { sticks: boolean } Whether tilting a stick counts.
---@return string?
function input.any_pressed(options) end

---@param action string
---@return boolean
function input.down(action) end

---True in exactly one tick for each press.
---@param action string
---@return boolean
function input.pressed(action) end

---@param action string
---@return boolean
function input.released(action) end

---The direction of WASD, the arrow keys, the d-pad and the left stick, of length 1 at most.
---@param pad? integer|"keys" Only that gamepad, from 1 to 4, or only the keys.
---@return number dx
---@return number dy
function input.move(pad) end

---The tilt of the right stick, of length 1 at most; 0, 0 at rest.
---@param pad? integer Only that gamepad, from 1 to 4.
---@return number dx
---@return number dy
function input.aim(pad) end

---In the screen's configured pixels, whatever the window's size.
---@return number x
---@return number y
function input.mouse() end

---Turns the taking of text on or off, and returns whether it is on.
---@param on? boolean
---@return boolean
function input.typing(on) end

---What was typed in this tick, in UTF-8.
---@return string
function input.text() end

---What an input method has not finished yet.
---@return string
function input.composing() end
