-- What trying to compile `update` costs where it gains nothing. The second argument is "back" for
-- one type that hands back every row at its last line, or "few" for types of ten objects each.
-- With "_base" added, the same instructions are in an order that the compiler gives up on at once.
-- Checksum: the objects that moved.
local n = require("arena").objects
local kind = game.args[2]
local sin, last = math.sin, 0

local function wobble(o, dt)
  local sway = sin(o.age * 6) * 40 * dt / o.speed
  o.x, o.y = o.x - sway * o.vy, o.y + sway * o.vx
end

local function write_first(o, dt)
  last = dt
  wobble(o, dt)
end

local updates = {
  back = function(o, dt)
    wobble(o, dt)
    last = dt
  end,
  few = function(o, dt)
    local _ = last
    wobble(o, dt)
  end,
  back_base = write_first,
  few_base = write_first,
}

local each = kind:find("few") and 10 or n
for i = 1, n // each do
  pool.define("kind " .. i, { speed = 100, update = updates[kind] or error("unknown: " .. kind) })
end

function game.on_start()
  for i = 1, n // each do spawn.ring("kind " .. i, { count = each, x = 0, y = 0 }) end
end

function game.on_quit()
  local moved = 0
  for o in pool.each() do
    if o.x ~= 0 or o.y ~= 0 then moved = moved + 1 end
  end
  print(moved)
end
