-- A monster is a glowing root, which chases, jostles and is hit, and an animated skin as its
-- child. The root's `scale` sizes both, and its `spin` turns both.
local effects = require("effects")
local orbs = require("orbs")

local ENTER, LOST = 800, 1400 -- distances from the player

local monsters = {}

pool.define("skin", { frames = 8, fps = 12, z = 2, prewarm = 2048 })

---@param name string
---@param definition quiver.Definition
---@param skin_scale? number Fits the picture to a root of scale 1.
local function define(name, definition, skin_scale)
  local sprite = ("sprites/%s.png"):format(name)
  definition.extends, definition.prewarm = "beast", definition.max
  function definition.on_spawn(o)
    o.scale = o.scale * (0.85 + 0.3 * math.random())
    o.hp = o.hp * difficulty.level().toughness
    pool.get("skin", { parent = o, sprite = sprite, scale = skin_scale or 0.5 })
  end
  pool.define(name, definition)
end

pool.define("beast", {
  group = "monster", sprite = "glow.png", blend = "add", z = 1, radius = 14,
  accel = 300, homing = { target = "player", turn_rate = 4 }, fields = { hp = 1, orbs = 1 },
})
define("mite", { scale = 0.75, max_speed = 115, spin = 4, color = 0xFFAA32, max = 2048 })
define("ghost", { max_speed = 75, color = 0xFF50AA, fields = { hp = 2 }, max = 2048 })
define("brute", {
  scale = 1.9, max_speed = 60, spin = -1, color = 0xAF6EFF, fields = { hp = 12, orbs = 3 },
  max = 2048,
})
define("titan", {
  scale = 4, max_speed = 50, spin = 0.4, color = 0xFF3C5A, fields = { hp = 120, orbs = 20 },
  max = 32,
}, 0.23)

collide.separate("monster")

-- `kinds` and `toughness` are this game's own keys. A kind listed twice comes twice as often.
difficulty.define {
  { at = 0, count = { 2, 3 }, interval = 1, toughness = 1, kinds = { "ghost" } },
  { at = 20, count = { 4, 6 }, kinds = { "ghost", "mite" } },
  { at = 50, count = { 7, 10 }, kinds = { "ghost", "ghost", "ghost", "mite", "mite", "brute" } },
  { at = 90, count = { 14, 20 }, toughness = 1.5 },
  { at = 150, count = { 25, 35 }, toughness = 2.5 },
  { at = 240, count = { 40, 50 }, toughness = 4 },
  { at = 360, count = { 50, 70 }, toughness = 8 },
}

---Sends monsters in from just out of sight.
---@param kinds string|string[]
---@param count integer
function monsters.send(kinds, count)
  spawn.edge(kinds, { count = count, x = camera.x, y = camera.y, radius = ENTER })
end

---Releases those that the player has outrun.
function monsters.drop_stragglers()
  for o in pool.each("monster") do
    if (o.x - camera.x) ^ 2 + (o.y - camera.y) ^ 2 > LOST ^ 2 then pool.release(o, "lost") end
  end
end

---@param o quiver.Object
---@param damage number
function monsters.hurt(o, damage)
  o.hp, o.speed = o.hp - damage, o.speed / 2
  if o.hp > 0 then return end
  effects.burst(o.x, o.y, 36 * o.scale, o.color)
  orbs.drop(o.x, o.y, o.orbs)
  audio.play(o.scale > 1.5 and "explode.wav" or "hit.wav", { volume = 0.35 })
  pool.release(o, "killed")
  event.emit("kill")
end

return monsters
