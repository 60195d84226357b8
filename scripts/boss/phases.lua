-- The three phases. Each attack is a task that belongs to the phase's shield, so breaking the
-- shield ends them all, wherever they were waiting. Edit an attack, and it changes as it runs.
local bullets = require("bullets")

local TURN = 2 * math.pi
local RAINBOW = { 0xFF3C8C, 0xD23CFF, 0x7850FF, 0x3C78FF, 0x28C8DC, 0xFF8C3C }

---@param source quiver.Object
---@param name string
---@param ring quiver.RingPattern
local function fire_ring(source, name, ring)
  ring.x, ring.y, ring.radius = source.world_x, source.world_y, 30
  spawn.ring(name, ring)
end

---An attack: three fans of needles at the player, or else downward, each faster than the last.
---@param count integer
---@param rest number Seconds between bursts.
---@return fun(shield: quiver.Object)
local function aimed_fans(count, rest)
  return function(shield)
    while true do
      task.wait(rest)
      for speed = 190, 270, 40 do
        local x, y = shield.world_x, shield.world_y
        local player = collide.nearest("player", x, y)
        spawn.fan("needle", {
          x = x, y = y, count = count, spread = 0.16 * (count - 1), speed = speed,
          aim = player, angle = not player and TURN / 4 or nil,
        })
        audio.play("shoot.wav", { volume = 0.4 })
        task.wait(0.12)
      end
    end
  end
end

---Rings that curl left and right in turn.
---@param shield quiver.Object
local function curling_rings(shield)
  for n = 1, math.huge do
    local curl = { turn = n % 2 == 0 and 0.16 or -0.16 }
    fire_ring(shield, "ball", { count = 32, angle = n * 0.3, speed = 125, set = curl })
    task.wait(0.55)
  end
end

---@param shield quiver.Object
local function serpents(shield)
  for n = 1, math.huge do
    task.wait(1.2)
    local wriggle = { wriggle = n % 2 == 0 and 2.2 or -2.2 }
    fire_ring(shield, "serpent", { count = 10, angle = n, speed = 230, set = wriggle })
    task.wait(1.6)
  end
end

---Rings of petals, with room to slip between them.
---@param shield quiver.Object
local function petals(shield)
  for n = 1, math.huge do
    for step = -12, 12 do
      fire_ring(shield, "pellet", {
        count = 12, angle = n * TURN / 24 + step * 0.011, speed = 110 - step * step * 0.1,
        set = { color = RAINBOW[n % 3 + 2], scale = 1.3 },
      })
    end
    task.wait(1)
  end
end

---@param shield quiver.Object
local function turning_lasers(shield)
  for n = 1, math.huge do
    bullets.lasers(shield, 5, n % 2 == 0 and 0.2 or -0.2, 5)
    task.wait(6)
  end
end

---Braided streams with lanes between them, and a break now and then for changing lanes.
---@param shield quiver.Object
local function galaxy(shield)
  while true do
    for _ = 1, 70 do
      local age = shield.age
      for strand, color in ipairs(RAINBOW) do
        local weave = 0.075 * math.sin(age * 2.2 + strand * TURN / #RAINBOW)
        fire_ring(shield, "pellet", {
          count = 14, angle = 0.4 * math.sin(age * 0.3) + weave, speed = 58,
          set = { color = color, turn = 0.07 },
        })
      end
      task.wait(0.05)
    end
    task.wait(0.85)
  end
end

---@class boss.Phase
---@field name string
---@field color integer
---@field hp integer
---@field y number Where the boss hovers.
---@field sway number How far it drifts to each side.
---@field attacks fun(shield: quiver.Object)[]

---@type boss.Phase[]
return {
  { name = "Bloom", color = 0xFF50AA, hp = 450, y = 170, sway = 220,
    attacks = { curling_rings, serpents, aimed_fans(7, 2.4) } },
  { name = "Lighthouse", color = 0xFFAA32, hp = 600, y = 250, sway = 50,
    attacks = { turning_lasers, petals, aimed_fans(3, 2.6) } },
  { name = "Galaxy", color = 0xAF6EFF, hp = 800, y = 290, sway = 0,
    attacks = { galaxy, aimed_fans(5, 2.2) } },
}
