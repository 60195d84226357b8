-- Applies a load's edits to the running game. Each value has three versions: after the last load,
-- running, and after this load. Where the first and the last differ, the last wins.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next

local packed_merge = core.part("reload/packed_merge")

---@param p quiver.Pairing
---@param old any
---@param new any
---@return boolean
local function is_unedited(p, old, new)
  if type(old) == "number" then
    return math.type(old) == math.type(new) and (old == new or (old ~= old and new ~= new))
  end
  return rawequal(old, new) or (old ~= nil and rawequal(p.old_of[new], old))
end

---@param p quiver.Pairing
---@param old_rows table
---@param new_rows table
---@return boolean
local function is_edited_sequence(p, old_rows, new_rows)
  for at = 1, math.max(#old_rows, #new_rows) do
    if not is_unedited(p, old_rows[at], new_rows[at]) then return true end
  end
  return false
end

---@alias quiver.NoteEdit fun(key: any, old: any, new: any)

---@param p quiver.Pairing
---@param old_slots table
---@param new_slots table
---@param into table
---@param note quiver.NoteEdit
local function merge_slots(p, old_slots, new_slots, into, note)
  if is_edited_sequence(p, old_slots, new_slots) then
    for at = math.max(rawlen(into), #new_slots), 1, -1 do
      rawset(into, at, new_slots[at])
    end
  end
  for key, value in next, new_slots do
    local old_key = p.old_of[key] or key
    if not is_unedited(p, old_slots[old_key], value) then
      core.set_slot(into, old_key, value)
      note(key, old_slots[old_key], value)
    end
  end
  for key, old in next, old_slots do
    if new_slots[p.new_of[key] or key] == nil then
      core.set_slot(into, key, nil)
      note(key, old, nil)
    end
  end
end

---@param p quiver.Pairing
---@param old table
---@param into table
---@param replacements table
---@param changes quiver.Changes
local function merge_table(p, old, into, replacements, changes)
  local trees = { p = p, old = p.old.nodes[old], new = p.new.nodes[p.new_of[old]] }
  local keys = {} -- as in quiver.Changes
  -- A function that is added, removed or edited is left out: the notices follow edits to code by
  -- themselves. One that takes another's place counts.
  local function note(key, before, after)
    local is_code = type(after == nil and before or after) == "function"
      and (before == nil or after == nil or p.new_of[before] == after)
    if math.type(key) == "integer" then keys[true] = true end
    if type(key) == "string" and not is_code then keys[key] = true end
  end
  if packed_merge.can_merge(trees.old, trees.new) then
    packed_merge.merge(trees, into, replacements, is_unedited, note)
  else
    merge_slots(p, trees.old.slots, trees.new.slots, into, note)
  end
  if next(keys) then changes.keys[into] = keys end
end

---@param p quiver.Pairing
---@param old quiver.Variable
---@param changes quiver.Changes
local function merge_variable(p, old, changes)
  local first, now = p.old.nodes[old].slots.value, p.new.nodes[p.new_of[old]].slots.value
  if not is_unedited(p, first, now) then
    debug.setupvalue(old.fn, old.index, now)
    changes.variables[debug.upvalueid(old.fn, old.index)] = type(now) ~= "function" or nil
    return
  end
  -- Play may have put a table of its own in place of the one that only this variable had.
  local _, running = debug.getupvalue(old.fn, old.index)
  local node = type(first) == "table" and p.new_of[first] and p.old.nodes[first]
  if node and node.references == 1 and type(running) == "table" and not p.old.nodes[running] then
    merge_table(p, first, running, {}, changes)
  end
end

---New functions share the running variables, and so do closures made during play.
---@param p quiver.Pairing
local function join_variables(p)
  for fn, node in next, p.new.nodes do
    for index, variable in ipairs(node.variables or {}) do
      local old = p.old_of[variable]
      if old then debug.upvaluejoin(fn, index, old.fn, old.index) end
    end
  end
end

---@param p quiver.Pairing
---@param stand_ins table<table, table?> for a record of what a load wrote: the table written to
---@param changes quiver.Changes gains this load's
return function(p, stand_ins, changes)
  local replacements, replaced = {}, changes.replaced
  for old, new in next, p.new_of do
    local old_node = p.old.nodes[old]
    if old_node.kind == "variable" then
      merge_variable(p, old, changes)
    elseif old_node.kind == "function" then
      replacements[old], replaced[old] = new, new
      core.take_serial(new, old)
    else
      local into = stand_ins[new] or old
      if old_node.kind == "table" then merge_table(p, old, into, replacements, changes) end
      replacements[new] = old
    end
  end
  join_variables(p)
  core.replace_everywhere(replacements, replaced, p.old_of, p.new_of, p.candidates, p.old.nodes)
end
