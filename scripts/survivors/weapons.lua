-- The gun, the nova and the blades. Their tasks and parts belong to the player, and end with it.
local effects = require("effects")
local monsters = require("monsters")

local RANGE, ORBIT = 520, 96

local weapons = {}

pool.define("shot", {
  sprite = "sprites/bolt.png", face = true, blend = "add", z = 4, radius = 4, speed = 620,
  lifetime = 3, prewarm = 1024, fields = { damage = 1 },
})
pool.define("hub", { spin = 3, prewarm = 1, max = 1 })
pool.define("blade", { sprite = "sprites/blade.png", blend = "add", z = 4, radius = 18, spin = 12 })

collide.on("shot", "monster", function(shot, monster, x, y)
  pool.get("spark", x, y, shot.angle + 2 + 2.3 * math.random(), 260)
  monsters.hurt(monster, shot.damage)
  pool.release(shot, "hit")
end)
collide.on("blade", "monster", function(blade, monster)
  monsters.hurt(monster, 2 * blade.parent.parent.damage)
end, { every = 0.3 })

---Fires at the nearest monster.
---@param player quiver.Object
local function gun(player)
  while true do
    local target = collide.nearest("monster", player.x, player.y, RANGE)
    if target then
      spawn.fan("shot", {
        x = player.x, y = player.y, aim = target, count = player.barrels,
        spread = math.min(0.09 * (player.barrels - 1), 1.5),
        set = { owner = player, damage = player.damage },
      })
      audio.play("shoot.wav", { volume = 0.2 })
    end
    task.wait(player.reload)
  end
end

---@param player quiver.Object
local function nova(player)
  if player.nova == 0 then return end
  effects.burst(player.x, player.y, 110, 0x46EBFF)
  spawn.ring("shot", {
    x = player.x, y = player.y, count = player.nova, angle = game.time, speed = 380,
    set = { owner = player, damage = player.damage },
  })
end

---@param player quiver.Object
function weapons.arm(player)
  player.hub = pool.get("hub", { parent = player })
  task.start(gun, player)
  task.every(1.5, nova, player)
end

---@param player quiver.Object
function weapons.add_blade(player)
  local count = pool.count("blade") + 1
  pool.release_all("blade")
  spawn.ring("blade", { count = count, radius = ORBIT, set = { parent = player.hub } })
end

return weapons
