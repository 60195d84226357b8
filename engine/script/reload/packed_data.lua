-- Reads the trees that bind/packed_data.c packs.

---@type quiver.Core
local core = ...

local FORMATS = { s = "s4", i = "j", f = "n" }
local HEADER = 9 -- bytes of a table's tag and sizes

local packed_data = {}

---In a list of more tables than this, rows are not searched for: it would take a node for each.
packed_data.LARGE = 4096

---One table of a tree.
---@class quiver.PackedLevel
---@field slots table
---@field places table<any, integer?> by key, where a table within it begins in the string
---@field indexes table<any, integer?> by key, where that table is in `inner`

---@param node quiver.Node
---@param place integer? of a table within it; by default the root
---@param index integer?
---@return quiver.PackedLevel
function packed_data.read(node, place, index)
  local packed, level = node.packed or "", { slots = {}, places = {}, indexes = {} }
  local at, done = place and place + HEADER or 1, index or 0
  local stop = place and at + string.unpack("I4", packed, place + 5) or #packed + 1
  local function take()
    local tag = packed:sub(at, at)
    at = at + 1
    if tag == "r" then
      done = done + 1
      return node.inner[done]
    end
    if not FORMATS[tag] then return tag == "m" and core.META or tag == "+" end
    local value, after = string.unpack(FORMATS[tag], packed, at)
    at = after
    return value
  end
  while at < stop do
    local key = take()
    if packed:sub(at, at) == "t" then
      local count, size = string.unpack("I4I4", packed, at + 1)
      level.slots[key], level.places[key], level.indexes[key] = node.inner[done + 1], at, done + 1
      at, done = at + HEADER + size, done + 1 + count
    else
      level.slots[key] = take()
    end
  end
  return level
end

---The string of the table at a place, and how many entries of `inner` are within it.
---@param node quiver.Node
---@param place integer
---@return string
---@return integer
function packed_data.part(node, place)
  local count, packed = string.unpack("I4s4", node.packed or "", place + 1)
  return packed, count
end

---A node for the table that a level holds under a key.
---@param node quiver.Node
---@param level quiver.PackedLevel
---@param key any
---@return quiver.Node
function packed_data.split_off(node, level, key)
  local index, packed, count = level.indexes[key], packed_data.part(node, level.places[key] or 0)
  return setmetatable({
    kind = "table", references = 1, packed = packed, outside = node.outside,
    inner = count > 0 and table.move(node.inner, index + 1, index + count, 1, {}) or nil,
  }, getmetatable(node))
end

return packed_data
