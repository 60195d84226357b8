-- The versions of the game's scripts, and which function of one has become which of the next.

---@type quiver.Core
local core = ...

local functions, spans = core.part("reload/functions"), core.part("reload/spans")
local make_outline, statements = core.part("reload/outline"), core.part("reload/statements")

local next = core.raw_next

local versions = {}

---By version: those that a reload has needed, while they are in use or something of them runs.
---@type table<string, quiver.Outline?>
local outlines = {}

---By version and number, how each function has run.
---@type table<string, table<integer, "once"|"often"|nil>?>
local runs = {}

---The functions of the versions that this reload has replaced, and of those that it has brought.
---@type quiver.Function[], quiver.Function[]
local olds, news = {}, {}

---By file, the new names of its top level's locals.
---@type table<string, table<string, string?>?>
local renamings = {}

---@param list quiver.Function[]
---@param outline quiver.Outline
local function add_functions(list, outline)
  table.move(outline.functions, 2, #outline.functions, #list + 1, list)
end

---@param closure any
---@return quiver.Function? nil unless its version has an outline
function versions.function_of(closure)
  local version, number = core.origin_of(closure)
  return outlines[version or false] and outlines[version].functions[number]
end

---@param outline quiver.Outline
local function update_runs(outline)
  for number, how in next, runs[outline.version] or {} do
    local fn = outline.functions[number]
    fn.runs, fn.ran_as = fn.runs == "often" and "often" or how, nil
    if fn.successor and not fn.successor.is_replaced then fn.successor.runs = fn.runs end
  end
end

---@param version string
local function add_outline(version)
  if outlines[version] then return end
  outlines[version] = make_outline(version:match("([^\n]*)\n(.*)"))
  update_runs(outlines[version])
end

---As function_of, for any function of the game's.
---@param closure function
---@return quiver.Function?
function versions.study(closure)
  local version = core.origin_of(closure)
  if version then add_outline(version) end
  return versions.function_of(closure)
end

---The functions of the files now: those of the edited files, and of those that `wanted` lists.
---@param wanted table<string, boolean?> versions
---@return quiver.Function[]
function versions.in_use(wanted)
  for version in next, wanted do
    if runs[version] then add_outline(version) end
  end
  local found = {}
  for _, outline in pairs(outlines) do
    if not outline.functions[1].is_replaced then add_functions(found, outline) end
  end
  return found
end

---@return quiver.Function[] those that this reload replaces
function versions.replaced() return olds end

---Notes which functions have run, since a reload compiles every file anew.
function versions.note_runs()
  core.each_run(function(version, number, often)
    runs[version] = runs[version] or {}
    runs[version][number] = often and "often" or runs[version][number] or "once"
  end)
  for _, outline in next, outlines do update_runs(outline) end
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

---A mistake counts only if the file is still required, and then its loading reports it.
---@param file string
---@param text string
---@return quiver.Outline?
local function try_outline(file, text)
  local ok, result = pcall(make_outline, file, text)
  if not ok and result == "not enough memory" then error(result, 0) end
  return ok and result or nil
end

---Takes in a file's new text.
---@param file string
---@param old_text string? none for a file that is new to the game
---@param text string
---@return boolean differs in more than comments and spacing
function versions.edit(file, old_text, text)
  local new = try_outline(file, text)
  if not new then return true end
  local old = old_text and outlines[core.version_of(file, old_text)]
  old = old or old_text and try_outline(file, old_text)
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
  renamings[file] = statements.match(old.functions[1], new.functions[1]).renamed
  return true
end

---Call it once the files have run, since only then are the new ones known.
function versions.pair_moved() functions.pair_moved(olds, news, versions.in_use({})) end

---Stands for a function's code: the same for an old closure as for those of its new version.
---@param closure function
---@return string?
function versions.identity(closure)
  local version, number = core.origin_of(closure)
  local fn = versions.function_of(closure)
  fn = fn and (fn.successor or fn)
  if not fn then return version and ("%s %d"):format(version:match("[^\n]*"), number) end
  return ("%s %d%s"):format(fn.outline.file, fn.number, fn.is_replaced and " removed" or "")
end

---The name that a file-level local has now.
---@param file string
---@param name string
---@return string
function versions.renamed(file, name)
  local renamed = renamings[file]
  return renamed and renamed[name] or name
end

---@param fn quiver.Function
---@return quiver.Function?
function versions.newest(fn)
  local last = fn.successor
  while last and last.successor do last = last.successor end
  fn.successor = last
  return last and not last.is_replaced and last or nil
end

---Forgets the versions of which nothing is left.
---@param in_use table<string, boolean?> those of the files now
---@param outdated function[]
function versions.forget(in_use, outdated)
  for version in next, runs do
    if not in_use[version] then runs[version] = nil end
  end
  for _, closure in ipairs(outdated) do
    in_use[core.origin_of(closure)] = true
  end
  for _, outline in next, outlines do
    for _, fn in ipairs(outline.functions) do versions.newest(fn) end
  end
  -- Something may still hold one of these, and must not hold every later version through it.
  for version, outline in next, outlines do
    for _, fn in ipairs(not in_use[version] and outline.functions or {}) do
      outlines[version], fn.successor, fn.match = nil, nil, nil
    end
  end
  olds, news, renamings = {}, {}, {}
end

return versions
