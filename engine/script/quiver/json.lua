-- require("quiver.json").

---@type quiver.Core
local core = ...
local type = type

---@param text string
---@param name? string for messages, or why game.read gave no text
---@return any
local function decode(text, name)
  if text == nil and type(name) == "string" then core.fail("json.decode: " .. name) end
  if type(text) ~= "string" then core.fail_expected(text, "json.decode: the text", "a string") end
  local label = name or "text"
  if type(label) ~= "string" then core.fail_expected(name, "json.decode: the name", "a string") end
  local value, message = core.decode_json(text --[[@as string]], label)
  if message then core.fail("json.decode: " .. message) end
  return value
end

return { decode = decode, encode = core.encode_json }
