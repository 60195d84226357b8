-- A crowd on a flow field. Cells of 10 px hold linked lists, and each pair is met once.
local map = require("map")

local sqrt, floor = math.sqrt, math.floor
local goal_x, goal_y, near_wall, slide = map.goal_x, map.goal_y, map.near_wall, map.slide

local COLUMNS = 205
local NEIGHBOURS = { 1, COLUMNS - 1, COLUMNS, COLUMNS + 1 }

-- Pushes `o` apart from each monster in the list that begins with `other`.
local function push_apart(o, other)
  local x, y = o.x, o.y
  repeat
    local dx, dy = x - other.x, y - other.y
    local squared = dx * dx + dy * dy
    if squared < 100.0 then
      local push = 2.5 / sqrt(squared + 1e-9) - 0.25
      dx, dy = dx * push, dy * push
      o.dx, o.dy, other.dx, other.dy = o.dx + dx, o.dy + dy, other.dx - dx, other.dy - dy
    end
    other = other.next
  until not other
end

return function(n)
  local monsters, heads = {}, {}
  for c = 1, COLUMNS * COLUMNS do heads[c] = false end
  for i = 1, n do
    local x, y = map.random_place()
    monsters[i] = { x = x, y = y, dx = 0.0, dy = 0.0, cell = 0, next = false, near_wall = false }
  end

  local function tick(now)
    map.move_player(now)
    for i = 1, n do
      local o = monsters[i]
      local x, y = o.x, o.y
      local tile = 128 * floor(y / 16) + floor(x / 16) + 1
      local c = COLUMNS * floor(y / 10) + floor(x / 10)
      local dx, dy = goal_x[tile] - x, goal_y[tile] - y
      local scale = 1 / sqrt(dx * dx + dy * dy + 1e-9)
      o.dx, o.dy, o.near_wall = dx * scale, dy * scale, near_wall[tile]
      local other = heads[c]
      o.cell, o.next, heads[c] = c, other, o
      if other then push_apart(o, other) end
    end
    for _, offset in ipairs(NEIGHBOURS) do
      for i = 1, n do
        local o = monsters[i]
        local other = heads[o.cell + offset]
        if other then push_apart(o, other) end
      end
    end
    for i = 1, n do
      local o = monsters[i]
      local dx, dy = o.dx, o.dy
      if dx > 4.0 then dx = 4.0 elseif dx < -4.0 then dx = -4.0 end
      if dy > 4.0 then dy = 4.0 elseif dy < -4.0 then dy = -4.0 end
      if o.near_wall then o.x, o.y = slide(o.x, o.y, dx, dy) else o.x, o.y = o.x + dx, o.y + dy end
      heads[o.cell] = false
    end
  end

  return tick, function()
    local total = 0
    for _, o in ipairs(monsters) do total = total + map.steps_to_player(o.x, o.y) end
    return total / n, map.overlap(monsters, n)
  end
end
