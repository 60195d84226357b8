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
---@field pc integer
---@field fn quiver.Function? none in the engine's own code
---@field match quiver.Match? with the version that it is to move to

---@param closure function
---@param given function? what the merge of the top levels has put in its place
---@param report quiver.Report
---@return function?
local function successor_of(closure, given, report)
  local old = versions.function_of(closure)
  -- If it has one already, only a call holds it, and that one is itself brought up to date.
  if not old or type(successors[closure]) == "function" then return nil end
  local new, was_told = versions.newest(old), successors[closure]
  successors[closure] = true
  if not new then
    if not was_told then notices.note_removed(report, closure, old) end
    return nil
  end
  if given and versions.function_of(given) == new then return given end
  local successor, missing = closures.forward(closure, old, new, report.taken)
  if successor then core.take_serial(successor, closure) end
  if missing then notices.note_out_of_reach(report, closure, new, missing) end
  return successor
end

---@param outdated function[]
---@param replaced table<function, function?> by the merge of the top levels
---@param report quiver.Report
local function forward_closures(outdated, replaced, report)
  local replacements = {}
  for _, closure in ipairs(outdated) do
    replacements[closure] = successor_of(closure, replaced[closure], report)
  end
  if not next(replacements) then return end
  -- Keys must stay as they are here, while values are brought up to date.
  local pending = successors
  successors = setmetatable({}, { __mode = "k" })
  core.replace_everywhere(replacements)
  for closure, successor in next, pending do
    successors[closure] = replacements[successor] or successor
  end
  for closure, successor in next, replacements do
    successors[closure] = successor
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

---A local function that cannot be given its new code is made again as the call around it moves.
---@param call quiver.Call
---@param report quiver.Report
local function excuse_local_functions(call, report)
  local m, level = call.match, 0
  local plan = m and calls.foresee(m, call.pc)
  if not m or not plan then return end
  while debug.getinfo(call.thread, level, "f").func ~= call.closure do level = level + 1 end
  for register, declared in ipairs(plan.locals) do
    if plan.origins[register] == "kept" and places.function_of(declared) then
      local _, value = debug.getlocal(call.thread, level, m.old_of[declared].register)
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

---Ends a reload, once every top level has run and been merged.
---@param in_use table<string, boolean?> the versions of the files now
---@param replaced table<function, function?>
return function(in_use, replaced)
  local outdated, waiting = core.find_outdated(in_use)
  local report, stack = notices.begin(), {}
  forward_closures(outdated, replaced, report)
  for at = 1, #waiting, 3 do
    local thread, closure, pc = table.unpack(waiting, at, at + 2)
    local call = { thread = thread, closure = closure, pc = pc, fn = versions.study(closure) }
    call.match, stack[#stack + 1] = (match_for(closure)), call
    if next(report.stale) then excuse_local_functions(call, report) end
    if waiting[at + 3] ~= thread then
      notices.note_stack(report, stack)
      stack = {}
    end
  end
  notices.tell(report)
  versions.forget(in_use, outdated)
end
