---@meta

---A missing key carries over from the row before. Other keys are the game's own.
---@class quiver.Row
---@field at number Seconds; rising, and 0 in the first row.
---@field count? integer|[integer, integer] Objects in a wave, or an inclusive range.
---@field interval? number Seconds between waves.
---@field [string] any

---@class quiver.Level: quiver.Row
---@field number integer The row's place, from 1.
---@field [string] any

difficulty = {}

---@param rows quiver.Row[]
function difficulty.define(rows) end

---@return quiver.Level
function difficulty.level() end

---Holds the clock of levels and waves.
function difficulty.stop() end

---Resumes the clock.
---@param seconds? number Sets it as well.
function difficulty.start(seconds) end
