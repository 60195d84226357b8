-- A crowd on a flow field, on the grid of tables/dungeon.lua, as flat loops without branches.
-- Monsters count from 1, and 0 ends a list.
local ffi = require("ffi")
local map = require("map")

local sqrt, floor, min, max = math.sqrt, math.floor, math.min, math.max
local goal_x, goal_y, near_wall = map.goal_x, map.goal_y, map.near_wall
local tile_at, slide = map.tile_at, map.slide

local COLUMNS = 205

local function integers(n) return ffi.new("int32_t[?]", n) end

return function(n)
  local monsters = ffi.new("struct { double x, y, dx, dy; }[?]", n + 1)
  local heads, links = integers(COLUMNS * COLUMNS), integers(n + 1)
  local cells, tiles = integers(n + 1), integers(n + 1)
  local open_monster, open_other = integers(5 * n + 1), integers(5 * n + 1)
  for i = 1, n do monsters[i].x, monsters[i].y = map.random_place() end

  local function meet(open, i, other)
    open_monster[open], open_other[open] = i, other
    return open + min(other, 1)
  end

  local function push_apart()
    local open = 0
    for i = 1, n do
      local c = cells[i]
      open = meet(meet(open, i, links[i]), i, heads[c + 1])
      c = c + COLUMNS
      open = meet(meet(meet(open, i, heads[c - 1]), i, heads[c]), i, heads[c + 1])
    end
    while open > 0 do
      local last = open - 1
      open = 0
      for k = 0, last do
        local i, j = open_monster[k], open_other[k]
        local o, other = monsters[i], monsters[j]
        local dx, dy = o.x - other.x, o.y - other.y
        local push = max(0, 2.5 / sqrt(dx * dx + dy * dy + 1e-9) - 0.25)
        dx, dy = dx * push, dy * push
        o.dx, o.dy, other.dx, other.dy = o.dx + dx, o.dy + dy, other.dx - dx, other.dy - dy
        open = meet(open, i, links[j])
      end
    end
  end

  local function tick(now)
    map.move_player(now)
    ffi.fill(heads, 4 * COLUMNS * COLUMNS)
    for i = 1, n do
      local o = monsters[i]
      local x, y = o.x, o.y
      local tile, c = tile_at(x, y), COLUMNS * floor(y / 10) + floor(x / 10)
      local dx, dy = goal_x[tile] - x, goal_y[tile] - y
      local scale = 1 / sqrt(dx * dx + dy * dy + 1e-9)
      o.dx, o.dy = dx * scale, dy * scale
      tiles[i], cells[i], links[i], heads[c] = tile, c, heads[c], i
    end
    push_apart()
    for i = 1, n do
      local o = monsters[i]
      local dx, dy = max(-4, min(4, o.dx)), max(-4, min(4, o.dy))
      if near_wall[tiles[i]] then
        o.x, o.y = slide(o.x, o.y, dx, dy)
      else
        o.x, o.y = o.x + dx, o.y + dy
      end
    end
  end

  return tick, function()
    local total = 0
    for i = 1, n do total = total + map.steps_to_player(monsters[i].x, monsters[i].y) end
    return total / n, map.overlap(monsters, n)
  end
end
