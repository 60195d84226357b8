-- Makes the successor of a closure: its new code, with the variables that the old one had.

---@type quiver.Core
local core = ...

local values = core.part("reload/values")

local debug = core.debug

---A local, as some function reaches it.
---@class quiver.Cell
---@field fn function
---@field index integer
---@field declared quiver.Local?

local closures = {}

---Variables that a closure once used, by their ids, so that undoing an edit finds them again.
---@type table<function, table<table, quiver.Cell>?>
local dropped = setmetatable({}, { __mode = "k" })

---@param value any
---@return quiver.Cell
local function new_cell(value)
  return { fn = function() return value end, index = 1 }
end

---@param closure function
---@param code quiver.Function
---@return table<any, quiver.Cell?> by id, and the globals under "_ENV"
local function cells_of(closure, code)
  local cells = {}
  for id, cell in core.raw_next, dropped[closure] or cells do
    cells[id] = cell
  end
  for index = 1, debug.getinfo(closure, "u").nups do
    local name = debug.getupvalue(closure, index)
    local declared = code.outer[name]
    cells[declared and declared.id or name] = { fn = closure, index = index, declared = declared }
  end
  return cells
end

---@param declared quiver.Local
---@return quiver.Cell?
local function file_cell(declared)
  local holder = values.is_file_level(declared) and core.locals_of(declared.fn.outline.file)
  local index = declared.register
  if not (holder and index) then return nil end
  if debug.getupvalue(holder, index) ~= declared.name then return nil end
  return { fn = holder, index = index }
end

---Whether a closure can have a variable of its own for a local that it has begun to use: nothing
---else would have seen the real one.
---@param declared quiver.Local
---@param code quiver.Function
---@return boolean
local function is_private(declared, code)
  if declared.is_old or declared.is_read_here or code.parent ~= declared.fn then return false end
  local only = core.raw_next(declared.capturers)
  return not core.raw_next(declared.capturers, only)
    and code.statement.block == declared.statement.block
end

---@param declared quiver.Local
---@param code quiver.Function
---@param has fun(declared: quiver.Local): boolean
---@return boolean
local function can_start(declared, code, has)
  if values.is_constant(declared, has) then return true end
  if not values.can_get_start(declared, has) then return false end
  return is_private(declared, code) or not declared.is_old and not declared.is_assigned
    and declared.value ~= nil and not values.makes_table(declared.value)
end

---A variable that came with the code when it moved into another function.
---@param declared quiver.Local
---@param cells table<any, quiver.Cell?>
---@param old quiver.Function
---@return quiver.Cell?
local function moved_cell(declared, cells, old)
  local namesake = old.outer[declared.name]
  if declared.is_old or not namesake or namesake.fn.successor == declared.fn then return nil end
  return cells[namesake.id]
end

---Makes a closure of the new code, and finds each of its upvalues a variable: the file's own local,
---or the one that the old closure had, or else a new one with its initial value worked out. Those
---values are worked out in the order of declaration, since one may use another. It changes nothing
---unless every upvalue can be had.
---@param closure function
---@param old quiver.Function
---@param new quiver.Function
---@param taken table<quiver.Local, boolean?> gains the locals whose initial values took effect
---@return function? successor
---@return quiver.Local? out_of_reach
---@return quiver.Cell[]? joined its variables, if joining them was all that it took
local function forward(closure, old, new, taken)
  local cells, used, joined, is_plain = cells_of(closure, old), {}, {}, not dropped[closure]
  local successor = core.new_closure(new.outline.chunk, new.number)

  local function cell_for(declared)
    return file_cell(declared) or cells[declared.id] or moved_cell(declared, cells, old)
  end
  local function has(declared) return cell_for(declared) ~= nil end
  local function read(declared)
    local cell = cell_for(declared)
    return cell ~= nil, cell and select(2, debug.getupvalue(cell.fn, cell.index))
  end

  for index = 1, debug.getinfo(successor, "u").nups do
    used[index] = new.outer[debug.getupvalue(successor, index)] or false
    local declared = used[index]
    if declared and not has(declared) and not can_start(declared, new, has) then
      return nil, declared
    end
  end
  local in_order = {}
  for _, declared in ipairs(used) do
    if declared and declared.statement then in_order[#in_order + 1] = declared end
  end
  table.sort(in_order, function(a, b) return a.statement.first < b.statement.first end)
  for _, declared in ipairs(in_order) do
    local cell = cell_for(declared)
    local before = cell and declared.fn.parent and cell.declared
    if not cell then
      cells[declared.id] = new_cell(declared.value and values.get(declared.value, read))
      taken[declared], is_plain = true, false
    elseif before and values.has_edited_start(before, declared)
      and values.can_get_start(declared, has) then
      local running = select(2, read(declared))
      debug.setupvalue(cell.fn, cell.index, values.restart(running, before, declared, read))
      taken[declared], is_plain = true, false
    end
  end
  for index, declared in ipairs(used) do
    local cell = declared and cell_for(declared) or cells._ENV
      or { fn = new.outline.chunk, index = 1 }
    debug.upvaluejoin(successor, index, cell.fn, cell.index)
    joined[index] = cell
  end

  for _, declared in ipairs(used) do
    if declared then cells[declared.id] = nil end
  end
  dropped[closure] = nil
  for id, cell in core.raw_next, cells do
    if cell.declared and not values.is_file_level(cell.declared) then
      local kept = new_cell()
      debug.upvaluejoin(kept.fn, 1, cell.fn, cell.index)
      kept.declared, dropped[successor] = cell.declared, dropped[successor] or {}
      dropped[successor][id] = kept
    end
  end
  return successor, nil, is_plain and not dropped[successor] and joined or nil
end

---@alias quiver.Forwarder fun(f: function, old: quiver.Function, new: quiver.Function): any, any

---For one reload. Of the many closures of one function, the rest follow the first where they can.
---@param taken table<quiver.Local, boolean?>
---@return quiver.Forwarder
function closures.forwarder(taken)
  local firsts, joins = {}, {}
  return function(closure, old, new)
    if not joins[old] or dropped[closure] then
      local successor, missing, joined = forward(closure, old, new, taken)
      firsts[old], joins[old] = closure, joined
      return successor, missing
    end
    local successor = core.new_closure(new.outline.chunk, new.number)
    for index, cell in ipairs(joins[old]) do
      debug.upvaluejoin(successor, index, cell.fn == firsts[old] and closure or cell.fn, cell.index)
    end
    return successor, nil
  end
end

return closures
