-- require("quiver.test"). A test is a coroutine that yields for each tick: see runtime/test.c.

---One test. Its functions run it up to its next tick, and give the place at which it waits.
---@class quiver.TestCase
---@field name string
---@field start fun(max_ticks: integer): string?
---@field resume? fun(): string?

---@class quiver.Testing
---@field [integer] quiver.TestCase
---@field set_button fun(name: any, down: boolean, caller: string)
---@field set_mouse fun(x: any, y: any, caller: string)
---@field set_stick fun(stick: any, x: any, y: any, pad: any)
---@field type_text fun(text: any)
---@field text_is_waiting fun(): boolean
---@field exit_code fun(): integer? once the game has quit
---@field place fun(): string "file:line: " of the game's innermost call

---@class quiver.Core
---@field testing? quiver.Testing only while tests are run
local core = ...

local running, wrap, yield = coroutine.running, coroutine.wrap, coroutine.yield
local TICK_RATE, PATIENCE, TOLERANCE = 60, 60, 0.001 -- the last two are defaults; seconds

---The test under way.
local engine ---@type quiver.Testing
local thread, max_ticks, ticks_run, expects_quit, waits_at

---Runs ticks until there have been `count` of them, or `done` gives a true value.
---@param caller string
---@param count number
---@param done? fun(): any
---@return any value from `done`
local function run_ticks(caller, count, done)
  if running() ~= thread then
    core.fail(caller .. " works only in the test's own function, not in a hook or task")
  end
  local place, value = engine.place(), done and done()
  while not value and count > 0 do
    if engine.exit_code() then
      core.fail(("%s: the game has quit, with code %d"):format(caller, engine.exit_code()))
    elseif ticks_run == max_ticks then
      core.fail(("%s: the test is still running after %d ticks; is it endless? (--ticks sets this)")
        :format(caller, max_ticks))
    end
    ticks_run, count, waits_at = ticks_run + 1, count - 1, place
    yield()
    value = done and done()
  end
  return value
end

---@param caller string
---@param seconds any
---@return number
local function ticks_in(caller, seconds)
  return core.tick_reaching(core.check_size(seconds, caller .. ": the seconds") * TICK_RATE)
end

---@param caller string
---@param seconds any
---@param done fun(): any
---@param outcome string
---@return any
local function wait_for(caller, seconds, done, outcome)
  if seconds == nil then seconds = PATIENCE end
  return run_ticks(caller, ticks_in(caller, seconds), done)
    or core.fail(("%s: %s after %g seconds"):format(caller, outcome, seconds))
end

---@param caller string
---@param down boolean
---@param ... any
local function set_buttons(caller, down, ...)
  for at = 1, math.max(1, select("#", ...)) do
    engine.set_button((select(at, ...)), down, caller)
  end
end

---@param caller string
---@param ... any
local function press(caller, ...)
  set_buttons(caller, true, ...)
  run_ticks(caller, 1)
  set_buttons(caller, false, ...)
end

---@param value any
---@return string
local function describe(value)
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

local t = {}

function t.ticks(count)
  run_ticks("t.ticks", core.check_whole(count or 1, "t.ticks: the count", 0, math.maxinteger))
end

function t.wait(seconds) run_ticks("t.wait", ticks_in("t.wait", seconds)) end

function t.wait_until(condition, seconds)
  core.check_function(condition, "t.wait_until", "the condition")
  return wait_for("t.wait_until", seconds, condition, "the condition is still false")
end

function t.wait_for_quit(seconds)
  expects_quit = true
  return wait_for("t.wait_for_quit", seconds, engine.exit_code, "the game is still running")
end

function t.hold(...) set_buttons("t.hold", true, ...) end
function t.release(...) set_buttons("t.release", false, ...) end
function t.press(...) press("t.press", ...) end
function t.mouse(x, y) engine.set_mouse(x, y, "t.mouse") end
function t.stick(stick, x, y, pad) engine.set_stick(stick, x, y, pad) end

function t.click(x, y, button)
  engine.set_mouse(x, y, "t.click")
  press("t.click", button or "mouse:left")
end

function t.text(text)
  engine.type_text(text)
  run_ticks("t.text", math.huge, function() return not engine.text_is_waiting() end)
end

function t.equal(...)
  local actual, expected, label = ...
  if actual == t then core.fail("t.equal: write t.equal, with a dot and not a colon") end
  if select("#", ...) < 2 then core.fail("t.equal: it needs the actual and the expected value") end
  if actual == expected then return end
  local text = ("expected %s, but got %s"):format(describe(expected), describe(actual))
  if math.type(actual) and math.type(expected) and math.abs(actual - expected) < TOLERANCE then
    text = ("expected %.17g, but got %.17g; for fractions, use t.near"):format(expected, actual)
  end
  core.fail(label and ("%s: %s"):format(label, text) or text)
end

function t.near(actual, expected, tolerance)
  if type(expected) ~= "number" then
    core.fail_expected(expected, "t.near: the expected value", "a number")
  end
  tolerance = core.check_size(tolerance or TOLERANCE, "t.near: the tolerance")
  if actual == expected then return end
  if type(actual) == "number" and math.abs(actual - expected) <= tolerance then return end
  core.fail(("expected %s within %g, but got %s"):format(expected, tolerance, describe(actual)))
end

-- `tick` is as near to `stick` as to `ticks`.
setmetatable(t, { __index = function(_, key)
  core.fail_unknown(key, "t", "function", key == "tick" and { ticks = true } or t)
end })

---@param name string
---@param fn fun(t: table)
return function(name, fn)
  engine = core.testing or core.fail("a test runs only from tests/, with `quiver test GAME`")
  if not core.is_declaring() then core.fail("test works only at a file's top level") end
  if type(name) ~= "string" then core.fail_expected(name, "test: the name", "a string") end
  core.check_function(fn, "test", "the second argument")
  local case, place = { name = name }, engine.place()

  function case.start(limit)
    local ended = false
    local step = wrap(function()
      thread, max_ticks, ticks_run, expects_quit = running(), limit, 0, false
      fn(t)
      ended = true
    end)
    function case.resume()
      waits_at = nil
      step()
      if not (ended or waits_at) then
        error(place .. "the test has yielded; to let time pass, use t.ticks", 0)
      elseif ended and engine.exit_code() and not expects_quit then
        error(("%sthe game has quit, with code %d; if it should, call t.wait_for_quit()")
          :format(place, engine.exit_code()), 0)
      end
      return waits_at
    end
    return case.resume()
  end

  engine[#engine + 1] = case
end
