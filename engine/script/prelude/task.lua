-- The `task` module: coroutines and timers on the game's clock.

---@type quiver.Core
local core = ...

local schedule = core.schedule
local TICK_RATE, SPARE_WORKERS = 60, 64

---@class quiver.Task: quiver.Owned
---@field id integer
---@field fn function
---@field due number the tick on which it goes on
---@field place integer|false in the schedule, while it waits
---@field worker thread? from the call of `fn` until that returns
---@field began number
---@field period number? of a repeating timer, in ticks

---@type table<integer, quiver.Task?>
local tasks = {}
local last_id = 0

---@type quiver.Task?
local running

---Coroutines are reused, so that a timer's tick makes no garbage.
---@type thread[]
local spare = {}
local FINISHED = {}

---@param fn function?
---@param owner quiver.Object?
local function call(fn, owner)
  if not fn then
    return core.fail("a task was run to its end by coroutine.resume; only the engine may resume it")
  end
  if owner then fn(owner) else fn() end
end

---@param fn function?
---@param owner quiver.Object?
local function work(fn, owner)
  call(fn, owner)
  fn = nil -- luacheck: ignore 311 (or a spare worker would keep it alive)
  while true do
    call(coroutine.yield(FINISHED))
  end
end

---@param task quiver.Task
local function finish(task)
  core.detach(task)
  if tasks[task.id] ~= task then return end
  tasks[task.id] = nil
  schedule.remove(task)
end

---@param seconds any
---@param what string
---@return number ticks at least one; may have a fraction
local function check_ticks(seconds, what)
  if seconds == math.huge then return seconds end
  return math.max(core.check_size(seconds, what) * TICK_RATE, 1)
end

---Repeat n is due n periods after the start, so the remainder carries.
---@param task quiver.Task
---@param period number
---@return number
local function next_repeat(task, period)
  local elapsed = game.tick - task.began
  local repeats = elapsed // period + 1
  if core.tick_reaching(repeats * period) <= elapsed then repeats = repeats + 1 end
  return task.began + core.tick_reaching(repeats * period)
end

---Runs a task until it waits or ends.
---@param task quiver.Task
local function run(task)
  local outer, waiting = running, task.worker
  local worker = waiting or table.remove(spare) or coroutine.create(work)
  local ok, result
  task.worker, task.due = worker, game.tick + 1 -- which a bare coroutine.yield leaves as it is
  running = task
  if waiting then
    ok, result = coroutine.resume(worker)
  else
    ok, result = coroutine.resume(worker, task.fn, task.owner)
  end
  running = outer
  if not ok then
    finish(task)
    core.raise_from(worker, result, task.fn)
  end
  if result == FINISHED then
    task.worker = nil
    if #spare < SPARE_WORKERS then spare[#spare + 1] = worker end
    if not task.period then return finish(task) end
    task.due = next_repeat(task, task.period)
  end
  if tasks[task.id] then schedule.add(task) end
end

---@param name string
---@param fn function
---@param owner quiver.Object?
---@param delay number in ticks
---@param refusal any
---@return quiver.Task
local function new_task(name, fn, owner, delay, refusal)
  if refusal then core.check_owner_was_got(name, owner, refusal) end
  core.check_playing(name)
  core.check_function(fn, name, "the task")
  local now = game.tick
  local due = now + core.tick_reaching(delay)
  local task = { id = last_id + 1, fn = fn, owner = owner, finish = finish,
    began = now, due = due, place = false }
  if owner ~= nil then core.attach(task, name .. ": the owner") end
  tasks[task.id] = task
  last_id = task.id
  return task
end

local task = {}
_G.task = task

---@param fn function
---@param owner quiver.Object?
---@param refusal string? pool.get's second result
---@return integer
function task.start(fn, owner, refusal)
  local started = new_task("task.start", fn, owner, 0, refusal)
  run(started)
  return started.id
end

---@param seconds number
---@param fn function
---@param owner quiver.Object?
---@param refusal string? pool.get's second result
---@return integer
function task.after(seconds, fn, owner, refusal)
  local delay = check_ticks(seconds, "task.after: the time")
  local timer = new_task("task.after", fn, owner, delay, refusal)
  schedule.add(timer)
  return timer.id
end

---@param seconds number
---@param fn function
---@param owner quiver.Object?
---@param refusal string? pool.get's second result
---@return integer
function task.every(seconds, fn, owner, refusal)
  local period = check_ticks(seconds, "task.every: the time")
  local timer = new_task("task.every", fn, owner, period, refusal)
  timer.period = period
  schedule.add(timer)
  return timer.id
end

---@param seconds number?
function task.wait(seconds)
  if not (running and running.worker == coroutine.running() and coroutine.isyieldable()) then
    return core.fail(
      "task.wait works only in a task; put this code in task.start(function() ... end)")
  end
  running.due = game.tick + core.tick_reaching(check_ticks(seconds or 0, "task.wait: the time"))
  coroutine.yield()
end

---@param id integer
---@return boolean
function task.cancel(id)
  core.check_not_drawing("task.cancel")
  if math.type(id) ~= "integer" then
    core.fail_expected(id, "task.cancel: the id", "a task's id")
  end
  local found = tasks[id]
  if found then finish(found) end
  return found ~= nil
end

---Its step of a tick.
function core.tasks()
  local first = schedule.first()
  while first and first.due <= game.tick do
    schedule.remove(first)
    run(first)
    first = schedule.first()
  end
end

---@type quiver.Module
return {
  restart = function()
    for _, each in pairs(tasks) do
      finish(each)
    end
  end,
}
