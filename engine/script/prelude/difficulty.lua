-- The `difficulty` module: a clock of its own, levels along it, and waves.

---@type quiver.Core
local core = ...

local TICK_RATE, MAX_COUNT = 60, 4194304

---@class quiver.Stage
---@field row table what the game sees
---@field begins number in ticks of the clock
---@field period number ticks between waves
---@field least integer
---@field most integer

---@type quiver.Stage[]
local stages = {}
local clock, running = 0, true
local current, announced = 1, 0
local last_wave = 0.0 -- keeps its fraction, so that waves do not drift

---@param count any
---@param what string
---@return integer least
---@return integer most
local function check_count(count, what)
  local least, most = count, count
  if type(count) == "table" and #count == 2 then
    least, most = count[1], count[2]
  elseif type(count) ~= "number" then
    core.fail_expected(count, what, "a number or { min, max }")
  end
  least = core.check_whole(least, what, 0, MAX_COUNT)
  most = core.check_whole(most, what, 0, MAX_COUNT)
  if least > most then core.fail(what .. ": min is above max") end
  return least, most
end

---@param given any
---@param number integer
---@param before table?
---@return quiver.Stage
local function check_row(given, number, before)
  local what = ("difficulty.define: row %d"):format(number)
  if type(given) ~= "table" then core.fail_expected(given, what, "a table") end
  local at = core.check_size(given.at, what .. ": at")
  if not before and at ~= 0 then core.fail_expected(given.at, what .. ": at", "0") end
  if before and at <= before.at then
    core.fail_expected(given.at, what .. ": at", ("above the row before's %s"):format(before.at))
  end
  local row = {}
  for _, source in ipairs { before or {}, given, { number = number } } do
    for key, value in core.raw_next, source do
      row[key] = value
    end
  end
  local least, most = check_count(row.count, what .. ": count")
  local interval = core.check_size(row.interval, what .. ": interval")
  if interval == 0 then core.fail_expected(row.interval, what .. ": interval", "above 0") end
  local begins, period = core.tick_reaching(at * TICK_RATE), math.max(interval * TICK_RATE, 1)
  return { row = row, begins = begins, period = period, least = least, most = most }
end

---@return boolean
local function next_has_begun()
  return stages[current + 1] and stages[current + 1].begins <= clock
end

local function find_current()
  current = 1
  while next_has_begun() do
    current = current + 1
  end
end

local difficulty = {}
_G.difficulty = difficulty

---@param rows table[]
function difficulty.define(rows)
  core.check_not_drawing("difficulty.define")
  if type(rows) == "table" and #rows == 0 and next(rows) then
    core.fail("difficulty.define: rows go in a list, as in { { at = 0, ... }, { at = 30, ... } }")
  end
  local checked = {}
  for number = 1, type(rows) == "table" and #rows or 0 do
    checked[number] = check_row(rows[number], number, number > 1 and checked[number - 1].row or nil)
  end
  if #checked == 0 then
    core.fail_expected(rows, "difficulty.define: the argument", "a list of one or more rows")
  end
  if #stages == 0 then last_wave = clock end
  stages = checked
  core.note_declared("difficulty", rows)
  core.note_declared("stages", stages) -- so that a reload keeps what play has written in a row
  find_current()
end

---@return table?
function difficulty.level() return stages[current] and stages[current].row end

function difficulty.stop()
  core.check_not_drawing("difficulty.stop")
  running = false
end

---@param seconds number? where to set the clock
function difficulty.start(seconds)
  core.check_not_drawing("difficulty.start")
  if seconds ~= nil then
    clock = core.tick_reaching(core.check_size(seconds, "difficulty.start: the time") * TICK_RATE)
    last_wave = clock
    find_current()
  end
  running = true
end

local function announce()
  if announced == current then return end
  local previous = stages[announced]
  announced = current
  if game.on_difficulty then game.on_difficulty(stages[current].row, previous and previous.row) end
end

---Its step of a tick.
function core.difficulty()
  if not running then return end
  clock = clock + 1
  if #stages == 0 then return end
  announce()
  while next_has_begun() do
    current = current + 1
    announce()
  end
  local stage = stages[current]
  local due = last_wave + stage.period
  if not running or clock < core.tick_reaching(due) or core.is_restarting() then return end
  last_wave = clock - due < 1 and due or clock -- a shorter interval brings one wave, not a backlog
  local count = stage.least == stage.most and stage.least or math.random(stage.least, stage.most)
  if game.on_wave then game.on_wave(count, stage.row) end
end

---A top level that starts or stops the clock must not do so again on a reload.
local saved = {}

---@type quiver.Module
return {
  restart = function() clock, running, current, announced, last_wave = 0, true, 1, 0, 0.0 end,
  before_reload = function() saved = { clock, running, #stages > 0 and last_wave or clock } end,
  after_reload = function()
    clock, running, last_wave = table.unpack(saved)
    find_current()
  end,
}
