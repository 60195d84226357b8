---@meta quiver.plugin

---@alias quiver.PluginStep
---| "update" # after game.on_update
---| "move" # after movement; receives whether the game is paused
---| "settle" # at the end of a tick, and after on_start
---| "draw" # after game.on_draw
---| "quit" # after game.on_quit
---| "before_restart" # before a restart clears the game
---| "restart" # after a restart has cleared the game
---| "mark" # receives the mark, to record the library's own state in
---| "end_since" # receives the mark

local plugin = {}

---Registers a function to run at that step. Call it only at a file's top level.
---@param step quiver.PluginStep
---@param fn function
function plugin.on(step, fn) end

---Returns a mark: a table that records what the game has created so far.
---@return table mark
function plugin.mark() end

---Ends everything created since the mark, as leaving a scene does.
---@param mark table
function plugin.end_since(mark) end

---Pauses the game, but lets the tasks started since the mark continue.
---@param mark table
function plugin.pause_before(mark) end

---Raises an error with the file and line of the game's call.
---@param message string
function plugin.fail(message) end

---Logs a warning with the file and line of the game's call.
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

---Fails if it is called during `on_draw`.
---@param what string
function plugin.check_not_drawing(what) end

---Fails if it is called during `on_draw` or at a file's top level.
---@param what string
function plugin.check_playing(what) end

return plugin
