-- Hot reload. The files run again as they first did, and what comes out differently is merged in.
--
-- A load makes values of its own, and writes into shared tables such as _G and `game`. To run it
-- again, those tables are turned back to how it found them. Afterwards they get their running
-- contents back, and the record of what this run wrote is merged against that of the last run, so
-- only what an edit changed reaches the game.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next
local loaded = _G.package.loaded

---The key under which a table's slots hold its metatable.
local META = {}
core.META = META

---@param from table
---@return table
function core.slots_of(from)
  local slots = { [META] = debug.getmetatable(from) }
  for key, value in next, from do
    slots[key] = value
  end
  return slots
end

---@param into table
---@param key any
---@param value any
function core.set_slot(into, key, value)
  if key == META then
    debug.setmetatable(into, value)
  else
    rawset(into, key, value)
  end
end

---One run of top levels: the main file, or a module first required during play, with all that it
---required in turn.
---@class quiver.Load
---@field name string
---@field run fun()
---@field moment string the clock and the random stream that it began with
---@field answers table<string, table?> what saves and the date gave it
---@field before table<table, table> the slots of the shared tables before it
---@field written table<table, table> what it wrote into them
---@field settings_before table
---@field settings table
---@field graph quiver.Graph

---@type quiver.Load[]
local loads = {}

---@type quiver.Load?
local current
---What the current load has handed to the engine, by a label that outlasts edits.
---@type table<string, any>
local declared = {}

---How often that load has used each label.
---@type table<string, integer?>
local label_uses = {}

---Tables that files write into but do not make.
local engine_tables =
  { _G, loaded, _G.package.preload, _G.package.searchers, core.actions, getmetatable("") }
for _, value in pairs(_G) do
  if type(value) == "table" and value ~= _G then engine_tables[#engine_tables + 1] = value end
end

---@param label string
---@param value any
function core.note_declared(label, value)
  if not current then return end
  local uses = (label_uses[label] or 0) + 1
  label_uses[label], declared[label .. " #" .. uses] = uses, value
end

---For each file, a function whose upvalues are its top level's locals.
---@type table<string, function?>
local holders = {}

---@param file string
---@param holder function?
function core.note_locals(file, holder)
  if not holder then return end
  holders[file] = holder
  core.note_declared("locals of " .. file, holder)
end

---@param file string
---@return function?
function core.locals_of(file) return holders[file] end

---The locals of the files' top levels, whose values debug.getupvalue(fn, index) reaches. The main
---file's come first.
---@return { file: string, name: string, fn: function, index: integer }[]
function core.file_locals()
  local files, found = {}, {}
  for file in pairs(holders) do
    table.insert(files, loads[1] and file == loads[1].name and 1 or #files + 1, file)
  end
  for _, file in ipairs(files) do
    local fn = holders[file] --[[@as function]]
    for index = 1, debug.getinfo(fn, "u").nups do
      local name = debug.getupvalue(fn, index)
      found[#found + 1] = { file = file, name = name, fn = fn, index = index }
    end
  end
  return found
end

---Has a function give a top level the same answer in each reload, or that would look like an edit.
---@param holder table
---@param key string
local function repeat_answers(holder, key)
  local ask = holder[key]
  holder[key] = function(name)
    if not current then return ask(name) end
    local question = type(name) == "string" and key .. " " .. name or key
    local answer = current.answers[question] or { ask(name) }
    current.answers[question] = answer
    if answer[2] then return nil, answer[2] end
    return core.deep_copy(answer[1])
  end
end

repeat_answers(save, "read")
repeat_answers(save, "list")
repeat_answers(input, "label")
repeat_answers(core, "date")

---The engine's own values that a top level may set. The camera starts at the screen's centre.
---@type { get: (fun(): any), set: fun(value: any), origin: (fun(): number)? }[]
local SETTINGS = {
  { get = function() return game.paused end, set = game.pause },
  { get = core.speed, set = core.speed },
  { get = input.typing, set = input.typing },
  { get = function() return core.window().cursor end,
    set = function(shown) core.window { cursor = shown } end },
}
for _, key in ipairs { "x", "y", "zoom" } do
  local size = ({ x = "width", y = "height" })[key]
  SETTINGS[#SETTINGS + 1] = {
    get = function() return camera[key] end,
    set = function(value) camera[key] = value end,
    origin = size and function() return game[size] / 2 end,
  }
end
local volume = audio.volume
for _, kind in ipairs { false, "sounds", "music" } do
  SETTINGS[#SETTINGS + 1] = {
    get = function() return volume(nil, kind or nil) end,
    set = function(value) volume(value, kind or nil) end,
  }
end

---@return table values each counted from its origin
local function get_settings()
  local values = {}
  for at, setting in ipairs(SETTINGS) do
    values[at] = setting.get()
    if setting.origin then values[at] = values[at] - setting.origin() end
  end
  return values
end

---@return table<table, table>
local function copy_shared_tables()
  local copies = {}
  for _, shared in ipairs(engine_tables) do
    copies[shared] = core.slots_of(shared)
  end
  for _, module in next, loaded do
    if type(module) == "table" then copies[module] = core.slots_of(module) end
  end
  return copies
end

---@param shared table
---@param slots table
local function restore(shared, slots)
  for key in next, core.slots_of(shared) do
    if slots[key] == nil then core.set_slot(shared, key, nil) end
  end
  for key, value in next, slots do
    core.set_slot(shared, key, value)
  end
end

---@param root table
---@param mark integer
---@return quiver.Graph
local function capture(root, mark) return core.part("reload/graph")(root, mark) end

---Runs a load, and records what it leaves behind.
---@param load quiver.Load
local function evaluate(load)
  load.before, load.settings_before = copy_shared_tables(), get_settings()
  local mark = core.serial_mark()
  current, declared, label_uses = load, {}, {}
  local _ <close> = setmetatable({}, { __close = function() current = nil end })
  load.run()
  local root = { declared = declared }
  load.written, load.settings = {}, get_settings()
  for shared, before in next, load.before do
    local written = {}
    for key, value in next, core.slots_of(shared) do
      if not rawequal(value, before[key]) then written[key] = value end
    end
    if next(written) ~= nil or shared == _G or shared == game then
      load.written[shared], root[shared] = written, written
    end
  end
  load.graph = core.can_reload() and core.unnumbered(capture, root, mark)
end

---Runs top levels, as part of the load under way if there is one.
---@param name string
---@param run fun()
function core.load(name, run)
  if current then return run() end
  local load = { name = name, run = run, moment = core.get_moment(), answers = {} }
  core.declare(evaluate, load)
  local at = math.min(#loads + 1, 2)
  while loads[at] and loads[at].name ~= name do
    at = at + 1
  end
  loads[at] = load
end

---Makes the shared tables look as they did to this load. Later loads keep their modules.
---@param load quiver.Load
local function turn_back(load)
  local modules = core.slots_of(loaded)
  for shared, before in next, load.before do
    if load == loads[1] then restore(shared, before) end
    for key in next, load.written[shared] or {} do
      core.set_slot(shared, key, before[key])
    end
  end
  for at = 2, load == loads[1] and #loads or 1 do
    for name in next, loads[at].written[loaded] or {} do
      loaded[name] = modules[name]
    end
  end
  for at, setting in ipairs(SETTINGS) do
    local value = load.settings_before[at]
    setting.set(setting.origin and value + setting.origin() or value)
  end
  core.set_moment(load.moment)
end

---@param load quiver.Load
---@param changes quiver.Changes
local function reload(load, changes)
  local old_graph, old_written, old_settings = load.graph, load.written, load.settings
  local running, moment, running_settings = copy_shared_tables(), core.get_moment(), {}
  for at, setting in ipairs(SETTINGS) do
    running_settings[at] = setting.get()
  end
  turn_back(load)
  evaluate(load)

  core.set_moment(moment)
  for at, setting in ipairs(SETTINGS) do
    if load.settings[at] == old_settings[at] then setting.set(running_settings[at]) end
  end
  local stand_ins = {}
  for shared, slots in next, running do
    restore(shared, slots)
    local written, old = load.written[shared], old_written[shared]
    if written and old then
      stand_ins[written] = shared
    else -- only one run wrote here, so there is nothing to merge: add its writes, or undo them
      for key in next, written or old or {} do
        core.set_slot(shared, key, written and written[key])
      end
    end
  end
  core.part("reload/versions").pair_moved()
  core.part("reload/merge")(core.part("reload/pairing")(old_graph, load.graph), stand_ins, changes)
end

---@param newest string? the sources to use, from an earlier call; by default, the files
---@param is_quiet boolean? whether to leave out the notices
---@return string sources
---@return string changed the files that differed, each ended by a NUL
function core.reload(newest, is_quiet)
  local changed, differs = core.refresh_sources(newest)
  if not differs then return core.pack_sources(), changed end
  local changes = { replaced = setmetatable({}, { __mode = "k" }), keys = {}, variables = {} }
  core.part("reload/versions").note_runs()
  core.send("before_reload")
  for _, load in ipairs(loads) do
    reload(load, changes)
  end
  core.part("reload/running")(core.versions(), changes, is_quiet)
  core.send("after_reload")
  core.send("reloaded")
  return core.pack_sources(), changed
end
