-- Tombs, and what comes out of them. The engine finds the monsters their way.
local effects = require("effects")

local MOST_MONSTERS = 120
local RISINGS = { ghoul = { count = 6, seconds = 4.5 }, brute = { count = 1, seconds = 6 } }

---@param o quiver.Object
---@param dt number
local function recover(o, dt) o.flash = math.max(0, o.flash - 8 * dt) end

pool.define("ghoul", {
  sprite = "art/ghoul.png", grid = { 16, 16 }, fps = 8, pivot_y = 0.75, order = "y", radius = 4.5,
  speed = 34, group = { "monster", "foe" }, prewarm = MOST_MONSTERS,
  fields = { hp = 1, blood = 0x8FD476 },
  walls = "slide", homing = { target = "hero", turn_rate = 12, around_walls = true },
  update = function(o, dt)
    o.flip_x = o.vx < -4
    recover(o, dt)
  end,
})
-- Too wide for a gap of one tile, so it goes the long way round.
pool.define("brute", {
  extends = "ghoul", sprite = "art/brute.png", grid = { 24, 24 }, fps = 5, pivot_y = 0.6,
  radius = 10, speed = 26, prewarm = 8, fields = { hp = 14, blood = 0xE83E58 },
})
pool.define("tomb", {
  sprite = "art/tomb.png", frames = 2, fps = 2, pivot_y = 0.6, order = "y", width = 14, height = 12,
  group = "foe", fields = { hp = 20, blood = 0xC66BFF, raises = "ghoul" }, update = recover,
  on_spawn = function(tomb)
    task.start(function()
      while true do
        local rising = RISINGS[tomb.raises]
        task.wait(rising.seconds * (0.5 + math.random()))
        if pool.count("hero") > 0 and pool.count("monster") < MOST_MONSTERS then
          spawn.ring(tomb.raises, { count = rising.count, x = tomb.x, y = tomb.y + 12, radius = 4 })
          effects.sparks(tomb.x, tomb.y + 10, 5, tomb.blood)
        end
      end
    end, tomb)
  end,
})

collide.solid("tomb")
collide.separate("monster")

collide.on("star", "foe", function(star, foe)
  pool.release(star)
  foe.hp, foe.flash = foe.hp - 1, 1
  effects.sparks(foe.x, foe.y, foe.hp > 0 and 3 or 14, foe.blood)
  if foe.hp > 0 then return end
  if foe.type == "tomb" then
    audio.play("bomb.wav", { volume = 0.6 })
    spawn.ring("ghoul", { count = 16, x = foe.x, y = foe.y, radius = 6 })
  else
    audio.play("graze.wav")
    event.emit("kill")
  end
  pool.release(foe)
end)
