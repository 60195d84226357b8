-- Pairs and merges two versions of a packed tree, with no node for each of its tables.
--
-- Tables are known by their keys. Where two parts have the same string, only their references can
-- differ, and those lie at the same offsets in `inner`.

---@type quiver.Core
local core = ...

local next = core.raw_next

local packed_data, signature = core.part("reload/packed_data"), core.part("reload/rows").signature

local packed_merge = {}

---Whether two versions need no pairing of the tables within them.
---@param old quiver.Node
---@param new quiver.Node
---@return boolean
function packed_merge.can_merge(old, new)
  if not old.packed or not new.packed then return false end
  local is_collection = old.outside ~= nil or old.packed:find("^i") ~= nil
  return old.packed == new.packed or is_collection and #(old.inner or {}) > packed_data.LARGE
end

---@class quiver.TreePair
---@field p quiver.Pairing
---@field old quiver.Node
---@field new quiver.Node

---Whether `test` holds for each pair of references in two parts that have the same string.
---@param trees quiver.TreePair
---@param old_index integer of the entry of `inner` before the part
---@param new_index integer
---@param count integer
---@param test fun(p: quiver.Pairing, old: any, new: any): boolean
---@return boolean
local function all_references(trees, old_index, new_index, count, test)
  local outside, olds, news = trees.old.outside, trees.old.inner or {}, trees.new.inner or {}
  for offset = 1, outside and count or 0 do
    local old = olds[old_index + offset]
    if outside and outside[old] and not test(trees.p, old, news[new_index + offset]) then
      return false
    end
  end
  return true
end

---@param trees quiver.TreePair
---@param old quiver.PackedLevel
---@param new quiver.PackedLevel
---@param old_key any
---@param key any
---@param test fun(p: quiver.Pairing, old: any, new: any): boolean for their references
---@return integer? count of the entries of `inner` within them, if they are the same
local function compare_tables(trees, old, new, old_key, key, test)
  local old_place, new_place = old.places[old_key], new.places[key]
  if not (old_place and new_place) then return nil end
  local packed, count = packed_data.part(trees.new, new_place)
  local are_same = packed == packed_data.part(trees.old, old_place)
    and all_references(trees, old.indexes[old_key] or 0, new.indexes[key] or 0, count, test)
  return are_same and count or nil
end

---Where a list's length has changed, the rows after the edit are those that still end it. Pairing
---and merging must agree on them, so references are compared by their contents alone.
---@param trees quiver.TreePair
---@param old quiver.PackedLevel
---@param new quiver.PackedLevel
---@return integer the first such row of the new list
local function find_tail(trees, old, new)
  local head, tail, shift = 0, #new.slots + 1, #old.slots - #new.slots
  if shift == 0 then return tail end
  local alike = {}
  local function look_alike(p, before, after)
    if rawequal(alike[before], after) then return true end
    if signature(p.old, before, 1) ~= signature(p.new, after, 1) then return false end
    alike[before] = after
    return true
  end
  local function is_same(old_row, new_row)
    return compare_tables(trees, old, new, old_row, new_row, look_alike)
  end
  while is_same(head + 1, head + 1) do head = head + 1 end
  while math.min(tail, tail + shift) > head + 1 and is_same(tail - 1 + shift, tail - 1) do
    tail = tail - 1
  end
  return tail
end

---Visits each key of the new table with the old key that it had, or false for an inserted row.
---@param trees quiver.TreePair
---@param old quiver.PackedLevel
---@param new quiver.PackedLevel
---@param visit fun(old_key: any, key: any, may_move: boolean)
local function each_key(trees, old, new, visit)
  local tail, rows, shift = find_tail(trees, old, new), #new.slots, #old.slots - #new.slots
  for key in next, new.slots do
    if shift ~= 0 and math.type(key) == "integer" and key >= 1 and key <= rows then
      visit(key >= tail and key + shift or key < tail + shift and key, key, true)
    else
      visit(key, key, false)
    end
  end
end

---@param trees quiver.TreePair
---@param old quiver.PackedLevel
---@param new quiver.PackedLevel
---@param old_key any
---@param key any
---@return quiver.PackedLevel
---@return quiver.PackedLevel
local function enter(trees, old, new, old_key, key)
  return packed_data.read(trees.old, old.places[old_key], old.indexes[old_key]),
    packed_data.read(trees.new, new.places[key], new.indexes[key])
end

---Has each reference vote, as the slots of tables with nodes do.
---@param p quiver.Pairing
---@param old_node quiver.Node
---@param new_node quiver.Node
---@param vote fun(p: quiver.Pairing, old: any, new: any)
function packed_merge.vote(p, old_node, new_node, vote)
  if not old_node.outside and not new_node.outside then return end
  local trees = { p = p, old = old_node, new = new_node }
  local function vote_and_go_on(...) return vote(...) or true end
  local function vote_in(old, new)
    each_key(trees, old, new, function(old_key, key)
      local before, after = old.slots[old_key], new.slots[key]
      if old.places[old_key] and new.places[key] then
        if compare_tables(trees, old, new, old_key, key, vote_and_go_on) then return end
        return vote_in(enter(trees, old, new, old_key, key))
      end
      -- A table that something else has begun or ceased to hold has a node in one version only.
      if old.places[old_key] and p.new.nodes[after] then
        p.old.nodes[before] = packed_data.split_off(old_node, old, old_key)
      elseif new.places[key] and p.old.nodes[before] then
        p.new.nodes[after] = packed_data.split_off(new_node, new, key)
      end
      vote(p, before, after)
    end)
  end
  if old_node.packed == new_node.packed then
    all_references(trees, 0, 0, #(new_node.inner or {}), vote_and_go_on)
  else
    vote_in(packed_data.read(old_node), packed_data.read(new_node))
  end
end

---@param trees quiver.TreePair
---@param into table
---@param replacements table gains the new tables, with the running ones that stand for them
---@param is_unedited fun(p: quiver.Pairing, old: any, new: any): boolean
---@param note quiver.NoteEdit for the root's keys
function packed_merge.merge(trees, into, replacements, is_unedited, note)
  local old_node, new_node = trees.old, trees.new
  local olds, news, outside = old_node.inner or {}, new_node.inner or {}, old_node.outside or {}
  local function set(running, key, before, after)
    core.set_slot(running, key, after)
    if rawequal(running, into) then note(key, before, after) end
  end
  local function keep_tables(old_index, new_index, count)
    for offset = 1, count do
      local kept = olds[old_index + offset]
      if not outside[kept] then replacements[news[new_index + offset]] = kept end
    end
  end
  local function merge_level(old, new, running)
    for key, before in next, old.slots do
      if new.slots[key] == nil then set(running, key, before, nil) end
    end
    each_key(trees, old, new, function(old_key, key, may_move)
      local before, after = old.slots[old_key], new.slots[key]
      if old.places[old_key] and new.places[key] then
        replacements[after] = before
        local count = compare_tables(trees, old, new, old_key, key, is_unedited)
        if count then
          keep_tables(old.indexes[old_key], new.indexes[key], count)
        else
          local old_level, new_level = enter(trees, old, new, old_key, key)
          merge_level(old_level, new_level, before)
        end
        if may_move then rawset(running, key, before) end
      elseif may_move or not is_unedited(trees.p, before, after) then
        set(running, key, before, after)
      end
    end)
  end
  if old_node.packed == new_node.packed and all_references(trees, 0, 0, #news, is_unedited) then
    keep_tables(0, 0, #news)
    -- A second copy would count as a change.
    new_node.packed, new_node.inner = old_node.packed, old_node.inner
    new_node.outside = old_node.outside
  else
    merge_level(packed_data.read(old_node), packed_data.read(new_node), into)
  end
end

return packed_merge
