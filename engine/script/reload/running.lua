-- Brings edits to the code that is in use: closures made in play, and calls under way.

---@type quiver.Core
local core = ...

local calls, closures = core.part("reload/calls"), core.part("reload/closures")
local notices, places = core.part("reload/notices"), core.part("reload/places")
local statements, versions = core.part("reload/statements"), core.part("reload/versions")

local debug, next = core.debug, core.raw_next

---What an outdated closure has become, or true if it could not be given its new code.
---@type table<function, function|boolean?>
local successors = setmetatable({}, { __mode = "k" })

---A suspended call.
---@class quiver.Call
---@field thread thread
---@field closure function
---@field level integer for debug.getlocal
---@field pc integer
---@field fn quiver.Function? none in the engine's own code
---@field match quiver.Match? with the version that it is to move to, which may be its own

---@param closure function
---@param given function? what the merge of the top levels has put in its place
---@param forward quiver.Forwarder
---@param report quiver.Report
---@return function?
local function successor_of(closure, given, forward, report)
  local old = versions.function_of(closure)
  -- If it has one already, only a call holds it, and that one is itself brought up to date.
  if not old or type(successors[closure]) == "function" then return nil end
  local new = versions.newest(old)
  successors[closure] = true
  if not new then
    notices.note_removed(report, closure, old)
    return nil
  end
  if given and versions.function_of(given) == new then return given end
  local successor, missing = forward(closure, old, new)
  if successor then core.take_serial(successor, closure) end
  if missing then notices.note_out_of_reach(report, closure, new, missing) end
  return successor
end

---@param outdated function[]
---@param replaced table<function, function?> by the merge of the top levels
---@param report quiver.Report
---@param waiting table
local function forward_closures(outdated, replaced, report, waiting)
  local replacements, forward = {}, closures.forwarder(report.taken)
  for _, closure in ipairs(outdated) do
    replacements[closure] = successor_of(closure, replaced[closure], forward, report)
  end
  core.replace_everywhere(replacements, successors, outdated, waiting, replaced)
  for closure, successor in next, successors do
    successors[closure] = replacements[closure] or replacements[successor] or successor
  end
end

---@param closure function
---@return quiver.Match?
---@return function successor
local function match_for(closure)
  local successor = successors[closure]
  local old, new = versions.function_of(closure), versions.function_of(successor)
  return old and new and statements.match(old, new), successor --[[@as function]]
end

---A local function that cannot be given its new code is made again as the call around it moves, so
---it needs no notice.
---@param call quiver.Call
---@param report quiver.Report
local function drop_notices_of_remade(call, report)
  local m = call.match
  local plan = m and calls.foresee(m, call.pc)
  if not m or not plan then return end
  for register, declared in ipairs(plan.locals) do
    if plan.origins[register] == "kept" and places.function_of(declared) then
      local _, value = debug.getlocal(call.thread, call.level, m.old_of[declared].register)
      report.stale[value or false] = nil
    end
  end
end

---@param closure function
---@param from integer
---@param to integer
---@return any ... as lua/trace.c takes them
function core.move_call(closure, from, to)
  local m, successor = match_for(closure)
  local plan = m and calls.step(m, from, to)
  if type(plan) ~= "table" then return plan end
  local held = {}
  for register = 1, math.huge do
    local name, value = debug.getlocal(2, register)
    if not name then break end
    held[register] = value
  end
  return calls.carry_out(m, plan, successor, held, function(value)
    return successors[value or false] == true
  end)
end

---@param waiting any[] a thread, a closure and a pc for each call
---@param first integer
---@param last integer
---@param report quiver.Report
local function look_at_stack(waiting, first, last, report)
  local stack, level = {}, -1
  for at = first, last, 3 do
    local thread, closure, pc = table.unpack(waiting, at, at + 2)
    repeat level = level + 1 until debug.getinfo(thread, level, "f").func == closure
    local fn = versions.function_of(closure)
    local call = { thread = thread, closure = closure, level = level, pc = pc, fn = fn }
    call.match = match_for(closure) or fn and not fn.is_replaced and statements.match(fn, fn) or nil
    stack[#stack + 1] = call
    if next(report.stale) then drop_notices_of_remade(call, report) end
  end
  notices.note_stack(report, stack)
end

---@param tree table
---@param key any
---@return table
local function branch_of(tree, key)
  tree[key] = tree[key] or {}
  return tree[key]
end

---Ends a reload, once every top level has run and been merged.
---@param in_use table<string, boolean?> the versions of the files now
---@param changes quiver.Changes
---@param is_quiet boolean?
return function(in_use, changes, is_quiet)
  local report, seen, first = notices.begin(changes), {}, 1
  local outdated, waiting = core.find_outdated(in_use, report.has_new_values)
  forward_closures(outdated, changes.replaced, report, waiting)
  -- Thousands of tasks may wait at one place, so each stack is first looked up in a tree.
  local branch = seen
  for at = 1, #waiting, 3 do
    branch = branch_of(branch_of(branch, versions.study(waiting[at + 1]) or false), waiting[at + 2])
    if waiting[at + 3] ~= waiting[at] then
      if not branch.is_seen or next(report.stale) then look_at_stack(waiting, first, at, report) end
      branch.is_seen, branch, first = true, seen, at + 3
    end
  end
  notices.note_finished(report, versions.in_use(report.has_new_values and in_use or {}))
  if not is_quiet then notices.tell(report) end
  versions.forget(in_use, outdated)
end
