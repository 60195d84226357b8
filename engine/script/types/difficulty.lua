---@meta

---One difficulty level. An omitted key is inherited from the row before. You may add your own keys.
---@class quiver.Row
---@field at number The second at which the level begins: 0 in the first row, then increasing.
---@field count? integer|[integer, integer] What `on_wave` receives, or a range to pick from.
---@field interval? number Seconds between waves.
---@field [string] any

---@class quiver.Level: quiver.Row
---@field number integer The row's position, from 1.
---@field [string] any

difficulty = {}

---Sets the schedule of difficulty levels, which drives `game.on_wave` and `game.on_difficulty`.
---@param rows quiver.Row[]
function difficulty.define(rows) end

---Returns the current row.
---@return quiver.Level
function difficulty.level() end

---Stops the clock that drives levels and waves.
function difficulty.stop() end

---Resumes the clock that drives levels and waves.
---@param seconds? number The time to resume from. Default: where the clock stopped.
function difficulty.start(seconds) end
