-- Random `update` functions, in which a few rows change what later rows read. Compiled, they must
-- do all that the interpreter does, in the same order.
local t = require("harness")

local FUNCTIONS, OBJECTS, TICKS = tonumber(game.args[1] or 120), 700, 4

local READS = {
  "o.x", "o.y", "o.vx", "o.angle", "o.speed", "o.hp", "o.radius", "o.alpha", "o.world_x", "o.age",
  "(o.on and 1 or 2)", "dt", "level", "GLOBAL", "shared.gain", "shared.inner.gain", "#list",
  "(shared.late or 3)", "(list[o.id % 6] or 7)", "list[1]", "heir.gain", "boss.x", "boss.hp",
  "(pool.alive(pet) and pet.y or -1)", "(boss.target and 1 or 0)", "camera.zoom", "bend(o.y)",
  "math.abs(level)", "(shared.flag and o.x or o.y)", "(shared == heir and 1 or 0)",
  "kinds[o.id % 2 + 1].size", "(game.paused and 1 or 0)", "(o.visible and 1 or 0)",
}
local WRITES = {
  "o.x = tame(N + N)", "o.y = tame(N * N)", "o.hp = tame(N - N)", "o.vx = tame(N)",
  "o.angle = tame(N)", "o.on = N < N", "o.alpha = tame(N)", "if N < N then o.hp = N end",
  "if o.id % 50 == 7 then o.radius = tame(N) end", "pool.place(o, tame(N), tame(N))",
  "if o.id % 97 == game.tick then pool.release(o) return end",
}
local EFFECTS = {
  "level = level + 1", "GLOBAL = GLOBAL + 0.5", "shared.gain = N", "shared.inner = { gain = N }",
  "shared.inner.gain = N", "shared.late = not shared.late and N or nil", "list[#list + 1] = N",
  "list[math.random(3)] = N", "list[0] = not list[0] and 2 or nil", "heir.gain = N",
  "setmetatable(heir, { __index = { gain = N } })", "getmetatable(heir).__index = { gain = N }",
  "setmetatable(heir, { __index = shared, __eq = function() return true end })",
  "setmetatable(list, { __len = function() return 3 end })", "kinds[1] = { size = N }",
  "kinds[2].size = N", "boss.x = tame(N)", "boss.hp = N", "boss.rotation = tame(N)",
  "if not pool.release(pet) then pet = pool.get('other', 1, tame(N)) end",
  "camera.zoom = 1 + math.random()", "bend = bend == math.sin and math.cos or math.sin",
  "shared.flag = not shared.flag", "game.pause(not game.paused)", "o.hp = math.random(9)",
  "add()", "for _ = 1, 70 do add() end", "pool.release(near(o))", "pool.release(near(o)) add()",
  "pool.release(o) add() return", "near(o).x = tame(N)", "near(o).hp = N", "near(o).vy = tame(N)",
  "near(o).on = true", "near(o).radius = 9", "near(o).visible = false", "o.hp = near(o).x",
  "pool.place(near(o), 5, 6)", "near(o).parent = boss", "boss.target = near(o)",
  "task.after(9, print, near(o))", "o.label = 'hit'", "pool.trim(o.type)", "redefine()",
  "note(N)", "note(pool.count(o.type))", "note(select(2, collide.nearest(o.type, 3, 4)))",
  "pool.define('bystander', { motion = function(b) b.x = b.y end })",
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

local function random_source()
  local lines = {}
  for _ = 1, math.random(4, 9) do lines[#lines + 1] = any(WRITES) end
  for _ = 1, math.random(4) do
    local effect = ("if (o.id + game.tick) %% %d < %d then %s end"):format(
      math.random(60, 250), math.random(2), any(EFFECTS))
    table.insert(lines, math.random(#lines + 1), effect)
  end
  return HEADER .. table.concat(lines, ";\n"):gsub("%f[%w]N%f[%W]", function()
    return any(READS)
  end) .. "\nend"
end

local FIELDS = { "id", "x", "y", "vx", "vy", "angle", "hp", "on", "radius", "alpha", "world_x" }

pool.define("other", { fields = { hp = 1 } })

-- Gives everything that could be seen of the function's work.
local function play(name, source, seed, wrap)
  math.randomseed(seed)
  local seen, note = t.log()
  local objects, definition = {}, { radius = 2, fields = { id = 0, hp = 1, on = false, label = 0 } }
  local function add()
    local id = #objects + 1
    objects[id] = pool.get(name, { id = id, x = id % 31, y = id / 7, speed = id % 5, angle = id })
  end
  local function near(o)
    local other = objects[o.id + math.random(-3, 30)]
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
    local source = random_source()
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
