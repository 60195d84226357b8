-- The dungeon's tiles, shared by the Lua peers: walls, the player's route and the flow field.
-- The tile in a column and row, both from 0, has the index 128 * row + column + 1.
local floor, random = math.floor, math.random

local WALL, UNSEEN = math.huge, 1e9
local REACH = 4.999 -- just under the radius, so that a monster can slide flush along a wall

local blank, steps, queue, near_wall = {}, {}, {}, {}
local centre_x, centre_y, goal_x, goal_y = {}, {}, {}, {}
local player_tile

local function is_wall(column, row)
  if column <= 0 or column >= 127 or row <= 0 or row >= 127 then return true end
  local x, y = column % 16, row % 16
  return (x == 0 and (y < 7 or y > 9)) or (y == 0 and (x < 7 or x > 9))
end

for tile = 1, 128 * 128 do
  local column, row = (tile - 1) % 128, floor((tile - 1) / 128)
  blank[tile], near_wall[tile] = is_wall(column, row) and WALL or UNSEEN, false
  centre_x[tile], centre_y[tile] = 16.0 * column + 8, 16.0 * row + 8
  steps[tile], queue[tile], goal_x[tile], goal_y[tile] = UNSEEN, 0, 0.0, 0.0
  for k = 0, 8 do
    if is_wall(column + k % 3 - 1, row + floor(k / 3) - 1) then near_wall[tile] = true end
  end
end

local function tile_at(x, y) return 128 * floor(y / 16) + floor(x / 16) + 1 end

local function wall_at(x, y) return blank[tile_at(x, y)] == WALL end

local function touches_wall(x, y)
  return wall_at(x - REACH, y - REACH) or wall_at(x + REACH, y - REACH)
    or wall_at(x - REACH, y + REACH) or wall_at(x + REACH, y + REACH)
end

-- When a tile leaves the queue, its nearer neighbours are known, so one pass also sets its goal.
local function rebuild_flow(start)
  for tile = 1, 128 * 128 do steps[tile] = blank[tile] end
  steps[start], queue[1] = 0.0, start
  local last = 1
  for first = 1, 128 * 128 do
    if first > last then break end
    local tile = queue[first]
    local here, dx, dy = steps[tile], 0, 0
    local left, right = steps[tile - 1], steps[tile + 1]
    local up, down = steps[tile - 128], steps[tile + 128]
    if left == UNSEEN then
      steps[tile - 1], queue[last + 1], last = here + 1, tile - 1, last + 1
    end
    if right == UNSEEN then
      steps[tile + 1], queue[last + 1], last = here + 1, tile + 1, last + 1
    end
    if up == UNSEEN then
      steps[tile - 128], queue[last + 1], last = here + 1, tile - 128, last + 1
    end
    if down == UNSEEN then
      steps[tile + 128], queue[last + 1], last = here + 1, tile + 128, last + 1
    end
    if left < here then dx = -1 elseif right < here then dx = 1 end
    if up < here then dy = -128 elseif down < here then dy = 128 end
    local goal = tile + dx + dy
    if steps[goal] == WALL then goal = tile + dx end
    goal_x[tile], goal_y[tile] = centre_x[goal], centre_y[goal]
  end
end

local map = { goal_x = goal_x, goal_y = goal_y, near_wall = near_wall, tile_at = tile_at }

-- Puts the player where it is in that tick, and points the goals at it.
function map.move_player(tick)
  local x, y = 648.0 + math.min(2 * tick, 768), 648.0 + math.max(2 * tick - 768, 0)
  local tile = tile_at(x, y)
  if tile ~= player_tile then rebuild_flow(tile) end
  player_tile, goal_x[tile], goal_y[tile] = tile, x, y
end

function map.random_place()
  local x, y
  repeat x, y = 16 + 2016 * random(), 16 + 2016 * random() until not touches_wall(x, y)
  return x, y
end

-- Returns where a move of less than a tile ends. Flush with a wall is 13 px from its centre.
function map.slide(x, y, dx, dy)
  local sign = dx > 0.0 and 1.0 or -1.0
  x = x + dx
  local column = floor((x + 5 * sign) / 16) + 1
  local above = 128 * floor((y - REACH) / 16) + column
  local below = 128 * floor((y + REACH) / 16) + column
  if blank[above] == WALL or blank[below] == WALL then x = centre_x[above] - 13 * sign end
  sign = dy > 0.0 and 1.0 or -1.0
  y = y + dy
  local row = 128 * floor((y + 5 * sign) / 16) + 1
  local left, right = row + floor((x - REACH) / 16), row + floor((x + REACH) / 16)
  if blank[left] == WALL or blank[right] == WALL then y = centre_y[left] - 13 * sign end
  return x, y
end

function map.steps_to_player(x, y)
  assert(not touches_wall(x, y), "a monster is inside a wall")
  return steps[tile_at(x, y)]
end

-- How dense the crowd is: the mean, over monsters, of the pixels by which others overlap it.
function map.overlap(monsters, n)
  local total = 0
  for i = 1, n do
    local x, y = monsters[i].x, monsters[i].y
    for j = 1, i - 1 do
      local squared = (monsters[j].x - x) ^ 2 + (monsters[j].y - y) ^ 2
      if squared < 100 then total = total + 10 - math.sqrt(squared) end
    end
  end
  return 2 * total / n
end

return map
