-- The levels, and the walls that break.
local map = require("quiver.map")
local effects = require("effects")

local STRIKES = 3 -- that a cracked wall takes
local LAYERS = { solid = "Walls", z = { Roof = 2 } }

local dungeon = {
  levels = { map.load("levels/hall.tmx", LAYERS), map.load("levels/vault.tmx", LAYERS) },
}

local level = dungeon.levels[1]

---By cell.
---@type table<integer, integer?>
local strikes = {}

pool.define("torch", {
  sprite = "glow.png", color = 0xFF9A3C, blend = "add", z = 3, scale = 1.8,
  update = function(o) o.alpha = 0.3 + 0.04 * math.sin(o.age * 11 + o.x) end,
})
pool.define("heart", { sprite = "art/heart.png", frames = 2, radius = 4, z = -1 })
pool.define("stairs", {
  sprite = "art/stairs.png", frames = 2, radius = 3, z = -1,
  update = function(o) o.frame = pool.count("tomb") == 0 and 2 or 1 end,
})

---Each object in the map has a type, and its properties are that type's fields.
---@param depth integer
---@return number x Where the hero starts.
---@return number y
function dungeon.enter(depth)
  level, strikes = dungeon.levels[depth], {}
  map.use(level)
  local start
  for _, thing in ipairs(level.objects) do
    if thing.type == "hero" then
      start = thing
    else
      local o = assert(pool.get(thing.type, thing.x, thing.y))
      for name, value in pairs(thing.properties) do o[name] = value end
    end
  end
  assert(start, "the level needs an object of the type 'hero'")
  return start.x, start.y
end

---A shot has hit the wall at this point.
---@param x number
---@param y number
function dungeon.strike(x, y)
  local size = level.tile_width
  local column, row = math.floor(x / size), math.floor(y / size)
  local tile = level.tiles[map.get("Walls", column, row)]
  if not tile or tile.type ~= "cracked" then return end
  local cell = row * level.width + column
  strikes[cell] = (strikes[cell] or 0) + 1
  local breaks = strikes[cell] >= STRIKES
  effects.sparks((column + 0.5) * size, (row + 0.5) * size, breaks and 30 or 6, 0x9496B8)
  if not breaks then return end
  map.set("Walls", column, row, 0)
  audio.play("explode.wav", { volume = 0.5 })
end

---Keeps the view on the level.
---@param x number
---@param y number
function dungeon.look_at(x, y)
  local across, down = game.width / 2, game.height / 2
  camera.x = math.max(across, math.min(x, level.width * level.tile_width - across))
  camera.y = math.max(down, math.min(y, level.height * level.tile_height - down))
end

return dungeon
