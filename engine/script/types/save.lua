---@meta

---Tables kept between runs, in a folder named by `game.config`'s `id`.
save = {}

---Stores a table under a name, replacing any save of that name.
---@param name string A plain file name of at most 64 bytes.
---@param data table Numbers, strings, booleans and tables of them.
---@return true? ok
---@return string? message Why it failed; the previous save is then untouched.
function save.write(name, data) end

---Loads a save.
---@param name string
---@return table? data Nil if there is no such save, or it cannot be read.
---@return string? message Why it cannot be read.
function save.read(name) end

---Returns the names of the game's saves, sorted.
---@return string[]
function save.list() end

---Deletes a save.
---@param name string
---@return true? ok Also if there was no such save.
---@return string? message Why it failed.
function save.delete(name) end
