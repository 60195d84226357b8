-- Brings edits to the code that is in use: closures made in play, and calls under way.

---@type quiver.Core
local core = ...

local calls, closures = core.part("reload/calls"), core.part("reload/closures")
local functions, spans = core.part("reload/functions"), core.part("reload/spans")
local notices, statements = core.part("reload/notices"), core.part("reload/statements")
local make_outline, places = core.part("reload/outline"), core.part("reload/places")

local debug, next = core.debug, core.raw_next

local code = {}

---The texts that have been edited, and the older ones of which something still runs.
---@type table<string, quiver.Outline?>
local outlines = {}

---For each version with no outline yet, by number, how its functions have run.
---@type table<string, table<integer, "once"|"often"|nil>?>
local runs = {}

---What an outdated closure has become, or true if it could not be given its new code.
---@type table<function, function|boolean?>
local successors = setmetatable({}, { __mode = "k" })

---The functions of the texts that this reload has replaced, and of those that it has brought.
---@type quiver.Function[], quiver.Function[]
local olds, news = {}, {}

---@param closure any
---@return quiver.Function?
local function function_of(closure)
  local text, number = core.origin_of(closure)
  return outlines[text or false] and outlines[text].functions[number]
end

---@param list quiver.Function[]
---@param outline quiver.Outline
local function add_functions(list, outline)
  table.move(outline.functions, 2, #outline.functions, #list + 1, list)
end

---Notes which functions have run, since a reload compiles every file anew.
function code.begin()
  core.each_run(function(version, number, often)
    runs[version] = runs[version] or {}
    runs[version][number] = often and "often" or runs[version][number] or "once"
  end)
  for _, old in ipairs(olds) do
    local lately = (runs[old.outline.version] or {})[old.number]
    old.runs = old.runs == "often" and "often" or lately or old.runs
    if old.successor then old.successor.runs = old.runs end
  end
end

---@param old quiver.Outline
---@param new quiver.Outline that differs only in comments and spacing
local function renumber_lines(old, new)
  core.renumber_lines(new.chunk, old.version)
  for number, fn in ipairs(old.functions) do
    fn.line = new.functions[number].line
    for at, statement in ipairs(fn.statements) do
      statement.line = new.functions[number].statements[at].line
    end
  end
  outlines[old.version], outlines[new.version] = nil, old
  runs[old.version], runs[new.version] = nil, runs[old.version]
  old.version, old.lines, old.chunk = new.version, new.lines, new.chunk
end

---Takes in a file's new text.
---@param file string
---@param old_text string? none for a file that is new to the game
---@param text string
---@return boolean differs in more than comments and spacing
function code.edit(file, old_text, text)
  -- A mistake counts only if the file is still required, and then its loading reports it.
  if not pcall(core.compile, text, file) then return true end
  local new, old = make_outline(file, text), nil
  if old_text and pcall(core.compile, old_text, file) then
    old = outlines[core.version_of(file, old_text)] or make_outline(file, old_text)
  end
  if old and spans.text(old.functions[1]) == spans.text(new.functions[1]) then
    renumber_lines(old, new)
    return false
  end
  outlines[new.version] = new
  add_functions(news, new)
  if not old then return true end
  outlines[old.version] = old
  for _, fn in ipairs(old.functions) do
    fn.is_replaced, fn.predecessor = true, nil
  end
  add_functions(olds, old)
  functions.pair(old.functions[1], new.functions[1])
  return true
end

---Call it once the files have run, since only then are the new ones known.
function code.pair_moved() functions.pair_moved(olds, news) end

---Stands for a function's code: the same for an old closure as for those of its new version.
---@param closure function
---@return string?
function code.identity(closure)
  local version, number = core.origin_of(closure)
  local fn = function_of(closure)
  fn = fn and (fn.successor or fn)
  if not fn then return version and ("%s %d"):format(version:match("[^\n]*"), number) end
  return ("%s %d%s"):format(fn.outline.file, fn.number, fn.is_replaced and " removed" or "")
end

---The name that a file-level local has now.
---@param file string
---@param name string
---@return string
function code.renamed(file, name)
  for _, fn in ipairs(olds) do
    local top = fn.outline.file == file and fn.outline.functions[1]
    for _, statement in ipairs(top and top.body or {}) do
      for _, declared in ipairs(statement.locals) do
        local new = declared.name == name and statements.match(top, top.successor).new_of[declared]
        if new then return new.name end
      end
    end
    if top then break end
  end
  return name
end

---@param fn quiver.Function
---@return quiver.Function?
local function newest(fn)
  local last = fn.successor
  while last and last.successor do last = last.successor end
  fn.successor = last
  return last and not last.is_replaced and last or nil
end

---What one reload has to tell, and what it has seen to.
---@class quiver.Report
---@field said table<string, string> by "file:line: "
---@field taken table<quiver.Local, boolean?>
---@field under_way table<quiver.Function, boolean?> new versions that calls are moving to
---@field stale table<function, string[]?> closures left with old code: a place and a notice

---@param fn quiver.Function
---@param line integer?
---@return string
local function place_in(fn, line) return ("%s:%d: "):format(fn.outline.file, line or fn.line) end

---@param outdated function[]
---@param replaced table<function, function?> by the merge of the top levels
---@param report quiver.Report
local function forward_closures(outdated, replaced, report)
  local replacements = {}
  for _, closure in ipairs(outdated) do
    local old = function_of(closure)
    local new, given = old and newest(old), replaced[closure]
    if not old or type(successors[closure]) == "function" then
      new = nil -- only a call holds it, and its successor is itself among the outdated
    elseif not new then
      local parent = old.parent
      while parent.parent and not newest(parent) do parent = parent.parent end
      if not successors[closure] and newest(parent) then
        report.stale[closure] = { place_in(newest(parent), old.line), notices.REMOVED }
      end
      successors[closure] = true
    elseif given and function_of(given) == new then
      replacements[closure] = given
    else
      local successor, missing = closures.forward(closure, old, new, report.taken)
      replacements[closure], successors[closure] = successor, true
      report.stale[closure] = missing and { place_in(new), notices.OUT_OF_REACH:format(missing.name) }
      if successor then core.take_serial(successor, closure) end
    end
  end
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
  local old, new = function_of(closure), function_of(successor)
  return old and new and statements.match(old, new), successor --[[@as function]]
end

---A local function that cannot be given its new code is made again as the call around it moves.
---@param m quiver.Match
---@param plan quiver.Plan
---@param call { thread: thread, closure: function }
---@param report quiver.Report
local function excuse_local_functions(m, plan, call, report)
  local level = 0
  while debug.getinfo(call.thread, level, "f").func ~= call.closure do level = level + 1 end
  for register, declared in ipairs(plan.locals) do
    if plan.origins[register] == "kept" and places.function_of(declared) then
      local _, value = debug.getlocal(call.thread, level, m.old_of[declared].register)
      report.stale[value or false] = nil
    end
  end
end

---@param stack { thread: thread, closure: function, pc: integer }[] innermost first
---@param report quiver.Report
local function foresee_calls(stack, report)
  local loops, is_held = {}, false
  for at, call in ipairs(stack) do
    local fn = function_of(call.closure)
    local waiting = fn and calls.statement_at(fn, call.pc)
    loops[at] = waiting and table.pack(notices.loop_around(waiting.block)) or {}
  end
  for at, call in ipairs(stack) do
    local m = match_for(call.closure)
    local is_repeated = false
    for outer = at + 1, #stack do
      is_repeated = is_repeated or loops[outer][1] ~= nil or not function_of(stack[outer].closure)
    end
    local plan = m and calls.foresee(m, call.pc)
    local never_ends = is_held or loops[at][2]
    if m and (never_ends or not is_repeated and notices.runs_once(m.new)) then
      local edit = not plan and statements.edits(m)[1]
      local line = edit and edit.statement.line or plan and notices.first_behind(m, call.pc, plan, is_held)
      if line then report.said[place_in(m.new, line)] = plan and notices.PASSED or notices.STUCK end
    end
    if m then report.under_way[m.new] = true end
    if plan and next(report.stale) then excuse_local_functions(m, plan, call, report) end
    is_held = never_ends or false
  end
end

---@param report quiver.Report
local function tell(report)
  for _, old in ipairs(olds) do
    local new = old.successor
    local has_ended = new and not report.under_way[new] and notices.runs_once(new)
    local line = has_ended and notices.first_in_finished(statements.match(old, new), report.taken)
    if line then report.said[place_in(new, line)] = notices.PASSED end
  end
  for _, notice in next, report.stale do
    report.said[notice[1]] = notice[2]
  end
  for place, text in pairs(report.said) do
    core.warn(text, place)
  end
end

---Forgets the texts of which nothing is left.
---@param texts table<string, boolean?> those in use
---@param outdated function[]
local function forget(texts, outdated)
  for text in next, runs do
    if not texts[text] then runs[text] = nil end
  end
  for _, closure in ipairs(outdated) do
    texts[core.origin_of(closure)] = true
  end
  for _, outline in next, outlines do
    for _, fn in ipairs(outline.functions) do newest(fn) end
  end
  -- Something may still hold one of these, and must not hold every later version through it.
  for text, outline in next, outlines do
    for _, fn in ipairs(not texts[text] and outline.functions or {}) do
      outlines[text], fn.successor, fn.match = nil, nil, nil
    end
  end
  olds, news = {}, {}
end

---@param texts table<string, boolean?> of the files now
---@param replaced table<function, function?>
function code.finish(texts, replaced)
  local outdated, waiting = core.find_outdated(texts)
  local report = { said = {}, taken = {}, under_way = {}, stale = {} }
  if outdated[1] then forward_closures(outdated, replaced, report) end
  local stack = {}
  for at = 1, #waiting, 3 do
    stack[#stack + 1] = { thread = waiting[at], closure = waiting[at + 1], pc = waiting[at + 2] }
    if waiting[at + 3] ~= waiting[at] then
      foresee_calls(stack, report)
      stack = {}
    end
  end
  tell(report)
  forget(texts, outdated)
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

return code
