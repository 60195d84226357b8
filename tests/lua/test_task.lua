-- Tests begin on tick 1.
local t = require("harness")

pool.define("shot", { max = 1 })

local at_top_level = select(2, pcall(task.after, 1, print))

local function tick_log()
  local ticks, note = t.log()
  return ticks, function() note(game.tick) end
end

t.test("a task runs at once, and waits whole ticks", function()
  local ticks, note = tick_log()
  task.start(function()
    for _, seconds in ipairs { 0.1, 0, 0.02, 3 } do
      note()
      task.wait(seconds)
    end
    note()
    task.wait()
    note()
  end)
  t.equal(ticks, { 1 })
  t.wait(200)
  t.equal(ticks, { 1, 7, 8, 10, 190, 191 })
end)

t.test("after runs once, and every carries the remainder", function()
  local once, note_once = tick_log()
  local often, note_often = tick_log()
  task.after(0.5, note_once)
  task.every(0.025, note_often)
  t.wait(600)
  t.equal(once, { 31 })
  t.equal({ #often, table.unpack(often, 1, 4) }, { 400, 3, 4, 6, 7 })
end)

t.test("tasks that are due run in the order they were started", function()
  local order, note = t.log()
  task.start(function()
    for _ = 1, 6 do task.wait() end
    note(1)
  end)
  for i = 2, 5 do task.after(0.1, function() note(i) end) end
  t.wait(6)
  t.equal(order, { 1, 2, 3, 4, 5 })
end)

t.test("cancel says whether it did, and works from inside", function()
  local ticks, note = tick_log()
  local waiting, finished = task.after(0.1, note), task.start(function() end)
  t.equal({ task.cancel(waiting), task.cancel(waiting), task.cancel(finished) },
    { true, false, false })
  local own
  own = task.every(0.1, function()
    note()
    task.cancel(own)
  end)
  t.wait(30)
  t.equal(ticks, { 7 })
end)

t.test("a reused slot is out of reach of its last object's tasks", function()
  local ticks, note = tick_log()
  local old = pool.get("shot")
  task.after(0.5, pool.release, old)
  task.every(0.4, note, old)
  task.start(function()
    task.wait(0.4)
    note()
  end, old)
  t.wait(10)
  pool.release(old)
  local new = pool.get("shot")
  task.after(0.5, pool.release, new)
  t.wait(29)
  assert(pool.alive(new))
  t.wait()
  t.equal({ pool.alive(new), #ticks }, { false, 0 })
end)

t.test("a task that releases its owner runs on to its next wait", function()
  local steps, note = t.log()
  task.start(function(o)
    pool.release(o)
    note("released")
    task.wait()
    note("resumed")
  end, pool.get("shot"))
  t.wait(3)
  t.equal(steps, { "released" })
end)

t.test("a task may start another, and a timer may wait", function()
  local ticks, note = tick_log()
  task.after(0.1, function()
    task.start(function()
      task.wait(0.2)
      note()
    end)
    task.wait(0.1)
    note()
  end)
  t.wait(30)
  t.equal(ticks, { 13, 19 })
end)

t.test("a pause holds tasks, and a restart drops them", function()
  local ticks, note = tick_log()
  task.every(0.1, note)
  game.pause(true)
  t.wait(20)
  game.pause(false)
  t.wait(7)
  game.restart()
  t.wait(30)
  t.equal(ticks, { 7 })
end)

t.test("tasks do not pile up as their owners come and go", function()
  local function memory_after(lives)
    for _ = 1, lives do
      local o = pool.get("shot")
      task.after(1000, print, o)
      task.start(function() task.wait(1000) end, o)
      pool.release(o)
    end
    collectgarbage()
    return collectgarbage("count")
  end
  local warm = memory_after(100)
  t.near(memory_after(5000), warm, 16, "KiB in use")
end)

t.test("waiting in a hook is an error, even one that a task set off", function()
  t.fails("task.start", task.wait, 1)
  pool.define("impatient", { on_spawn = function() task.wait(1) end })
  t.fails("task.start", task.start, function() pool.get("impatient") end)
end)

t.test("mistakes are named errors", function()
  assert(at_top_level:find("on_start"))
  t.fails("task.after: the time", task.after, -1, print)
  t.fails("task.every: the time", task.every, 0 / 0, print)
  t.fails("a function", task.start, "fn")
  t.fails("the owner", task.after, 1, print, {})
  t.fails("task.cancel", task.cancel, nil)
  t.fails({ "test_task.lua:", "inside" }, task.start, function() error("inside") end)
end)

t.test("a refused get is no way to start a task without an owner", function()
  pool.define("none to spare", { max = 0 })
  t.fails({ "no owner", "full" }, task.start, print, pool.get("none to spare"))
  t.fails({ "no owner", "full" }, task.every, 1, print, pool.get("none to spare"))
  t.fails({ "no owner", "full" }, event.on, "e", print, pool.get("none to spare"))
end)

t.test("any mix of waits, starts and cancels runs in the order of starting", function()
  math.randomseed(3)
  local due, last, wakes, last_id = {}, {}, 0, nil
  local function start()
    local id = last_id + 1
    last_id = id
    task.start(function()
      while true do
        local ticks = math.random(3) > 1 and 1 or math.random(6)
        due[id] = game.tick + ticks
        task.wait(ticks / 60)
        t.equal(game.tick, due[id])
        assert(id > (last[game.tick] or 0), "out of order")
        last[game.tick], wakes = id, wakes + 1
        if math.random(20) == 1 then start() end
        local victim = math.random(20) == 1 and last_id - math.random(0, 300)
        if due[victim] and victim ~= id and task.cancel(victim) then due[victim] = nil end
      end
    end)
  end
  last_id = task.start(function() end)
  for _ = 1, 300 do start() end
  t.wait(60)
  for _, tick in pairs(due) do assert(tick > game.tick, "one was passed over") end
  assert(wakes > 5000, wakes)
end)

t.test("a task that cancels itself may start others before it waits", function()
  local log, note = t.log()
  local id
  id = task.after(0, function()
    task.cancel(id)
    for i = 1, 100 do task.after(0, function() note(i) end) end
    task.wait()
    note("went on")
  end)
  t.wait(3)
  t.equal({ #log, log[1], log[100] }, { 100, 1, 100 })
end)

t.test("further arguments follow the owner", function()
  pool.define("carrier", {})
  local log, add = t.log()
  local o = pool.get("carrier")
  local function note(...) add(table.pack(...)) end
  task.start(note, o, 1, nil)
  task.start(note, nil, "a")
  task.start(note)
  t.equal(log, { { o, 1, n = 3 }, { nil, "a", n = 2 }, { n = 0 } })
  task.start(function(...) t.equal(select("#", ...), 301) end, o, table.unpack({}, 1, 300))
end)

t.test("children and subscriptions end with their task, however it ends", function()
  t.equal(task.current(), nil)
  for _, way in ipairs { "return", "cancel" } do
    local runs = 0
    local function count() runs = runs + 1 end
    local parent = task.start(function()
      event.on("ping", count, task.current())
      task.after(0, function()
        task.every(0, count, task.current())
        task.wait(9)
      end, task.current())
      task.wait(way == "return" and 0.05 or 9)
    end)
    t.wait(2)
    event.emit("ping")
    if way == "cancel" then task.cancel(parent) end
    t.wait(5)
    event.emit("ping")
    t.equal(runs, 2, way)
    t.fails("a task that has not ended", task.start, count, parent)
  end
end)

t.test("a chain of 20,000 children ends without using the stack", function()
  local first = task.after(9, print)
  local last = first
  for _ = 1, 20000 do last = task.after(9, print, last) end
  t.equal({ task.cancel(first), task.cancel(last) }, { true, false })
end)
