-- Finds the edits that cannot take effect yet, and warns of each with its line.

---@type quiver.Core
local core = ...

local calls, functions = core.part("reload/calls"), core.part("reload/functions")
local places, statements = core.part("reload/places"), core.part("reload/statements")
local values, versions = core.part("reload/values"), core.part("reload/versions")
local reads_change = core.part("reload/readers")

local notices = {}

local PASSED = "this has already run, so the edit waits until it runs again, or for a restart"
local STUCK = "a call under way cannot take this edit, and keeps its old code until it ends, or"
  .. " until a restart; if you added a local above its loop, move that into the loop"
local REMOVED = "a function that was removed from here is still in use, and keeps its old code for"
  .. " as long as it is, or until a restart"
local OUT_OF_REACH = "a function made before this edit cannot reach '%s', and keeps its old code"
  .. " until it is made again, or until a restart"

---What one reload has to tell, and what it has seen to.
---@class quiver.Report
---@field changes quiver.Changes
---@field has_new_values boolean
---@field said table<string, table<integer, string>?> by file and line
---@field taken table<quiver.Local, boolean?> whose initial values have reached closures
---@field under_way table<quiver.Function, boolean?> the new versions that calls are moving to
---@field stale table<function, table?> closures left with old code: what to pass to `say`

---The outermost loop around a statement that will come round, and whether none beyond it will.
---@param block quiver.Block
---@param within? quiver.Statement only loops inside this one count
---@return quiver.Statement? loop
---@return boolean is_endless
local function loop_around(block, within)
  local loop
  for owner in places.owners(block) do
    if owner == within then break end
    loop = statements.LOOPS[owner.kind] and owner or loop
    if loop == owner and places.is_endless(owner) then return loop, true end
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
---@param m quiver.Match
---@param edit quiver.Edit
---@param taken table<quiver.Local, boolean?>
---@return boolean
local function is_settled(m, edit, taken)
  if edit.removed or edit.statement.kind ~= "local" then return false end
  for _, declared in ipairs(edit.statement.locals) do
    local old = m.old_of[declared]
    local is_unedited = old and declared.value and not values.has_edited_start(old, declared)
    local is_idle = is_unedited and not edit.is_read or not declared.register
    if not (taken[declared] or is_idle or places.function_of(declared)) then return false end
  end
  return true
end

---@param m quiver.Match
---@param plan quiver.MovePlan
---@param edit quiver.Edit
---@return boolean
local function is_taken(m, plan, edit)
  local new, old = edit.statement, m.old_of[edit.statement]
  if new.kind == "for" and old and old.kind == "for" and new.values[1] then
    if values.is_edited(old.values[1], new.values[1], false) then return false end
  end
  if new.kind == "local" and not (plan.taken[new] or edit.is_read) then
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
---@param plan quiver.MovePlan
---@param never_resumes boolean whether what it has called never returns
---@param edit quiver.Edit
---@return boolean
local function is_behind(m, pc, plan, never_resumes, edit)
  local new, removed = edit.statement, edit.removed
  if removed then
    local waiting = calls.statement_at(m.old, pc)
    if not waiting or removed.last >= waiting.last and removed ~= waiting then return false end
    local loop = not never_resumes and loop_around(waiting.block)
    return not (loop and places.holds(loop, removed))
  end
  local loop = not never_resumes and loop_around(plan.place.block)
  if loop and loop == edit.item_of then -- its next pass has another item
    loop = loop_around(plan.place.block, loop)
  end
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
---@param call quiver.Call?
---@param waits fun(edit: quiver.Edit): boolean
local function say_edits(report, m, text, call, waits)
  for _, new in ipairs(report.has_new_values and text == PASSED and m.new.statements or {}) do
    local is_read, item_of = reads_change(new, report.changes, call)
    if is_read and waits { statement = new, is_read = true, item_of = item_of } then
      say(report, m.new, new.line, text)
    end
  end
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

---@param changes quiver.Changes
---@return quiver.Report
function notices.begin(changes)
  return {
    changes = changes, said = {}, taken = {}, under_way = {}, stale = {},
    has_new_values = (core.raw_next(changes.keys) or core.raw_next(changes.variables)) ~= nil,
  }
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

---Gives notice of the edits that a task's waiting calls have already passed. That is worth saying
---only if the call may last long, or is unlikely to be made again. It may last if it waits in a
---loop. If a function that it called waits in one, an edit to that very statement waits as well.
---@param report quiver.Report
---@param stack quiver.Call[] innermost first
function notices.note_stack(report, stack)
  local waiting, loops, is_endless, outermost_loop = {}, {}, {}, 0
  for at, call in ipairs(stack) do
    waiting[at] = call.fn and calls.statement_at(call.fn, call.pc)
    if waiting[at] then loops[at], is_endless[at] = loop_around(waiting[at].block) end
    if loops[at] then outermost_loop = at end
  end
  local never_resumes, callee_loops = false, false
  for at, call in ipairs(stack) do
    local m = call.match
    if m then
      local plan, under_way = calls.foresee(m, call.pc), waiting[at]
      plan = plan and not plan.is_late and plan
      local matters = never_resumes or loops[at] or outermost_loop < at and runs_once(m.new)
      report.under_way[m.new] = true
      say_edits(report, m, plan and PASSED or STUCK, call, function(edit)
        if not plan then return true end
        local old = edit.removed or m.old_of[edit.statement]
        if callee_loops and old and old == under_way then return true end
        return matters and is_behind(m, call.pc, plan, never_resumes, edit) or false
      end)
    end
    never_resumes = never_resumes or is_endless[at] or false
    callee_loops = callee_loops or loops[at] ~= nil
  end
end

---@param report quiver.Report
---@param in_use quiver.Function[]
function notices.note_finished(report, in_use)
  local old_of = {}
  for _, old in ipairs(versions.replaced()) do
    old_of[old.successor or old] = old
  end
  for _, new in ipairs(in_use) do
    local old = old_of[new] or report.has_new_values and new
    if old and not report.under_way[new] and runs_once(new) then
      local m, text = statements.match(old, new), statements.text(new)
      local is_undone = old.ran_as == text and statements.text(old) ~= text
      new.ran_as = old.ran_as or statements.text(old)
      say_edits(report, m, PASSED, nil, function(edit)
        return (edit.is_read or not is_undone) and not is_settled(m, edit, report.taken)
      end)
    end
  end
end

---@param report quiver.Report
function notices.tell(report)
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
