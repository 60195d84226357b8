-- require("quiver.tween"): moves numbers smoothly to new values.
local plugin = require("quiver.plugin")

local TICK_RATE = 60
local OPTIONS = { ease = true, wait = true, on_end = true }

local cos, sin, sqrt, floor, PI = math.cos, math.sin, math.sqrt, math.floor, math.pi
local frozen, task_alive = pool.frozen, task.alive

---@type table<string, fun(t: number): number>
local ease = { linear = function(t) return t end }

---@param t number
---@return number
local function bounce(t)
  local left = 1 - t
  local top, height = 0, 0.0 -- of the arc that it is on
  if left >= 2.5 / 2.75 then
    top, height = 2.625 / 2.75, 63 / 64
  elseif left >= 2 / 2.75 then
    top, height = 2.25 / 2.75, 15 / 16
  elseif left >= 1 / 2.75 then
    top, height = 1.5 / 2.75, 3 / 4
  end
  return 1 - height - (2.75 * (left - top)) ^ 2
end

-- Each curve is written as it starts. Its other two forms are mirror images.
for name, curve in pairs {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  quart = function(t) return t * t * t * t end,
  quint = function(t) return t * t * t * t * t end,
  sine = function(t) return 1 - cos(t * PI / 2) end,
  expo = function(t) return t > 0 and 2 ^ (10 * t - 10) or 0 end,
  circ = function(t) return 1 - sqrt(1 - t * t) end,
  back = function(t) return t * t * (2.70158 * t - 1.70158) end,
  elastic = function(t)
    return t > 0 and 2 ^ (10 * t - 10) * sin(PI / 2 + (1 - t) * PI / 0.15) or 0
  end,
  bounce = bounce,
} do
  ease["in_" .. name] = curve
  ease["out_" .. name] = function(t) return 1 - curve(1 - t) end
  ease["in_out_" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end

---@param from number
---@param to number
---@param share number
---@return integer
local function mix_whole(from, to, share)
  return floor(from + (to - from) * math.max(0, math.min(1, share)) + 0.5)
end

---Fields that a straight line would spoil, or that must not overshoot.
---@type table<string, fun(from: any, to: any, share: number): number>
local MIXERS = {
  frame = mix_whole,
  zoom = function(from, to, share) return math.max(from + (to - from) * share, 1e-6) end,
  color = function(from, to, share)
    local color = 0
    for shift = 0, 16, 8 do
      color = color | mix_whole(from >> shift & 255, to >> shift & 255, share) << shift
    end
    return color
  end,
}

---Its items are a field's name, its first value and its last, for each field.
---@class quiver.RunningTween
---@field target any nil once it has ended
---@field serial integer
---@field ticks integer
---@field length integer
---@field curve fun(t: number): number
---@field is_object boolean
---@field is_plain boolean it has one or two fields, and neither is in MIXERS
---@field ignores_pause boolean
---@field waiter integer? the task that waits for it, and with which it ends
---@field on_end function?
---@field finished boolean?

---@type quiver.RunningTween[]
local running = {}

---For each target, the tween that moves each field.
---@type table<any, table<any, quiver.RunningTween?>?>
local movers = {}

---Those whose on_end is still to run.
---@type { serial: integer, fn: function, target: any }[]
local endings = {}

local last_serial = 0
local has_gaps = false -- `running` holds some that have ended

---@param t quiver.RunningTween
local function stop(t)
  local fields = movers[t.target]
  if not fields then return end
  for at = 1, #t, 3 do fields[t[at]] = nil end
  if next(fields) == nil then movers[t.target] = nil end
  t.target, has_gaps = nil, true
end

---Takes a field away from the tween that moves it.
---@param t quiver.RunningTween
---@param key any
local function give_up(t, key)
  if #t == 3 then return stop(t) end
  for at = #t - 2, 1, -3 do
    for _ = 1, t[at] == key and 3 or 0 do table.remove(t, at) end
  end
end

---@param t quiver.RunningTween
local function finish(t)
  local target = t.target
  for at = 1, #t, 3 do target[t[at]] = t[at + 2] end
  if t.on_end then endings[#endings + 1] = { serial = t.serial, fn = t.on_end, target = target } end
  t.finished = true
  stop(t)
end

---@param t quiver.RunningTween
---@param share number
local function write(t, share)
  for at = 1, #t, 3 do
    local key, from, to = t[at], t[at + 1], t[at + 2]
    t.target[key] = MIXERS[key] and MIXERS[key](from, to, share) or from + (to - from) * share
  end
end

local function close_gaps()
  local kept = {}
  for at = 1, #running do kept[#kept + 1] = running[at].target and running[at] end
  running, has_gaps = kept, false
end

-- In this step of a tick, writing an object's position is movement, and is swept.
plugin.on("move", function(paused)
  if has_gaps then close_gaps() end
  local list = running
  for i = 1, #list do
    local t = list[i]
    local target = t.target
    local holds = target and t.is_object and frozen(target) -- nil for the dead
    if holds == nil or t.waiter and not task_alive(t.waiter) then
      stop(t)
    elseif not holds and (not paused or t.ignores_pause) then
      local ticks, length = t.ticks + 1, t.length
      t.ticks = ticks
      if ticks >= length then
        finish(t)
      elseif t.is_plain then -- nearly all are, so they are spared a loop
        local share, from, second = t.curve(ticks / length), t[2], t[5]
        target[t[1]] = from + (t[3] - from) * share
        if second then target[t[4]] = second + (t[6] - second) * share end
      else
        write(t, t.curve(ticks / length))
      end
    end
  end
end)

plugin.on("settle", function()
  if not endings[1] then return end
  local due = endings
  endings = {}
  for _, ending in ipairs(due) do
    local target = ending.target
    if type(target) == "table" or pool.alive(target) then ending.fn(target) end
  end
end)

---@param serial integer
local function stop_since(serial)
  for _, t in ipairs(running) do
    if t.serial > serial then stop(t) end
  end
  for at = #endings, 1, -1 do
    if endings[at].serial > serial then table.remove(endings, at) end
  end
end

plugin.on("restart", function() stop_since(0) end)
plugin.on("mark", function(mark) mark.tween = last_serial end)
plugin.on("end_since", function(mark) stop_since(mark.tween or 0) end)

---Finds a mistake now, while it has a line.
---@param target any
---@param key any
---@param to any
---@return number from
local function check_field(target, key, to)
  local name = tostring(key)
  local from = plugin.check(target[key], "number", "tween.to: the target's " .. name)
  plugin.check(to, "number", "tween.to: " .. name)
  if key == "color" and not (math.tointeger(from) and math.tointeger(to)) then
    plugin.fail("tween.to: a color must be a whole number, as in 0xFF8800")
  end
  if MIXERS[key] then target[key] = to end
  if key ~= "x" and key ~= "y" then target[key] = from end
  return from
end

local tween = { ease = ease }

---@param target any
---@param seconds number
---@param fields table
---@param options? table
---@return any tween or with `wait`, whether it reached its end
function tween.to(target, seconds, fields, options)
  plugin.check_playing("tween.to")
  local is_object = type(target) == "userdata"
  if not is_object then plugin.check(target, "table", "tween.to: the target") end
  if plugin.check(seconds, "number", "tween.to: the time") < 0 then
    plugin.fail("tween.to: the time must not be negative")
  end
  options = options == nil and {} or plugin.check(options, "table", "tween.to: options")
  for key in pairs(options) do plugin.look_up(key, OPTIONS, "tween.to: options", "key") end
  local curve = options.ease or "linear"
  if type(curve) ~= "function" then
    curve = plugin.look_up(curve, tween.ease, "tween.to", "ease")
  end
  plugin.check(curve(0.5), "number", "tween.to: the result of ease")
  if options.wait and not task.current() then
    plugin.fail("tween.to: `wait` works only in a task")
  end

  local items, mixes = {}, false
  for key, to in pairs(plugin.check(fields, "table", "tween.to: the fields")) do
    table.move({ key, check_field(target, key, to), to }, 1, 3, #items + 1, items)
    mixes = mixes or MIXERS[key] ~= nil
  end
  if #items == 0 then plugin.fail("tween.to: name a field to move, as in { x = 100 }") end

  last_serial = last_serial + 1
  ---@type quiver.RunningTween
  local t = {
    target = target, serial = last_serial, ticks = 0, curve = curve, is_object = is_object,
    length = math.ceil(seconds * TICK_RATE - 1e-6), is_plain = #items <= 6 and not mixes,
    ignores_pause = game.paused,
    table.unpack(items), -- given here, they land in the table's array part, which is faster
  }
  t.waiter = options.wait and task.current() or nil
  t.on_end = options.on_end and plugin.check(options.on_end, "function", "tween.to: on_end")
  for at = 1, #t, 3 do
    local before = movers[target] and movers[target][t[at]]
    if before then give_up(before, t[at]) end
    movers[target] = movers[target] or {}
    movers[target][t[at]] = t
  end
  running[#running + 1] = t
  if not options.wait then return t end
  while t.target do task.wait((t.length - t.ticks) / TICK_RATE) end
  return t.finished == true
end

---@param which any a tween, or a target
function tween.cancel(which)
  plugin.check_playing("tween.cancel")
  if type(which) ~= "userdata" and type(which) ~= "table" then
    plugin.fail("tween.cancel takes a tween or its target")
  end
  for _, t in pairs(movers[which] or {}) do stop(t) end
  local target = type(which) == "table" and rawget(which, "target")
  for _, t in pairs(movers[target] or {}) do
    if t == which then stop(t) end
  end
end

return tween
