-- Finds the edits that cannot take effect yet, and warns of each with its line.

---@type quiver.Core
local core = ...

local calls, functions = core.part("reload/calls"), core.part("reload/functions")
local places, statements = core.part("reload/places"), core.part("reload/statements")
local values, versions = core.part("reload/values"), core.part("reload/versions")

local notices = {}

local PASSED = "this has already run, so the edit waits until it runs again, or for a restart"
local STUCK = "a call under way cannot take this edit, and keeps its old code until it ends, or"
  .. " until a restart"
local REMOVED = "a function that was removed or rewritten here is still in use, until a restart"
local OUT_OF_REACH = "a function made before this edit cannot reach '%s', and keeps its old code"
  .. " until it is made again, or until a restart"

---What one reload has to tell, and what it has seen to.
---@class quiver.Report
---@field said table<string, table<integer, string>?> by file and line
---@field taken table<quiver.Local, boolean?> whose initial values have reached closures
---@field under_way table<quiver.Function, boolean?> the new versions that calls are moving to
---@field stale table<function, table?> closures left with old code: what to pass to `say`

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
local function loop_around(block)
  local loop
  for owner in places.owners(block) do
    loop = statements.LOOPS[owner.kind] and owner or loop
    if loop == owner and is_endless(owner) then return loop, true end
  end
  return loop, false
end

---@param fn quiver.Function
---@return boolean
local function runs_once(fn)
  local name = functions.name_of(fn) or ""
  if name == "game.on_start" or name:find("%f[%w_]enter$") then return fn.runs ~= nil end
  return fn.runs == "once" and not name:find("%f[%w_]on_") -- an event will come again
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

---Whether a call that waits at `pc` will not come to an edit.
---@param m quiver.Match
---@param pc integer
---@param plan quiver.Plan
---@param is_held boolean whether what it has called never returns
---@param edit quiver.Edit
---@return boolean
local function is_behind(m, pc, plan, is_held, edit)
  local new, removed = edit.statement, edit.removed
  if removed then
    local waiting = calls.statement_at(m.old, pc)
    if not waiting or removed.last >= waiting.last and removed ~= waiting then return false end
    local loop = not is_held and loop_around(waiting.block)
    return not (loop and places.holds(loop, removed))
  end
  local loop = not is_held and loop_around(plan.place.block)
  local comes_round = loop and places.holds(loop, new) and (new ~= loop or new.kind ~= "for")
    or new.first > first_jumped_to(m.new, plan.place)
  return not (comes_round or places.is_ahead(plan.place, new) or is_taken(m, plan, edit))
end

---@param report quiver.Report
---@param fn quiver.Function
---@param line integer
---@param text string
local function say(report, fn, line, text)
  local lines = report.said[fn.outline.file] or {}
  report.said[fn.outline.file], lines[line] = lines, text
end

---Names the first line of each run of edits that wait.
---@param report quiver.Report
---@param m quiver.Match
---@param text string
---@param waits fun(edit: quiver.Edit): boolean
local function say_edits(report, m, text, waits)
  local named_to = -1 -- a token
  for _, edit in ipairs(statements.edits(m)) do
    local new = edit.statement
    if waits(edit) then
      local goes_on = not edit.removed and new.first <= named_to + 1
      if not goes_on then say(report, m.new, new.line, text) end
      named_to = math.max(named_to, new.last)
    end
  end
end

---@return quiver.Report
function notices.begin()
  return { said = {}, taken = {}, under_way = {}, stale = {} }
end

---@param report quiver.Report
---@param closure function
---@param old quiver.Function
function notices.note_removed(report, closure, old)
  local top = versions.newest(old.outline.functions[1])
  if not top then return end
  local line = math.min(old.line, top.outline.lines[top.last] or 1)
  report.stale[closure] = { top, line, REMOVED }
end

---@param report quiver.Report
---@param closure function
---@param new quiver.Function
---@param missing quiver.Local
function notices.note_out_of_reach(report, closure, new, missing)
  report.stale[closure] = { new, new.line, OUT_OF_REACH:format(missing.name) }
end

---@param report quiver.Report
---@param m quiver.Match
---@param pc integer
---@param is_held boolean
local function note_call(report, m, pc, is_held)
  local plan = calls.foresee(m, pc)
  say_edits(report, m, plan and PASSED or STUCK, function(edit)
    return not plan or is_behind(m, pc, plan, is_held, edit)
  end)
end

---What a call has passed matters if it never ends, or if nothing is likely to make it again.
---@param report quiver.Report
---@param stack quiver.Call[] innermost first
function notices.note_stack(report, stack)
  local is_endless_at, outermost_loop = {}, 0
  for at, call in ipairs(stack) do
    local waiting, loop = call.fn and calls.statement_at(call.fn, call.pc), nil
    if waiting then loop, is_endless_at[at] = loop_around(waiting.block) end
    if loop then outermost_loop = at end
  end
  local is_held = false
  for at, call in ipairs(stack) do
    local m, never_ends = call.match, is_held or is_endless_at[at] or false
    if m then report.under_way[m.new] = true end
    if m and (never_ends or outermost_loop <= at and runs_once(m.new)) then
      note_call(report, m, call.pc, is_held)
    end
    is_held = never_ends
  end
end

---@param report quiver.Report
function notices.tell(report)
  for _, old in ipairs(versions.replaced()) do
    local new = old.successor
    if new and not report.under_way[new] and runs_once(new) then
      say_edits(report, statements.match(old, new), PASSED, function(edit)
        return not is_settled(edit, report.taken)
      end)
    end
  end
  for _, notice in core.raw_next, report.stale do
    say(report, table.unpack(notice))
  end
  for file, lines in pairs(report.said) do
    for line, text in pairs(lines) do
      core.warn(text, ("%s:%d: "):format(file, line))
    end
  end
end

return notices
