-- The endless floor. A chunk's scenery is its children, so it goes when the chunk does.
local chunks = require("chunks")

local SIZE = 512
local TINTS = { 0x2F6BFF, 0x1FB8C9, 0x7A4BFF }

pool.define("mist", {
  sprite = "glow.png", blend = "add", scale = 11, alpha = 0.17, z = -4, prewarm = 20,
})
pool.define("sigil", {
  sprite = "sprites/sigil.png", alpha = 0.3, spin = 0.1, z = -2, prewarm = 20,
})
pool.define("crystal", { sprite = "sprites/crystal.png", alpha = 0.5, z = -1, prewarm = 40 })

---Adds scenery that depends only on where the chunk is, so a place looks the same on return.
---@param chunk quiver.Object
local function furnish(chunk)
  local state = chunk.column * 73856093 ~ chunk.row * 19349663
  local function roll(sides)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % sides
  end
  local tint = TINTS[roll(#TINTS) + 1]
  local function add(name)
    pool.get(name, { parent = chunk, x = roll(360) - 180, y = roll(360) - 180, color = tint })
  end
  add("mist")
  if roll(4) == 0 then add("sigil") end
  for _ = 1, roll(3) do add("crystal") end
end

pool.define("chunk", {
  sprite = "sprites/floor.png", color = 0x16214A, z = -3, prewarm = 20,
  fields = { column = 0, row = 0 }, on_spawn = furnish,
})

return { follow_camera = chunks.stream("chunk", SIZE, 96) }
