-- Random `update` functions, in which a few rows change what later rows read. Compiled, they must
-- do all that the interpreter does, in the same order.
local t = require("harness")

local FUNCTIONS, OBJECTS, TICKS = tonumber(game.args[1] or 150), 1000, 4

-- Something that all rows read, then what a few rows may do to change it.
local CASES = {
  { "level", "level = level + 1" },
  { "GLOBAL", "GLOBAL = GLOBAL + 0.5" },
  { "bend(o.y)", "bend = bend == math.sin and math.cos or math.sin" },
  { "shared.gain", "shared.gain = o.id" },
  { "shared.inner.gain", "shared.inner = { gain = o.id }", "shared.inner.gain = o.id" },
  { "(shared.late or 3)", "shared.late = not shared.late and o.id or nil" },
  { "(shared.flag and o.x or o.y)", "shared.flag = not shared.flag" },
  { "#list", "list[#list + 1] = 1", "setmetatable(list, { __len = function() return 40 end })" },
  { "(list[o.id % 6] or 7)", "list[2] = o.id", "list[0] = not list[0] and 2 or nil" },
  { "kinds[o.id % 2 + 1].size", "kinds[1] = { size = o.id }", "kinds[2].size = o.id" },
  { "heir.gain", "heir.gain = o.id", "setmetatable(heir, { __index = { gain = o.id } })",
    "getmetatable(heir).__index = { gain = o.id }" },
  { "(shared == heir and 1 or 0)", "getmetatable(heir).__eq = function() return true end" },
  { "(boss.x + boss.hp)", "boss.x = o.id", "boss.hp = o.id" },
  { "(pool.alive(pet) and 1 or -1)", "if not pool.release(pet) then pet = pool.get('other') end" },
  { "(boss.target and 1 or 0)", "boss.target = nil",
    "boss.target = near(o, o.id + 7 - o.id % 7) end if o.id % 7 == 0 then pool.release(o) return" },
  { "camera.zoom", "camera.zoom = 1 + math.random()" },
  { "(game.paused and 1 or 0)", "game.pause(not game.paused)" },
  { "o.x", "near(o).x = 9", "pool.place(near(o), 5, 6)" },
  { "o.hp", "near(o).hp = o.id", "o.hp = math.random(9)", "o.hp = near(o).x" },
  { "(o.angle + o.speed)", "near(o).vy = o.id" },
  { "(o.on and 1 or 2)", "near(o).on = true" },
  { "o.radius", "near(o).radius = 9" },
  { "(o.visible and 1 or 0)", "near(o).visible = false" },
  { "o.world_x", "near(o).parent = boss", "near(o).parent = boss; boss.x = o.id",
    "if game.tick == 2 then near(o, o.id + 9).parent = boss else boss.y = 0; boss.x = o.id end" },
  { "o.alpha", "redefine()" },
  { "o.age", "add()", "for _ = 1, 70 do add() end", "pool.release(near(o))",
    "pool.release(near(o)) add()", "pool.release(o) add() return", "pool.trim(o.type)" },
  { "dt", "task.after(9, print, near(o))", "o.label = 'hit'", "note(pool.count(o.type))",
    "note(select(2, collide.nearest(o.type, 3, 4)))",
    "pool.define('bystander', { motion = function(b) b.x = b.y end })" },
}
local EFFECTS = {}
for _, case in ipairs(CASES) do
  for i = 2, #case do EFFECTS[#EFFECTS + 1] = { code = case[i], read = case[1] } end
end
local WRITES = {
  "o.x = tame(N + N)", "o.y = tame(N * N)", "o.hp = tame(N - N)", "o.vx = tame(N)",
  "o.angle = tame(N)", "o.on = N < N", "o.alpha = tame(N)", "if N < N then o.hp = N end",
  "if o.id % 50 == 7 then o.radius = tame(N) end", "pool.place(o, tame(N), tame(N))",
  "if o.id % 97 == game.tick then pool.release(o) return end",
}

local HEADER = [[
local boss, add, near, note, redefine = ...
local level, shared, list = 1, { gain = 2, inner = { gain = 3 } }, { 4, 5.5, 6 }
local heir, kinds = setmetatable({}, { __index = shared }), { { size = 1 }, { size = 2 } }
local bend, pet = math.sin, pool.get('other', 1, 2)
local function tame(x) return x > -500 and x < 500 and x or 1 end
GLOBAL = 1
return function(o, dt)
]]

local function any(list) return list[math.random(#list)] end

-- Each effect in turn comes alone, and later with others.
local function random_source(number)
  local lines = {}
  for _ = 1, math.random(5) do lines[#lines + 1] = any(WRITES) end
  for i = 1, number <= #EFFECTS and 1 or math.random(4) do
    local effect = i == 1 and EFFECTS[number % #EFFECTS + 1] or any(EFFECTS)
    table.insert(lines, math.random(#lines + 1), "o.sum = o.sum + tame(" .. effect.read .. " / 9)")
    table.insert(lines, math.random(#lines + 1), ("if (o.id + game.tick) %% %d < %d then %s end")
      :format(math.random(90, 250), math.random(2), effect.code))
  end
  return HEADER .. table.concat(lines, ";\n"):gsub("%f[%w]N%f[%W]", function()
    return any(CASES)[1]
  end) .. "\nend"
end

local FIELDS = { "id", "x", "y", "vx", "angle", "hp", "on", "radius", "alpha", "world_x", "sum" }

pool.define("other", { fields = { hp = 1 } })

-- Gives everything that could be seen of the function's work.
local function play(name, source, seed, wrap)
  math.randomseed(seed)
  local seen, note = t.log()
  local objects = {}
  local definition = { radius = 2, fields = { id = 0, hp = 1, on = false, label = 0, sum = 0 } }
  local function add()
    local id = #objects + 1
    objects[id] = pool.get(name, { id = id, x = id % 31, y = id / 7, speed = id % 5, angle = id })
  end
  local function near(o, id)
    local other = objects[id or o.id + math.random(-3, 30)]
    if pool.alive(other) and other ~= o then return other end
    add()
    return objects[#objects]
  end
  local function redefine()
    definition.alpha = math.random()
    pool.define(name, definition)
  end
  local boss = pool.get("other", 10, 20)
  definition.update = wrap(assert(load(source, "=random"))(boss, add, near, note, redefine))
  pool.define(name, definition)
  for _ = 1, OBJECTS do add() end
  for _ = 1, TICKS do
    t.wait()
    game.pause(false)
  end
  for _, o in ipairs(t.objects(name)) do
    for _, field in ipairs(FIELDS) do note(o[field]) end
  end
  note(math.random())
  game.restart()
  t.wait()
  return seen
end

t.test("random functions with side effects", function()
  for number = 1, FUNCTIONS do
    math.randomseed(number)
    local source = random_source(number)
    game.restart()
    t.wait()
    local compiled = play("compiled " .. number, source, number, function(fn) return fn end)
    local called = play("called " .. number, source, number, t.interpreted)
    t.equal(#compiled, #called, source .. "\nthe number of values")
    for i, value in ipairs(called) do
      if value ~= compiled[i] or math.type(value) ~= math.type(compiled[i]) then
        error(("%s\nvalue %d is %s, not %s"):format(source, i, compiled[i], value))
      end
    end
  end
end)
