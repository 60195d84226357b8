local t = require("harness")

pool.define("ear", {})

local declared_calls = 0
event.on("declared", function() declared_calls = declared_calls + 1 end)

t.test("listeners run at once, in order, with every argument", function()
  local calls, note = t.log()
  for i = 1, 3 do event.on("ping", function(...) note({ i, select("#", ...), ... }) end) end
  event.emit("ping", "a", nil)
  event.emit("unheard")
  t.equal(calls, { { 1, 2, "a" }, { 2, 2, "a" }, { 3, 2, "a" } })
end)

t.test("a function is subscribed once per owner", function()
  local calls, note = t.log()
  local a, b = pool.get("ear"), pool.get("ear")
  for _ = 1, 2 do
    event.on("ping", note)
    event.on("ping", note, a)
    event.on("ping", note, b)
  end
  event.emit("ping", 1)
  event.off("ping", note, a)
  event.emit("ping", 2)
  event.off("ping", note)
  event.emit("ping", 3)
  t.equal(calls, { 1, 1, 1, 2, 2 })
end)

t.test("changes during an emit skip the removed and defer the added", function()
  local calls, note = t.log()
  local function removed() note("removed") end
  local function added() note("added") end
  event.on("ping", function()
    event.off("ping", removed)
    event.on("ping", added)
  end)
  event.on("ping", removed)
  event.on("ping", function() note("kept") end)
  event.emit("ping")
  event.emit("ping")
  t.equal(calls, { "kept", "kept", "added" })
end)

t.test("subscriptions end with their owner, and do not pile up", function()
  local heard = 0
  pool.define("listener", { on_spawn = function(o)
    event.on("ping", function() heard = heard + 1 end, o)
  end })
  local function memory_after(lives)
    for _ = 1, lives do pool.release(pool.get("listener")) end
    collectgarbage()
    return collectgarbage("count")
  end
  pool.get("listener")
  local warm = memory_after(100)
  t.near(memory_after(5000), warm, 16, "KiB in use")
  event.emit("ping")
  t.equal(heard, 1)
end)

t.test("a dead child does not hear what its parent's on_release emits", function()
  local calls, note = t.log()
  pool.define("crier", { on_release = function() event.emit("died", true) end })
  local crier = pool.get("crier")
  event.on("died", note, pool.get("ear", { parent = crier }))
  pool.release(crier)
  t.equal(calls, {})
end)

t.test("a restart drops the subscriptions of hooks and keeps declared ones", function()
  local calls, note = t.log()
  event.on("declared", note)
  game.restart()
  t.wait()
  event.emit("declared", 1)
  t.equal({ declared_calls, #calls }, { 1, 0 })
end)

t.test("mistakes are named errors", function()
  t.fails("event.on: the name", event.on, nil, print)
  t.fails("a function", event.on, "ping", 5)
  t.fails("the owner", event.on, "ping", print, "me")
  t.fails("event.emit: the name", event.emit, 1)
end)

t.test("a listener cannot make the emitter's task wait", function()
  event.on("slow", function() task.wait(1) end)
  t.fails("task.start", task.start, function() event.emit("slow") end)
end)
