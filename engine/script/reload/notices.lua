-- Finds the edits that cannot take effect yet, since the code that they are in has already run.

---@type quiver.Core
local core = ...

local calls, functions = core.part("reload/calls"), core.part("reload/functions")
local places, statements = core.part("reload/places"), core.part("reload/statements")
local values = core.part("reload/values")

local notices = {}

notices.PASSED = "this has already run, so the edit waits until it runs again, or for a restart"
notices.STUCK = "a call under way cannot take this edit, and keeps its old code until it ends, or"
  .. " until a restart"
notices.REMOVED = "a function that was removed here is still in use, until a restart"
notices.OUT_OF_REACH = "a function made before this edit cannot reach '%s', and keeps its old code"
  .. " until it is made again, or until a restart"

local EXITS = { ["break"] = true, ["return"] = true, ["goto"] = true }

---@param loop quiver.Statement
---@return boolean
local function is_endless(loop)
  local head = table.concat(loop.head, " ")
  if not (head == "while true do end" or head == "repeat until false"
    or head:find("^for .* , math %. huge")) then
    return false
  end
  for at = loop.first, loop.last do
    if EXITS[loop.outline.tokens[at]] then return false end
  end
  return true
end

---The outermost loop around a statement that will come round, and whether none beyond it will.
---@param block quiver.Block
---@return quiver.Statement? loop
---@return boolean is_endless
function notices.loop_around(block)
  local loop
  for owner in places.owners(block) do
    loop = statements.LOOPS[owner.kind] and owner or loop
    if loop == owner and is_endless(owner) then return loop, true end
  end
  return loop, false
end

---@param fn quiver.Function
---@return boolean
function notices.runs_once(fn)
  local name = functions.name_of(fn) or ""
  if name == "game.on_start" or name:find("%f[%w_]enter$") then return fn.runs ~= nil end
  return fn.runs == "once" and name ~= "game.on_reload"
end

---Whether the edit is to a `local` that needs no running: it took effect, or has none to take.
---@param edit quiver.Edit
---@param taken table<quiver.Local, boolean?>
---@return boolean
local function is_settled(edit, taken)
  if edit.removed or edit.statement.kind ~= "local" then return false end
  for _, declared in ipairs(edit.statement.locals) do
    local is_idle = not declared.register or places.function_of(declared)
    if declared.is_read_here and not places.function_of(declared)
      or not (taken[declared] or is_idle) then
      return false
    end
  end
  return true
end

---The line of the first edit in a function that has run to its end.
---@param m quiver.Match
---@param taken table<quiver.Local, boolean?>
---@return integer?
function notices.first_in_finished(m, taken)
  for _, edit in ipairs(statements.edits(m)) do
    if not is_settled(edit, taken) then return edit.statement.line end
  end
end

---@param m quiver.Match
---@param plan quiver.Plan
---@param edit quiver.Edit
---@return boolean
local function is_taken(m, plan, edit)
  local new, old = edit.statement, m.old_of[edit.statement]
  if new.kind == "for" and old and old.kind == "for" and new.values[1] then
    if values.is_edited(old.values[1], new.values[1], false) then return false end
  end
  if new.kind == "local" and not plan.taken[new] then
    for _, declared in ipairs(new.locals) do
      local before = m.old_of[declared]
      if declared.register and (not before or values.has_edited_start(before, declared)) then
        return false
      end
    end
    return true
  end
  return plan.taken[new] or false
end

---Where the earliest label is that a `goto` still to come leads back to.
---@param fn quiver.Function
---@param place quiver.Place
---@return number token
local function first_jumped_to(fn, place)
  local wanted, first = {}, math.huge
  for at = #fn.statements, 1, -1 do
    local statement = fn.statements[at]
    local name = statement.head[2]
    if statement.kind == "goto" and places.is_ahead(place, statement) then wanted[name] = true end
    if statement.kind == "::" and wanted[name] then first = statement.first end
  end
  return first
end

---The line of the first edit that a call which waits at `pc` will not come to.
---@param m quiver.Match
---@param pc integer
---@param plan quiver.Plan
---@param is_held boolean whether what it has called never returns
---@return integer?
function notices.first_behind(m, pc, plan, is_held)
  local waiting = calls.statement_at(m.old, pc)
  local old_loop = waiting and not is_held and notices.loop_around(waiting.block)
  local loop = not is_held and notices.loop_around(plan.place.block)
  for _, edit in ipairs(statements.edits(m)) do
    local new, removed, is_reached = edit.statement, edit.removed, nil
    if removed then
      is_reached = not waiting or removed.last >= waiting.last and removed ~= waiting
        or old_loop and places.holds(old_loop, removed)
    else
      local comes_round = loop and places.holds(loop, new) and (new ~= loop or new.kind ~= "for")
        or new.first > first_jumped_to(m.new, plan.place)
      is_reached = places.is_ahead(plan.place, new) or comes_round or is_taken(m, plan, edit)
    end
    if not is_reached then return new.line end
  end
end

return notices
