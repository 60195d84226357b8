-- Applies a load's edits to the running game. Each value has three versions: after the last load,
-- running, and after this load. Where the first and the last differ, the last wins.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next

local NOTHING = {}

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

---@param p quiver.Pairing
---@param old table
---@param into table
local function merge_table(p, old, into)
  local old_slots, new_slots = p.old.nodes[old].slots, p.new.nodes[p.new_of[old]].slots
  if is_edited_sequence(p, old_slots, new_slots) then
    for at = math.max(rawlen(into), #new_slots), 1, -1 do
      rawset(into, at, new_slots[at])
    end
  end
  for key, value in next, new_slots do
    local old_key = p.old_of[key] or key
    if not is_unedited(p, old_slots[old_key], value) then core.set_slot(into, old_key, value) end
  end
  for key in next, old_slots do
    if new_slots[p.new_of[key] or key] == nil then core.set_slot(into, key, nil) end
  end
end

---@param p quiver.Pairing
---@param old quiver.Variable
local function merge_variable(p, old)
  local first, now = p.old.nodes[old].slots.value, p.new.nodes[p.new_of[old]].slots.value
  if not is_unedited(p, first, now) then
    debug.setupvalue(old.fn, old.index, now)
    return
  end
  -- Play may have put a table of its own in place of the one that only this variable had.
  local _, running = debug.getupvalue(old.fn, old.index)
  local node = type(first) == "table" and p.new_of[first] and p.old.nodes[first]
  if node and node.references == 1 and type(running) == "table" and not p.old.nodes[running] then
    merge_table(p, first, running)
  end
end

---New functions share the running variables, and so do closures made during play.
---@param p quiver.Pairing
local function join_variables(p)
  for fn, node in next, p.new.nodes do
    for index = 1, node.kind == "function" and debug.getinfo(fn, "u").nups or 0 do
      local old = p.old_of[node.slots[debug.getupvalue(fn, index)]]
      if old then debug.upvaluejoin(fn, index, old.fn, old.index) end
    end
  end
end

---Puts each replacement in, wherever the game or the engine holds what it replaces.
---@param replacements table
function core.replace_everywhere(replacements)
  -- Decoded bytecode must stay with the function that it came from.
  local seen, waiting = { [core.bytecodes] = true, [coroutine.running()] = true }, {}
  local kinds = { table = true, ["function"] = true, thread = true }

  ---@param value any
  ---@return any replacement nil if the value stays
  local function visit(value)
    if not kinds[type(value)] then return nil end
    local replacement = replacements[value]
    value = replacement or value
    if not seen[value] then seen[value], waiting[#waiting + 1] = true, value end
    return replacement
  end

  ---@param held table
  local function enter_table(held)
    local new_keys
    for key, value in next, held do
      local replacement, new_key = visit(value), visit(key)
      if replacement then rawset(held, key, replacement) end
      if new_key then
        new_keys = new_keys or {}
        new_keys[key] = new_key
      end
    end
    for key, new_key in next, new_keys or NOTHING do
      rawset(held, new_key, rawget(held, key))
      rawset(held, key, nil)
    end
    local metatable = visit(debug.getmetatable(held))
    if metatable then debug.setmetatable(held, metatable) end
  end

  ---@param fn function
  local function enter_function(fn)
    for index = 1, debug.getinfo(fn, "u").nups do
      local replacement = visit(select(2, debug.getupvalue(fn, index)))
      if replacement then debug.setupvalue(fn, index, replacement) end
    end
  end

  ---@param thread thread
  ---@param level integer
  ---@param step integer -1 for the values of `...`
  local function enter_locals(thread, level, step)
    for index = step, step * math.huge, step do
      local name, value = debug.getlocal(thread, level, index)
      if not name then return end
      local replacement = visit(value)
      if replacement then debug.setlocal(thread, level, index, replacement) end
    end
  end

  ---@param thread thread
  local function enter_thread(thread)
    for level = 0, math.huge do
      local call = debug.getinfo(thread, level, "f")
      if not call then return end
      enter_function(call.func)
      enter_locals(thread, level, 1)
      enter_locals(thread, level, -1)
    end
  end

  local enter = { table = enter_table, ["function"] = enter_function, thread = enter_thread }
  visit(debug.getregistry())
  visit(debug.getmetatable(""))
  while #waiting > 0 do
    local value = table.remove(waiting)
    enter[type(value)](value)
  end
end

---@param p quiver.Pairing
---@param stand_ins table<table, table?> for a record of what a load wrote: the table written to
function core.merge(p, stand_ins)
  local replacements = {}
  for old, new in next, p.new_of do
    local kind = p.old.nodes[old].kind
    if kind == "variable" then
      merge_variable(p, old)
    elseif kind == "function" then
      replacements[old] = new
    else
      if kind == "table" then merge_table(p, old, stand_ins[new] or old) end
      replacements[new] = old
    end
  end
  join_variables(p)
  core.replace_everywhere(replacements)
end
