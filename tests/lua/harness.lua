-- Runs a file's tests one after another, inside game.on_update. Each begins on tick 1 of a
-- freshly restarted game, and may set any other hook.
local t = {}

local HOOKS = { "on_start", "on_late_update", "on_draw", "on_wave", "on_difficulty" }

local tests, passed, failed = {}, 0, 0
local running

function t.test(name, body) tests[#tests + 1] = { name = name, body = body } end

-- Lets that many ticks finish. The test goes on in the next one, before movement.
function t.wait(ticks)
  for _ = 1, ticks or 1 do coroutine.yield() end
end

local function show(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = (type(key) == "string" and key .. " = " or "") .. show(item)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function mismatch(actual, expected, what)
  error(("%s is %s, not %s"):format(what or "the value", show(actual), show(expected)), 3)
end

-- Tables are compared by content.
function t.equal(actual, expected, what)
  if not same(actual, expected) then mismatch(actual, expected, what) end
end

function t.near(actual, expected, tolerance, what)
  local close = math.abs(actual - expected) <= (tolerance or 1e-3)
  if not close then mismatch(actual, expected, what) end
end

-- The call must raise an error that holds `words`, or each of a list of them.
function t.fails(words, fn, ...)
  local ok, message = pcall(fn, ...)
  if ok then error("no error was raised", 2) end
  for _, word in ipairs(type(words) == "table" and words or { words }) do
    if not message:find(word, 1, true) then error(("%q lacks %q"):format(message, word), 2) end
  end
end

-- Returns a list and a function that appends its argument to it.
function t.log()
  local list = {}
  return list, function(value) list[#list + 1] = value end
end

function t.objects(which)
  local list = {}
  for o in pool.each(which) do list[#list + 1] = o end
  return list
end

-- The same `update`, behind a line that no row can run compiled.
function t.interpreted(update)
  local calls = 0
  return function(o, dt)
    calls = calls + 1
    update(o, dt)
  end
end

local function finish(test, ok, message)
  if ok then
    passed = passed + 1
  else
    failed = failed + 1
    print(("FAIL %s\n%s"):format(test.name, debug and debug.traceback(running, message) or message))
  end
  running = nil
  for _, hook in ipairs(HOOKS) do game[hook] = nil end
  game.restart()
end

function game.on_update()
  local test = tests[passed + failed + 1]
  if not test then
    print(("%d passed, %d failed"):format(passed, failed))
    game.quit(failed == 0 and 0 or 1)
    return
  end
  running = running or coroutine.create(test.body)
  local ok, message = coroutine.resume(running)
  if coroutine.status(running) == "dead" then finish(test, ok, message) end
end

return t
