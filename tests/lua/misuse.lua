-- Calls any function that a game can reach, with arguments that are nearly right, wrong or hostile.
local misuse = { outcomes = {}, places = {}, problems = {} }

local map, json = require("quiver.map"), require("quiver.json")
local streams = require("quiver.random")

local random, unpack = math.random, table.unpack
local function any(list) return list[random(#list)] end

local CONFIG = { id = "misuse", memory_limit = 64 << 20, time_limit = 200 }
local TYPES = { "a", "b", "c" }
local NUMBERS = {
  0, -0.0, 1, -1, 2, 3, 0.5, 7, 70, -250.25, 1e-30, 1e-45, 5e-324, 1e9, -1e19, 3.4e38, -3.4e38,
  1e39, 1e308, math.huge, -math.huge, 0 / 0, (1 << 22) + 1, 1 << 31, 1 << 32, 2 ^ 53,
  math.maxinteger, math.mininteger,
}
local STRINGS = {
  "a", "b", "c", "all", "", "x", "7", "%s%n", "a\0b", "\xFF\xC0", "화살", ("long"):rep(300), "../a",
  "arrow.png", "hit.wav", "recycle", "queue", "add", "world", "center", "space", "music",
  "default", "y", "age", "bloom.glsl", "slide", "bounce", "wrap", "tiles", "xd", "[1]",
}
local FIELDS = {
  "x", "y", "vx", "vy", "angle", "speed", "lifetime", "rotation", "scale", "sprite", "frame",
  "flip_x", "color", "alpha", "z", "visible", "collides", "radius", "length", "width", "height",
  "accel", "drag", "min_speed", "max_speed", "turn", "gravity", "spin", "target", "owner", "parent",
  "hp", "age", "type", "data", "world_x", "world_y", "world_angle", "zoom", "flip_y",
  "animation", "scale_x", "scale_y", "pivot_x", "pivot_y", "flash", "blend",
}
local OPTIONS = {
  "prewarm", "max", "overflow", "reuse", "extends", "group", "fields", "frames", "fps", "face",
  "blend", "homing", "bounds", "view", "turn_rate", "duration", "update", "motion", "on_spawn",
  "on_release", "on_create", "on_dispose", "count", "speed_scale", "set", "each", "jitter", "aim",
  "spread", "margin", "every", "strength", "at", "interval", "size", "font", "align", "space",
  "thickness", "volume", "pitch", "pan", "loop", "title", "background", "interpolate", 1, 2,
  "grid", "animations", "order", "stretch", "trail", "seconds", "on_animation_end", "pixels",
  "clip", "shader", "values", "border", "outline", "line_height", "walls", "on_wall", "edge",
  "around_walls", "tile_size", "tileset", "solid", "source", "layers", "seed", "fullscreen",
  "cursor", "up", "sticks",
}

local handles, ids, iterators = {}, { 1 }, {}
local allowance, depth = {}, 0
local callback, value

local function remember(list, item) list[#list < 12 and #list + 1 or random(12)] = item end
local function kind() return any(TYPES) end

-- A new one, or an old one that may be dead.
local function object()
  local ok, o = pcall(pool.get, kind(), random(60), random(60))
  if ok and o then remember(handles, o) end
  return ok and random(3) > 1 and o or handles[random(math.max(#handles, 1))]
end

local HOSTILE = {}
for name in ("index newindex len pairs call tostring eq lt le concat close"):gmatch("%a+") do
  HOSTILE["__" .. name] = function()
    callback("metamethod")
    if name == "len" then return random(0, 3) end
    return name == "tostring" and "hostile" or nil
  end
end

local FINALIZED = { __gc = function() callback("__gc") end }

local function hook(name) return function() callback(name) end end
local function key() return any(random(2) == 1 and FIELDS or OPTIONS) end

local function random_table()
  local made = {}
  for _ = 1, random(0, 2) do made[key()] = random(8) == 1 and made or any(NUMBERS) end
  return random(2) == 1 and setmetatable(made, HOSTILE) or made
end

local MAKERS = {
  function() return any(NUMBERS) end, function() return any(NUMBERS) end,
  function() return any(STRINGS) end, function() return random(2) == 1 end, function() end,
  function() return hook("argument") end, function() return coroutine.create(hook("argument")) end,
  object, random_table,
}
function value() return (any(MAKERS)()) end

local function definition()
  local def = any {
    { radius = 9, speed = 50, bounds = { x = 0, y = 0, radius = 90 }, sprite = "arrow.png" },
    { width = 9, height = 5, lifetime = 0.05, overflow = "recycle", bounds = { view = 5 } },
    { radius = 2, length = 20, reuse = "queue", homing = { target = kind(), turn_rate = 2 } },
    { sprite = "beam.png", grid = { 4, 4 }, animations = { a = { 1, 2, fps = 60, loop = false } },
      animation = "a", on_animation_end = hook("on_animation_end"), order = any { "y", "age" } },
    { radius = 3, speed = 90, stretch = true, order = "y",
      trail = { seconds = 0.1, collides = true, sprite = any { "beam.png", nil } } },
    { radius = 4, speed = 200, walls = any { "slide", "bounce", "release" },
      on_wall = hook("on_wall"), homing = { target = kind(), turn_rate = 9, around_walls = true },
      bounds = { view = 0, edge = any { "stop", "bounce", "wrap" } } },
    { extends = kind(), motion = function(o) o.alpha = o.x > 30 and 0.5 or 1 end },
  }
  def.max, def.prewarm, def.group, def.fields = random(3, 20), random(0, 3), "all", { hp = 1 }
  for name in ("update on_spawn on_release on_create on_dispose"):gmatch("%S+") do
    def[name] = random(3) > 1 and hook(name) or nil
  end
  return def
end

local function pattern(extra)
  return function()
    return random(2) == 1 and kind() or { kind(), kind() }, {
      count = 4, speed = { 1, 90 }, [extra] = extra == "aim" and object() or 30,
      set = any { { hp = "full" }, { parent = object() } }, each = hook("each"),
    }
  end
end

local function given(...)
  local makers = { ... }
  return function()
    local made = {}
    for i, maker in ipairs(makers) do
      if type(maker) == "function" then made[i] = maker() else made[i] = maker end
    end
    return unpack(made, 1, #makers)
  end
end
local function owner() return random(2) == 1 and object() or nil end
local function id() return any(ids) end
local function field() return any(FIELDS) end
local function look() return { z = 1, color = 0xFF } end
local function fresh(name) return function() return hook(name) end end
local function small_map() return { width = 6, height = 6, tile_size = 12 } end
local function room() return select(2, pcall(map.new, small_map())) end -- on_draw can make none
local function cell() return random(0, 5) end
local function tiles()
  if random(4) == 1 then pcall(map.use, room()) end
  return "tiles"
end
local listener = hook("listener")

-- Right arguments, to be spoiled. A function with none here gets random ones only.
local EXAMPLES = {
  ["pool.define"] = given(kind, definition), ["pool.place"] = given(object, 5, 5),
  ["pool.get"] = function()
    if random(2) == 1 then return kind(), 5, 5, 1, 40 end
    return kind(), { x = 5, hp = {}, [any { "parent", "owner", "target" }] = object() }
  end,
  ["pool.release"] = given(object, "why"), ["pool.alive"] = given(object),
  ["pool.release_all"] = given(kind), ["pool.count"] = given(kind), ["pool.each"] = given(kind),
  ["pool.stats"] = given(kind), ["pool.trim"] = given(kind),
  ["spawn.edge"] = pattern("radius"), ["spawn.ring"] = pattern("angle"),
  ["spawn.fan"] = pattern("aim"),
  ["collide.on"] = given(kind, "all", fresh("hit"), function() return { every = 0.01 } end),
  ["collide.off"] = given(id), ["collide.separate"] = given(kind),
  ["collide.nearest"] = given("all", 5, 5, 90), ["collide.within"] = given("all", 5, 5, 90),
  ["collide.ray"] = given("all", 0, 0, 60, 60),
  ["collide.solid"] = given(kind), ["map.new"] = given(small_map),
  ["map.use"] = function() return room(), { z = { tiles = 1 } } end,
  ["map.get"] = given(tiles, cell, cell), ["map.set"] = given(tiles, cell, cell, 1, "x"),
  ["map.solid_at"] = given(5, 5, 3), ["map.ray"] = given(0, 0, 60, 60),
  ["json.encode"] = given(look), ["json.decode"] = given('{ "a": [1] }', "a.json"),
  ["game.read"] = given("misuse.lua"),
  ["task.start"] = given(fresh("task"), owner), ["task.after"] = given(0, fresh("task"), owner),
  ["task.every"] = given(0.01, fresh("task"), owner), ["task.wait"] = given(0.01),
  ["task.alive"] = given(id), ["draw.position"] = given(function() return any(handles) end),
  ["task.cancel"] = given(id), ["event.on"] = given(kind, function() return listener end, object),
  ["event.off"] = given(kind, function() return listener end), ["event.emit"] = given(kind, object),
  ["difficulty.define"] = function() return { { at = 0, count = { 1, 2 }, interval = 0.01 } } end,
  ["difficulty.start"] = given(1), ["game.pause"] = given(false),
  ["game.config"] = function() return { width = 320 } end,
  ["input.bind"] = given("x", "space"), ["input.down"] = given("space"),
  ["input.pressed"] = given("space"), ["input.released"] = given("space"),
  ["draw.text"] = given("화살 a", 5, 5, look), ["draw.measure"] = given("a", look),
  ["draw.sprite"] = given("arrow.png", 5, 5, look), ["draw.rect"] = given(5, 5, 9, 9, look),
  ["draw.circle"] = given(5, 5, 9, look), ["draw.line"] = given(5, 5, 9, 9, look),
  ["draw.panel"] = function() return "arrow.png", 5, 5, 40, 40, { border = { 1, 2, 1, 2 } } end,
  ["draw.mesh"] = function()
    return "arrow.png", { { 0, 0, 0, 0 }, { 9, 0, 1, 0, 0xFF }, { x = 0, y = 9, alpha = 0.5 } }
  end,
  ["draw.layer"] = function()
    return { z = { 0, 1 }, clip = { 0, 0, 9, 9 }, shader = "bloom.glsl", values = { strength = 2 } }
  end,
  ["audio.load"] = given("hit.wav"), ["audio.play"] = given("hit.wav", random_table),
  ["audio.music"] = given("music.ogg"), ["audio.volume"] = given(0.5, "music"),
  ["audio.stop"] = given(1, 0.5),
  ["save.write"] = given("slot", random_table), ["save.read"] = given("slot"),
  ["save.delete"] = given("slot"), ["pool.frozen"] = given(object),
  ["pool.freeze"] = function() return any { kind(), object() }, random(4) == 1 end,
  ["input.label"] = given("space"), ["input.typing"] = given(false), ["input.move"] = given(2),
  ["input.bind_move"] = function() return { up = { "i", "pad2:a" } } end,
  ["game.speed"] = given(0.5), ["game.window"] = function() return { scale = 2 } end,
  ["random.new"] = given(7), ["stream.random"] = given(streams.new, 1, 6),
  ["object.read"] = given(object, field), ["object.write"] = given(object, field, 3),
  ["object.link"] = given(object, object), ["camera.write"] = given(field, 2),
}

local function spoil(list, last)
  local at = random(last)
  local inner = list[at]
  if type(inner) ~= "table" or getmetatable(inner) or random(4) == 1 then
    list[at] = value()
    return
  end
  local name = key()
  for present in pairs(inner) do name = random(4) == 1 and present or name end
  if type(inner[name]) == "table" and random(2) == 1 then return spoil({ inner[name] }, 1) end
  inner[name] = value()
  if random(6) == 1 then setmetatable(inner, HOSTILE) end
end

local function arguments_for(name)
  local list = EXAMPLES[name] and table.pack(EXAMPLES[name]()) or { n = random(0, 4) }
  for i = 1, EXAMPLES[name] and 0 or list.n do list[i] = value() end
  for _ = 1, list.n > 0 and random(0, 2) or 0 do spoil(list, list.n) end
  if random(12) == 1 then list.n = random(0, list.n + 1) end
  return list
end

local functions = {
  ["object.read"] = function(o, name) return pool.alive(o), o[name], tostring(o) end,
  ["object.write"] = function(o, name, new) o[pool.alive(o) ~= nil and name] = new end,
  ["object.link"] = function(o, other) o[pool.alive(o) ~= nil and "parent"] = other end,
  ["camera.write"] = function(name, new) camera[name] = new end,
  ["game.read"] = game.read, ["game.speed"] = game.speed, ["game.date"] = game.date,
  ["game.window"] = game.window, ["game.report"] = game.report,
  ["stream.random"] = streams.new(1).random,
  ["loop.step"] = function(...) return any(iterators)(...) end,
}
local reachable = { map = map, json = json, random = streams }
for name, item in pairs(_G) do reachable[name] = item end
for name, item in pairs(reachable) do
  if type(item) == "function" then functions[name] = item end
  for member, fn in pairs(type(item) == "table" and item ~= _G and item or {}) do
    if type(fn) == "function" and not member:find("^on_") then
      functions[name .. "." .. member] = fn
    end
  end
end

local function is_large(n) return math.abs(tonumber(n) or 0) > 999 end
local function always() return true end

-- Calls that would rightly end this test, fill its output, reseed it or run until the time limit.
local SKIPPED = {
  ["game.quit"] = function(code)
    local whole = math.tointeger(code or 0)
    return whole and whole >= 0 and whole <= 255
  end,
  ["table.move"] = function(_, first, last) return is_large(first) or is_large(last) end,
  ["string.rep"] = function(_, times) return is_large(times) end,
  print = always, ["math.randomseed"] = always,
}

-- The engine's own come up more often, and those with the most cases most of all.
local FAVOURED = { ["pool.define"] = true, ["task.wait"] = true, ["draw.mesh"] = true,
  ["map.use"] = true }
local names = {}
for name in pairs(functions) do
  misuse.outcomes[name] = { results = 0, errors = 0, has_example = EXAMPLES[name] ~= nil }
  local weight = (name:find("^object") or FAVOURED[name]) and 20 or EXAMPLES[name] and 5 or 1
  for _ = 1, weight do names[#names + 1] = name end
end

local function note(name, ok, result)
  local outcome = misuse.outcomes[name]
  outcome[ok and "results" or "errors"] = outcome[ok and "results" or "errors"] + 1
  if ok and type(result) == "function" and EXAMPLES[name] then remember(iterators, result) end
  if ok and math.type(result) and (name:find("^task") or name:find("^collide")) then
    remember(ids, result)
  end
  if not ok and EXAMPLES[name] and type(result) ~= "string" then
    table.insert(misuse.problems, name .. " raised a " .. type(result))
  end
end

local UPHEAVALS = {
  function() pool.release_all() end, function() pool.release(object()) end,
  function() pool.define(kind(), definition()) end, function() collectgarbage("step") end,
  function()
    local name = kind()
    pool.release_all(name)
    pool.trim(name)
  end,
}

local function call_one()
  if misuse.with_finalizers then setmetatable({}, FINALIZED) end
  if depth > 1 and random(3) == 1 then return pcall(any(UPHEAVALS)) end
  local name = any(names)
  local list = arguments_for(name)
  if SKIPPED[name] and SKIPPED[name](unpack(list, 1, list.n)) then return end
  note(name, pcall(functions[name], unpack(list, 1, list.n)))
end

-- Makes a call, if `place` has any left.
function callback(place)
  local left = allowance[place] or allowance.each_place or 0
  if left == 0 or depth >= 3 then return end
  allowance[place], misuse.places[place] = left - 1, true
  local outer = depth
  depth = depth + 1
  local ok, message = pcall(call_one)
  if not ok then table.insert(misuse.problems, message) end
  depth = outer
end

-- Lets each hook, task, listener and metamethod make that many more calls.
function misuse.allow(calls) allowance, depth = { each_place = calls }, 0 end

function misuse.from(place)
  for _ = 1, allowance.each_place do callback(place) end
end

-- Every string is a type or a group, because a rule with an unknown name fails the whole tick.
function misuse.define_types()
  game.config(CONFIG)
  for _, name in ipairs(TYPES) do pool.define(name, { radius = 9, group = "all" }) end
  local types = {}
  for _, name in ipairs(STRINGS) do
    if pcall(pool.define, name, { radius = 9, group = "all" }) then types[#types + 1] = name end
  end
  return types
end

function misuse.is_skipped(name) return SKIPPED[name] == always end

return misuse
