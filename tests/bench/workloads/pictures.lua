-- Sprites that drift about the screen, drawn in one of several ways; or curved lasers.
local count, kind = math.tointeger(game.args[1]), game.args[2]
local GRID = { 8, 8 }
local KINDS = {
  still = { grid = GRID },
  animated = { grid = GRID, animations = { spin = { 1, 2, 3, 4, fps = 12 } }, animation = "spin" },
  strip = { frames = 2, fps = 12 },
  plain = {},
  y = { order = "y" },
  age = { order = "age" },
  z = {},
  scaled = {},
  lasers = {
    sprite = false, radius = 5, turn = 1, group = "threat",
    trail = { sprite = "beam.png", seconds = 47 / 60, collides = true },
  },
}

local definition = { sprite = "arrow.png", max = count, prewarm = count, overflow = "recycle" }
for key, value in pairs(KINDS[kind]) do definition[key] = value end
pool.define("thing", definition)
pool.define("ship", { radius = 8 })

local hits = 0

local function add()
  local o = pool.get("thing", math.random() * 1280, math.random() * 720, math.random() * 6.28,
    kind == "lasers" and 200 or 10)
  if kind == "z" then o.z = o.y end
  if kind == "scaled" then o.scale = 0.3 + math.random() end
end

function game.on_start()
  for _ = 1, count do add() end
  pool.get("ship", 640, 360)
  if kind == "lasers" then collide.on("ship", "threat", function() hits = hits + 1 end) end
end

-- Objects die and are born in no order, so their slots say nothing of their ages.
function game.on_update()
  if kind == "lasers" then return end
  for o in pool.each("thing") do
    if game.tick <= 20 and math.random(5) == 1 then pool.release(o) end
    if game.tick > 20 then break end
  end
  for _ = pool.count("thing") + 1, count do add() end
  for _ = 1, count // 500 do add() end
end

function game.on_quit()
  assert(kind ~= "lasers" or hits > 0, "no laser hit the ship")
  print(1.0 * pool.count("thing"))
end
