-- A JSON or XML file of a map's. Every value is checked as it is read, and a fault names its line.

---@type quiver.Core
local core = ...

---No position or size is larger, so all stay exact enough as floats.
local FARTHEST = 1e7

---@class quiver.Document
---@field name string
---@field root table
---@field is_xml boolean
---@field lines table<table, integer?>
---@field files table<string, string> the contents of every file read for this map
local Document = {}
Document.__index = Document

---@param node table?
---@param message string
---@param ... any to format it with
---@return any
function Document:fail(node, message, ...)
  local line = self.lines[node] or 1
  return core.fail(("map.load: %s:%d: %s"):format(self.name, line, message:format(...)))
end

---@param node table
---@param refusal string? from one of plan.lua's functions
function Document:fail_if(node, refusal)
  if refusal then self:fail(node, "%s", refusal) end
end

---For a value that did not pass its check: gives the default if it is absent, and otherwise fails.
---@param node table
---@param key string|integer
---@param default any
---@param wanted string
---@return any
function Document:fall_back(node, key, default, wanted)
  if node[key] ~= nil then self:fail(node, "'%s' must be %s", key, wanted) end
  if default == nil then self:fail(node, "'%s' is missing", key) end
  return default
end

---It also takes a numeral, since XML has only strings.
---@param node table
---@param key string|integer
---@param default? number|false without one, the value must be there
---@param low? number
---@param high? number
---@return any
function Document:number(node, key, default, low, high)
  local value = tonumber(node[key])
  low, high = low or -FARTHEST, high or FARTHEST
  if value and value >= low and value <= high then return value end
  return self:fall_back(node, key, default, ("a number from %.10g to %.10g"):format(low, high))
end

---@param node table
---@param key string
---@param default? integer|false
---@param low integer
---@param high integer
---@return any
function Document:whole(node, key, default, low, high)
  local value = math.tointeger(tonumber(node[key]))
  if value and value >= low and value <= high then return value end
  return self:fall_back(node, key, default, ("a whole number from %d to %d"):format(low, high))
end

---@param node table
---@param key string
---@param default? string|false
---@return any
function Document:text(node, key, default)
  if type(node[key]) == "string" then return node[key] end
  return self:fall_back(node, key, default, "text")
end

local FLAGS = { [true] = true, ["1"] = true, ["true"] = true, [1] = true,
  [false] = false, ["0"] = false, ["false"] = false, [0] = false }

---@param node table
---@param key string
---@param default boolean
---@return boolean
function Document:flag(node, key, default)
  local value = FLAGS[node[key]]
  if value ~= nil then return value end
  return self:fall_back(node, key, default, "true or false")
end

---Takes #RRGGBB or #AARRGGBB.
---@param node table
---@param key string|integer
---@return integer? color
---@return number alpha
function Document:color(node, key)
  local digits = type(node[key]) == "string" and node[key]:match("^#?(%x*)$")
  if node[key] == nil or digits == "" then return nil, 1 end
  if not digits or #digits ~= 6 and #digits ~= 8 then
    self:fail(node, "'%s' must be a colour, such as #ff8800", key)
  end
  local bits = tonumber(digits --[[@as string]], 16)
  return bits & 0xFFFFFF, #digits == 8 and (bits >> 24) / 255 or 1
end

---@param node table
---@param key string|integer
---@param default? table|false
---@return any
function Document:table(node, key, default)
  local value = node[key]
  if type(value) ~= "table" then
    return self:fall_back(node, key, default, "an object or a list")
  end
  self.lines[value] = self.lines[value] or self.lines[node]
  return value
end

---A list of objects, which is empty if it is missing.
---@param node table
---@param key string
---@return table[]
function Document:list(node, key)
  local list = self:table(node, key, {})
  for at = 1, #list do
    if type(list[at]) ~= "table" then self:fail(node, "'%s' must list only objects", key) end
  end
  return list
end

---The game's name for a file that this one names, or nil if that is outside the game.
---@param relative string
---@return string?
function Document:beside(relative)
  return not relative:find("\0") and core.name_beside(self.name, relative) or nil
end

---@param node table
---@param key string
---@return string
function Document:path(node, key)
  local relative = self:text(node, key)
  return self:beside(relative) or self:fail(node,
    "'%s' is not in the game's folder; move it there, and save the map again", relative)
end

---@param node table
---@param key string
---@return string name
---@return integer width
---@return integer height
function Document:image(node, key)
  local name = self:path(node, key)
  local width, height = core.measure_image(name)
  if not width then self:fail(node, "%s", height) end
  return name, width --[[@as integer]], height --[[@as integer]]
end

---@param name string
---@param text string
---@param files table<string, string>
---@return quiver.Document
local function parse(name, text, files)
  files[name] = text
  local is_xml = text:find("^[%s\0\187\191\239\254\255]*<") ~= nil
  if not is_xml and not text:find("^[%s\0\187\191\239\254\255]*[{[]") then
    core.fail(("map.load: %s:1: this is %s"):format(name,
      text:find("%S") and "not a file of Tiled's or LDtk's" or "empty"))
  end
  local lines = {}
  local root, message = (is_xml and core.decode_xml or core.decode_json)(text, name, lines)
  if message then core.fail("map.load: " .. message) end
  return setmetatable({ name = name, root = root, is_xml = is_xml, lines = lines, files = files },
    Document)
end

---Opens a file that this one names.
---@param node table
---@param key string
---@return quiver.Document
function Document:open(node, key)
  local name = self:path(node, key)
  local text, message = core.read(name)
  return parse(name, text or self:fail(node, "%s", message), self.files)
end

---The same document, for the reading of another map.
---@return quiver.Document
function Document:again()
  local files = { [self.name] = self.files[self.name] }
  return setmetatable({ name = self.name, root = self.root, is_xml = self.is_xml,
    lines = self.lines, files = files }, Document)
end

return { parse = parse }
