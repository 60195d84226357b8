"""On random levels, nothing ends in a wall or beyond one. The geometry that checks is plain Lua."""

import math
import os
import random

from harness import PlayerTest
from painting import filled, png_of
from tiled import element, layer, tileset, tmx

SEEDS = int(os.environ.get("QUIVER_WALL_SEEDS", 8))

# A fence cuts each level in two, so an object that is on the wrong side has gone through a wall.
GAME = """
local map, walls = require("quiver.map"), require("walls")
local level = map.load("a.tmx", { solid = { "Walls", "Shapes" } })
local width, height = level.width * level.tile_width, level.height * level.tile_height

local function overlap(o, x, y)
  local worst, across, down = 0, o.width / 2, o.height / 2
  for _, wall in ipairs(walls) do
    local reach = o.radius + across + down
    if x + reach > wall.left and x - reach < wall.right and y + reach > wall.top
      and y - reach < wall.bottom then
      local inside = false
      for i = 1, #wall, 2 do
        local ax, ay = wall[i], wall[i + 1]
        local bx, by = wall[(i + 1) % #wall + 1], wall[(i + 2) % #wall + 1]
        local dx, dy = bx - ax, by - ay
        local length = math.sqrt(dx * dx + dy * dy)
        if (ay > y) ~= (by > y) and x < ax + dx * (y - ay) / dy then inside = not inside end
        if across > 0 then
          local off = math.abs(dx * (y - ay) - dy * (x - ax))
          worst = math.max(worst, math.min(across + math.abs(dx) / 2 - math.abs(ax + dx / 2 - x),
            down + math.abs(dy) / 2 - math.abs(ay + dy / 2 - y),
            (across * math.abs(dy) + down * math.abs(dx) - off) / length))
        else
          local along = math.max(0, math.min(1, ((x - ax) * dx + (y - ay) * dy) / length ^ 2))
          local distance = math.sqrt((ax + dx * along - x) ^ 2 + (ay + dy * along - y) ^ 2)
          worst = math.max(worst, o.radius - distance)
        end
      end
      if inside then return math.huge end
    end
  end
  return worst
end

local met, moved = 0, 0
local kinds = { "slide", "bounce", "release" }
for _, kind in ipairs(kinds) do
  pool.define(kind, { walls = kind, group = "all", fields = { side = 0, was = 0 },
    on_wall = function(_, nx, ny)
      met = met + 1
      assert(math.abs(nx * nx + ny * ny - 1) < 1e-4, "the normal is not of length 1")
    end })
end
pool.define("ram", { radius = 9, speed = 700, walls = "bounce" })
collide.separate("slide")
collide.solid("ram")

local function add()
  local o, size = pool.get(kinds[math.random(3)]), math.random() ^ 2 * level.tile_width
  if math.random(3) == 1 then o.width, o.height = size + 0.1, math.random() * 9 + 0.1
  elseif math.random(9) > 1 then o.radius = size end
  o.x, o.y = 3 + math.random() * (width - 3), math.random() * height
  o.side = o.x < walls.fence
  if overlap(o, o.x, o.y) > 0 or map.solid_at(o.x, o.y) then pool.release(o) end
end

function game.on_start()
  map.use(level)
  if game.seed % 2 == 0 then pool.get("ram", width / 4, height / 2, 1) end
end

function game.on_update()
  for _ = pool.count("all"), 60 do add() end
  for o in pool.each("all") do
    o.was = o.x
    if o.speed == 0 or math.random(20) == 1 then
      o.angle = math.random(2) == 1 and math.random(8) * math.pi / 4 or math.random() * 7
      o.speed = 10 ^ (math.random() * 6)
    end
  end
end

function game.on_late_update()
  for o in pool.each("all") do
    local depth = overlap(o, o.x, o.y)
    local is_outside = o.x < 0 or o.x > width or o.y < 0 or o.y > height
    if depth > 0.01 or (o.x < walls.fence) ~= o.side or is_outside then
      error(("tick %d: %s at %f, %f is %f deep"):format(game.tick, o.type, o.x, o.y, depth))
    end
    if o.x ~= o.was then moved = moved + 1 end
  end
end

function game.on_quit() print(met, moved) end
"""


def make_level(dice):
    """Returns the map, and its walls as polygons in Lua."""
    size, width, height = dice.choice((8, 16, 24, 40)), dice.randint(8, 14), dice.randint(6, 10)
    shift = dice.choice((0, 0, 2.5))
    wedge = [(0, 0), (size, 0), (0, size / 2)]
    cells, walls = [], []
    for y in range(height):
        for x in range(width):
            border = x in (0, width - 1) or y in (0, height - 1)
            number = 1 if border else dice.choices((0, 1, 2), (12, 1, 1))[0]
            flips = dice.randrange(8) if number == 2 else 0
            cells.append(number | flips << 29)
            points = wedge if number == 2 else [(0, 0), (size, 0), (size, size), (0, size)]
            points = [(v, u) if flips & 1 else (u, v) for u, v in points]
            points = [(size - u if flips & 4 else u, size - v if flips & 2 else v)
                      for u, v in points]
            walls += [[(shift + x * size + u, y * size + v) for u, v in points]] * bool(number)
    fence = round(width * size * dice.uniform(0.4, 0.6), 2)
    free = [[(fence, 0), (fence, height * size)]]
    for _ in range(dice.randrange(4)):
        x, y = dice.uniform(0, width * size), dice.uniform(0, height * size)
        rays = [(i * math.tau / 7, dice.uniform(0.2, 1.5) * size) for i in range(7)]
        free.append([(round(x + math.cos(a) * r, 2), round(y + math.sin(a) * r, 2))
                     for a, r in rays])

    def shape(points):
        listed = " ".join(f"{x},{y}" for x, y in points)
        kind = "polygon" if len(points) > 2 else "polyline"
        return element("object", element(kind, points=listed))

    def in_lua(points):
        xs, ys = zip(*points)
        return (f"{{ {', '.join(f'{x}, {y}' for x, y in points)}, left = {min(xs)}, "
                f"right = {max(xs)}, top = {min(ys)}, bottom = {max(ys)} }}")

    data = tmx(tileset(element("tile", element("objectgroup", shape(wedge)), id=1), size)
               + layer(cells, offsetx=shift)
               + element("objectgroup", "".join(map(shape, free)), name="Shapes"),
               width, height, size)
    return data, f"return {{ fence = {fence}, {', '.join(map(in_lua, walls + free))} }}"


class RandomWallTest(PlayerTest):
    def test_nothing_ends_in_a_wall_or_beyond_one(self):
        for seed in range(1, SEEDS + 1):
            with self.subTest(seed=seed):
                data, walls = make_level(random.Random(seed))
                game = self.game(GAME, {"a.tmx": data, "walls.lua": walls.encode(),
                                        "tiles.png": png_of(filled(80, 40, 0))})
                result = self.quiver("run", game, "--headless", "--no-draw", "--seed", seed,
                                     "--ticks", 150)
                met, moved = map(int, result.stdout.split())
                self.assertGreater(min(met, moved), 1000)
