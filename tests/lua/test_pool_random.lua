-- Random gets, releases, trims and hooks that do the same, checked against a simple model.
local t = require("harness")

local POLICIES = {
  { max = 6, prewarm = 6 },
  { max = 150, prewarm = 2, reuse = "queue" },
  { max = 9, overflow = "recycle" },
  { max = 70, prewarm = 3, overflow = "recycle", reuse = "queue" },
}

-- A life is { o, kind, slot, parent, mark, reason }; it has a reason once it is dead.
local kinds, lives, by_handle = {}, {}, {}
local depth, releasing, getting = 0, 0, nil
local act

local function pick(list) return #list > 0 and list[math.random(#list)] or nil end

local function is_alive(life) return not life.reason end

local function kill(life, reason)
  life.reason = reason
  for i, other in ipairs(life.kind.living) do
    if other == life then table.remove(life.kind.living, i) end
  end
  for _, child in ipairs(life.children) do
    if is_alive(child) then kill(child, "parent") end
  end
end

local function on_spawn(o)
  local life = { o = o, kind = getting.kind, parent = getting.parent, slot = o.data, children = {} }
  assert(not by_handle[o], "a handle was handed out twice")
  assert(not life.slot.life and not life.slot.disposed, "the slot was not free")
  assert(not life.parent or is_alive(life.parent), "the parent is dead")
  t.equal({ o.mark, o.alpha, o.owner, o.age }, { 0, 1, nil, 0 }, "the defaults")
  life.slot.life, by_handle[o], lives[#lives + 1] = life, life, life
  table.insert(life.kind.living, life)
  if life.parent then table.insert(life.parent.children, life) end
  life.kind.peak = math.max(life.kind.peak, #life.kind.living)
  life.mark = "life " .. #lives
  o.mark, o.alpha, o.owner = life.mark, 0.5, o
  task.every(0.03, function() assert(is_alive(life), "a task outlived its owner") end, o)
  act(0.2)
end

local function on_release(o, reason)
  local life = by_handle[o]
  if is_alive(life) then
    assert(life == life.kind.living[1] and #life.kind.living == life.kind.max, "wrongly recycled")
    assert(life.kind.overflow and releasing == 0, "recycled against the policy")
    kill(life, "recycled")
  end
  assert(life.slot.life == life, "on_release ran twice")
  t.equal({ reason, o.mark, pool.alive(o) }, { life.reason, life.mark, false })
  releasing = releasing + 1
  act(0.4)
  releasing = releasing - 1
  life.slot.life = nil
end

local function define(name, policy)
  local kind = { name = name, living = {}, slots = 0, peak = 0, dropped = 0, prewarm = 0 }
  local def = { fields = { mark = 0 }, on_spawn = on_spawn, on_release = on_release }
  for key, value in pairs(policy) do kind[key], def[key] = value, value end
  function def.on_create()
    kind.slots = kind.slots + 1
    return {}
  end
  function def.on_dispose(slot)
    if kind.finished then return end
    assert(not slot.life and not slot.disposed, "a slot in use was disposed of")
    slot.disposed, kind.slots = true, kind.slots - 1
  end
  pool.define(name, def)
  return kind
end

local function get(kind)
  local parent = math.random() < 0.25 and pick(pick(kinds).living) or nil
  local outer, had_room = getting, #kind.living < kind.max and releasing == 0
  getting = { kind = kind, parent = parent }
  local o = pool.get(kind.name, { parent = parent and parent.o })
  getting = outer
  assert(o or not had_room, "refused with room to spare")
  if not o then kind.dropped = kind.dropped + 1 end
end

local function release(life)
  if not life then return end
  local was_alive = is_alive(life)
  if was_alive then kill(life, "chosen") end
  t.equal(pool.release(life.o, "chosen"), was_alive)
end

local function trim(kind)
  local before = kind.slots
  t.equal(pool.trim(kind.name), before - kind.slots)
  if releasing == 0 then t.equal(kind.slots, math.max(#kind.living, kind.prewarm)) end
end

function act(chance)
  if depth > 4 or math.random() >= chance or kinds[1].finished then return end
  depth = depth + 1
  local roll, kind = math.random(100), pick(kinds)
  if roll <= 70 then
    get(kind)
  elseif roll <= 90 then
    release(pick(kind.living))
  elseif roll <= 96 then
    release(pick(lives))
  else
    trim(kind)
  end
  depth = depth - 1
end

local function check(kind)
  local active = #kind.living
  t.equal(pool.stats(kind.name), { active = active, free = kind.slots - active, max = kind.max,
    capacity = kind.slots, peak = kind.peak, dropped = kind.dropped })
  t.equal(#t.objects(kind.name), active)
  for _, life in ipairs(kind.living) do
    t.equal({ life.o.mark, life.o.parent }, { life.mark, life.parent and life.parent.o })
  end
end

for seed = 1, 8 do
  t.test("seed " .. seed, function()
    math.randomseed(seed)
    kinds, lives, by_handle, depth, releasing = {}, {}, {}, 0, 0
    for i, policy in ipairs(POLICIES) do kinds[i] = define(seed .. "/" .. i, policy) end
    for round = 1, 150 do
      for _ = 1, 20 do act(1) end
      while round % 50 == 0 and #kinds[2].living > 5 do release(pick(kinds[2].living)) end
      for _, kind in ipairs(kinds) do check(kind) end
      t.wait()
    end
    for _, kind in ipairs(kinds) do kind.finished = true end
    for _, life in ipairs(lives) do
      t.equal({ pool.alive(life.o), life.slot.life == life }, { is_alive(life), is_alive(life) })
      life.reason = life.reason or "cleared"
    end
    assert(#lives > 1000 and kinds[1].dropped > 0, "too little happened")
  end)
end
