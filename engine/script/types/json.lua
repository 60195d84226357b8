---@meta quiver.json

local json = {}

---A fault in the text is an error that gives its line. `null` becomes nil.
---@param text string
---@param name? string What to call the text in that error.
---@return any
function json.decode(text, name) end

---Keys come in sorted order. An empty table is an empty list.
---@param value any
---@param options? {indent: boolean?}
---@return string
function json.encode(value, options) end

return json
