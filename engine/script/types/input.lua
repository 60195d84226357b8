---@meta

input = {}

---Names an action and replaces what triggers it.
---@param action string
---@param ... string Keys by position ("a", "1", "space") or buttons ("mouse:left", "pad:a").
function input.bind(action, ...) end

---What triggers the action: keys, then mouse buttons, then gamepad buttons.
---@param action string
---@return string[]
function input.bindings(action) end

---A key or button that was pressed in this tick, named as `input.bind` takes it.
---@return string?
function input.any_pressed() end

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
---@return number dx
---@return number dy
function input.move() end

---The tilt of the right stick, of length 1 at most; 0, 0 at rest.
---@return number dx
---@return number dy
function input.aim() end

---In the screen's configured pixels, whatever the window's size.
---@return number x
---@return number y
function input.mouse() end
