-- A crowd finds its way through rooms to a player who walks. The option is the map's side in tiles.
-- Checksum: the mean steps from a monster's tile to the player's. Then the crowd's density.
local arena = require("arena")
local map = require("quiver.map")

local SIDE, RADIUS = math.tointeger(game.args[2] or 128), 5

local player

pool.define("player", { max = 1 })
pool.define("monster", {
  radius = RADIUS, speed = 60, prewarm = arena.objects, max = arena.objects, walls = "slide",
  homing = { target = "player", turn_rate = 200, around_walls = true },
})
collide.separate("monster", { strength = 5 / 6 }) -- a quarter of the overlap, like the peers

local function is_wall(column, row)
  if column <= 0 or column >= SIDE - 1 or row <= 0 or row >= SIDE - 1 then return true end
  local x, y = column % 16, row % 16
  return (x == 0 and (y < 7 or y > 9)) or (y == 0 and (x < 7 or x > 9))
end

local function distance_to_walls(x, y)
  local least = math.huge
  for column = x // 16 - 1, x // 16 + 1 do
    for row = y // 16 - 1, y // 16 + 1 do
      local dx = math.max(math.abs(x - 16 * column - 8) - 8, 0)
      local dy = math.max(math.abs(y - 16 * row - 8) - 8, 0)
      if is_wall(column, row) then least = math.min(least, math.sqrt(dx * dx + dy * dy)) end
    end
  end
  return least
end

function game.on_start()
  map.use(map.new { width = SIDE, height = SIDE, tile_size = 16 })
  for row = 0, SIDE - 1 do
    for column = 0, SIDE - 1 do
      if is_wall(column, row) then map.set("tiles", column, row, 1) end
    end
  end
  player = pool.get("player", 648, 648)
  while pool.count("monster") < arena.objects do
    local x, y = 16 + 16 * (SIDE - 2) * math.random(), 16 + 16 * (SIDE - 2) * math.random()
    if distance_to_walls(x, y) >= RADIUS then pool.get("monster", x, y) end
  end
end

function game.on_update()
  pool.place(player, 648 + math.min(2 * game.tick, 768), 648 + math.max(2 * game.tick - 768, 0))
end

local function tile_of(o) return math.floor(o.y / 16) * SIDE + math.floor(o.x / 16) end

function game.on_quit()
  local steps, queue = { [tile_of(player)] = 0 }, { tile_of(player) }
  for _, tile in ipairs(queue) do
    for _, near in ipairs { tile - 1, tile + 1, tile - SIDE, tile + SIDE } do
      if not steps[near] and not is_wall(near % SIDE, near // SIDE) then
        steps[near], queue[#queue + 1] = steps[tile] + 1, near
      end
    end
  end
  local total, overlap = 0, 0
  for o in pool.each("monster") do
    assert(distance_to_walls(o.x, o.y) > RADIUS - 0.01, "a monster is inside a wall")
    total = total + steps[tile_of(o)]
    for other in collide.within("monster", o.x, o.y, RADIUS) do
      local distance = math.sqrt((o.x - other.x) ^ 2 + (o.y - other.y) ^ 2)
      if other ~= o then overlap = overlap + 2 * RADIUS - distance end
    end
  end
  print(total / arena.objects, overlap / arena.objects)
end
