---@meta quiver.json

local json = {}

---Decodes JSON. `null` becomes nil. Invalid text is an error that gives the line.
---@param text string
---@param name? string What to call the text in that error.
---@return any
function json.decode(text, name) end

---Encodes a value as JSON, with sorted keys. An empty table becomes `[]`.
---@param value any
---@param options? {indent: boolean?}
---@return string
function json.encode(value, options) end

return json
