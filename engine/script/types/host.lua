---@meta

---The functions that a program embedding the game has given it. Any other name is nil.
---@type table<string, (fun(...: any): ...)?>
host = {}
