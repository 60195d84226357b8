-- Whatever a script calls, from wherever, it gets a result or an error, and no slot is lost.
local t = require("harness")
local misuse = require("misuse")

local TICKS, CALLS = tonumber(game.args[1] or 400), 12
local HOOKS = { "on_start", "on_late_update", "on_draw", "on_wave", "on_difficulty" }
local PLACES = {
  "top level", "on_update", "update", "on_spawn", "on_release", "on_create", "on_dispose", "each",
  "hit", "task", "listener", "metamethod", "on_animation_end", "on_wall", table.unpack(HOOKS),
}

local types = misuse.define_types()
misuse.allow(1000)
misuse.from("top level")
misuse.allow(0)

local function check_counts()
  local total = 0
  for _, name in ipairs(types) do
    local stats = pool.stats(name)
    t.equal({ #t.objects(name), pool.count(name) }, { stats.active, stats.active }, name)
    assert(stats.active <= stats.capacity and stats.active <= stats.peak, name)
    total = total + stats.active
  end
  t.equal(pool.count(), total)
end

-- A slot that was lost, or freed twice, shows when all of them are used and then disposed of.
local function check_slots()
  misuse.define_types()
  pool.release_all()
  for _, name in ipairs(types) do
    local capacity = pool.stats(name).capacity
    for _ = 1, capacity do pool.get(name) end
    t.equal({ #t.objects(name), pool.stats(name).capacity }, { capacity, capacity }, name)
    pool.release_all(name)
    t.equal({ pool.trim(name), pool.stats(name).capacity }, { capacity, 0 }, name)
  end
end

local function misuse_from_every_hook()
  for _, name in ipairs(HOOKS) do game[name] = function() misuse.from(name) end end
  for tick = 1, TICKS do
    misuse.allow(0)
    check_counts()
    if tick % 50 == 0 then check_slots() end
    misuse.allow(CALLS)
    misuse.from("on_update")
    game.pause(false)
    t.wait()
  end
  misuse.allow(0)
  t.equal(misuse.problems, {})
end

t.test("random calls from every hook", misuse_from_every_hook)

t.test("those calls reached every place, and both sides of each function's checks", function()
  for _, place in ipairs(PLACES) do assert(misuse.places[place], place) end
  for name, outcome in pairs(misuse.outcomes) do
    assert(not outcome.has_example or outcome.results > 0 and outcome.errors > 0, name)
    assert(outcome.results + outcome.errors > 0 or misuse.is_skipped(name), name)
  end
end)

-- This comes last because no seed fixes when the collector runs.
t.test("random calls from finalizers too", function()
  misuse.with_finalizers = true
  misuse_from_every_hook()
  assert(misuse.places.__gc)
end)

function game.on_quit()
  misuse.allow(300)
  misuse.from("on_quit")
  t.equal(misuse.problems, {})
end
