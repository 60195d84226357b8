---@meta

input = {}

---Names an action and replaces what triggers it.
---@param action string
---@param ... string Keys by position ("a", "1", "space", "left") or buttons ("mouse:left").
function input.bind(action, ...) end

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

---The direction of WASD and the arrow keys, of length 1 at most.
---@return number dx
---@return number dy
function input.move() end

---In the screen's configured pixels, whatever the window's size.
---@return number x
---@return number y
function input.mouse() end
