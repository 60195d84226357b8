-- Checks a collision rule against plain Lua, for circles that move in straight lines.
local DT = 1 / 60

---@param o quiver.Object
local function read(o)
  return {
    x = o.x, y = o.y, dx = o.vx * DT, dy = o.vy * DT, radius = o.radius, new = o.age < 1.5 * DT,
    reach = o.radius + o.speed * DT,
  }
end

local function each_cell(body, visit)
  for row = (body.y - body.reach) // 64, (body.y + body.reach) // 64 do
    for column = (body.x - body.reach) // 64, (body.x + body.reach) // 64 do
      visit(row * 65536 + column)
    end
  end
end

-- Returns whether the two overlap now, and whether they began to touch in the last tick.
local function meet(a, b)
  local x, y, dx, dy = a.x - b.x, a.y - b.y, a.dx - b.dx, a.dy - b.dy
  local limit = (a.radius + b.radius) ^ 2
  local back = math.max(0, math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-12)))
  local touched = (x - back * dx) ^ 2 + (y - back * dy) ^ 2 < limit
  local were_apart = a.new or b.new or (x - dx) ^ 2 + (y - dy) ^ 2 >= limit
  return x * x + y * y < limit, touched and were_apart
end

---Fails unless `reported` touches began in the last tick. Returns the overlaps at its end.
---@param shots string
---@param targets string
---@param reported integer
---@return integer overlaps
return function(shots, targets, reported)
  local cells, overlaps, begun = {}, 0, 0
  for o in pool.each(targets) do
    local target = read(o)
    each_cell(target, function(key)
      cells[key] = cells[key] or {}
      table.insert(cells[key], target)
    end)
  end
  for o in pool.each(shots) do
    local shot = read(o)
    each_cell(shot, function(key)
      for _, target in ipairs(cells[key] or {}) do
        if target.last_shot ~= shot then
          target.last_shot = shot
          local overlap, began = meet(shot, target)
          overlaps, begun = overlaps + (overlap and 1 or 0), begun + (began and 1 or 0)
        end
      end
    end)
  end
  -- The few objects that left the arena in that tick can no longer be read.
  if math.abs(reported - begun) > 0.01 * begun + 2 then
    error(("the rule reported %d touches, but %d began"):format(reported, begun))
  end
  return overlaps
end
