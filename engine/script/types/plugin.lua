---@meta quiver.plugin

---@alias quiver.PluginStep
---| "update" # after game.on_update
---| "move" # after movement; it gets whether the game is paused
---| "settle" # at the end of a tick, and after on_start
---| "draw" # after game.on_draw
---| "quit" # after game.on_quit
---| "before_restart"
---| "restart"
---| "mark" # it gets the mark, to note its own counts in
---| "end_since" # it gets the mark

local plugin = {}

---Has a function called at that step. Only at a file's top level.
---@param step quiver.PluginStep
---@param fn function
function plugin.on(step, fn) end

---Notes how far the game has come.
---@return table mark
function plugin.mark() end

---Ends what has been made since then, as leaving a scene does.
---@param mark table
function plugin.end_since(mark) end

---Pauses the game, but lets the tasks that were started since the mark go on.
---@param mark table
function plugin.pause_before(mark) end

---Raises an error at the game's own line.
---@param message string
function plugin.fail(message) end

---@param message string
function plugin.warn(message) end

---Fails unless the value has that type. A number must be finite.
---@param value any
---@param kind type
---@param what string
---@return any value
function plugin.check(value, kind, what) end

---Returns `known[name]`, or fails and suggests the nearest name.
---@param name any
---@param known table
---@param what string
---@param noun string
---@return any
function plugin.look_up(name, known, what, noun) end

---Fails in `on_draw`.
---@param what string
function plugin.check_not_drawing(what) end

---Fails there and at a file's top level.
---@param what string
function plugin.check_playing(what) end

return plugin
