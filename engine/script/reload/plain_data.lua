-- Reads the trees that bind/plain_data.c packs, and merges large ones without unpacking them.

---@type quiver.Core
local core = ...

local next = core.raw_next

local FORMATS = { s = "s4", i = "j", f = "n", t = "I4I4" }
local HEADER = 9 -- bytes of a table's tag and sizes

-- In a list of more tables than this, rows are not searched for: it would take a node for each.
local LARGE = 4096

local plain_data = {}

---One table of a tree.
---@class quiver.Level
---@field slots table
---@field places table<any, integer?> by key, where a table within it begins in the string
---@field indexes table<any, integer?> by key, where that table is in `inner`

---@param node quiver.Node
---@param place integer? of a table within it; by default the root
---@param index integer?
---@return quiver.Level
function plain_data.read(node, place, index)
  local packed, level = node.packed or "", { slots = {}, places = {}, indexes = {} }
  local at, done = place and place + HEADER or 1, index or 0
  local stop = place and at + string.unpack("I4", packed, place + 5) or #packed + 1
  local function take()
    local tag = packed:sub(at, at)
    at = at + 1
    if not FORMATS[tag] then return tag == "+" end
    local value, after = string.unpack(FORMATS[tag], packed, at)
    at = after
    return value
  end
  while at < stop do
    local key = take()
    if packed:sub(at, at) == "t" then
      local count, size = string.unpack(FORMATS.t, packed, at + 1)
      level.slots[key], level.places[key], level.indexes[key] = node.inner[done + 1], at, done + 1
      at, done = at + HEADER + size, done + 1 + count
    else
      level.slots[key] = take()
    end
  end
  return level
end

---The string of the table at a place, and how many tables are within it.
---@param node quiver.Node
---@param place integer
---@return string
---@return integer
function plain_data.part(node, place)
  local count, packed = string.unpack("I4s4", node.packed or "", place + 1)
  return packed, count
end

---Whether two versions need no pairing of the tables within them.
---@param old quiver.Node
---@param new quiver.Node
---@return boolean
function plain_data.merges_whole(old, new)
  if not old.packed or not new.packed then return false end
  return old.packed == new.packed or old.packed:find("^i") ~= nil and #(old.inner or {}) > LARGE
end

---@class quiver.DataMerge
---@field old quiver.Node
---@field new quiver.Node
---@field replacements table gains the new tables, with the running ones that stand for them

---@param merge quiver.DataMerge
---@param old_index integer
---@param new_index integer
---@param count integer
local function keep_tables(merge, old_index, new_index, count)
  for offset = 0, count - 1 do
    merge.replacements[merge.new.inner[new_index + offset]] = merge.old.inner[old_index + offset]
  end
end

---Where a list's length has changed, the rows after the edit are those that still end it.
---@param merge quiver.DataMerge
---@param old quiver.Level
---@param new quiver.Level
---@return integer the first such row of the new list
local function find_tail(merge, old, new)
  local function is_same(old_row, new_row)
    local before, after = old.places[old_row], new.places[new_row]
    if not (before and after) then return false end
    return plain_data.part(merge.old, before) == plain_data.part(merge.new, after)
  end
  local head, tail, shift = 0, #new.slots + 1, #old.slots - #new.slots
  if shift == 0 then return tail end
  while is_same(head + 1, head + 1) do head = head + 1 end
  while math.min(tail, tail + shift) > head + 1 and is_same(tail - 1 + shift, tail - 1) do
    tail = tail - 1
  end
  return tail
end

---@param merge quiver.DataMerge
---@param old quiver.Level
---@param new quiver.Level
---@param into table
local function merge_level(merge, old, new, into)
  local tail, rows, shift = find_tail(merge, old, new), #new.slots, #old.slots - #new.slots
  for key in next, old.slots do
    if new.slots[key] == nil then rawset(into, key, nil) end
  end
  for key, value in next, new.slots do
    local is_row = shift ~= 0 and math.type(key) == "integer" and key >= 1 and key <= rows
    local old_key = not is_row and key or key >= tail and key + shift or key < tail + shift and key
    local before, old_place, new_place = old.slots[old_key], old.places[old_key], new.places[key]
    if old_place and new_place then
      local old_index, new_index = old.indexes[old_key] or 0, new.indexes[key] or 0
      local packed, count = plain_data.part(merge.new, new_place)
      local is_same = packed == plain_data.part(merge.old, old_place)
      keep_tables(merge, old_index, new_index, is_same and count + 1 or 1)
      if not is_same then
        merge_level(merge, plain_data.read(merge.old, old_place, old_index),
          plain_data.read(merge.new, new_place, new_index), before)
      end
      if is_row then rawset(into, key, before) end
    elseif is_row or before ~= value or math.type(before) ~= math.type(value) then
      rawset(into, key, value)
    end
  end
end

---@param old quiver.Node
---@param new quiver.Node
---@param into table
---@param replacements table
function plain_data.merge(old, new, into, replacements)
  local merge = { old = old, new = new, replacements = replacements }
  if old.packed == new.packed then
    keep_tables(merge, 1, 1, #(new.inner or {}))
    new.packed, new.inner = old.packed, old.inner -- a second copy would count as a change
  else
    merge_level(merge, plain_data.read(old), plain_data.read(new), into)
  end
end

return plain_data
