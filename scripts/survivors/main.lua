-- Neon Survivors: the gun aims itself. Keep moving, gather orbs and grow.
game.config {
  title = "Neon Survivors", id = "quiver-neon-survivors", width = 1280, height = 720,
  background = 0x060814, interpolate = true,
}

input.bind("pause", "p", "escape", "pad:start")

local scene = require("quiver.scene")
local bot = require("bot")
local effects = require("effects")
local map = require("map")
local monsters = require("monsters")
local options = require("options")
local screen = require("screen")
local upgrades = require("upgrades")
local weapons = require("weapons")
require("level_up")
require("menus")

local BITE, MERCY = 0.1, 0.4 -- health lost to a touch, and seconds before the next can hurt
local MOURNING = 0.8 -- seconds between the end and the offer of another go

---@class survivors.Run
---@field seconds number
---@field kills integer
---@field points integer
---@field level integer
---@field floor integer The points at which this level began.
---@field goal integer The points at which the next begins.
---@field bitten number The `game.time` of the last bite.

local run ---@type survivors.Run
local player ---@type quiver.Object

pool.define("player", {
  sprite = "sprites/hero.png", frames = 12, fps = 24, radius = 11, z = 5, prewarm = 1, max = 1,
  fields = {
    health = 1, pace = 200, damage = 1, reload = 0.4, barrels = 1, nova = 0,
    magnet = false, hub = false,
  },
})

event.on("experience", function(points) run.points = run.points + points end)
event.on("kill", function() run.kills = run.kills + 1 end)

collide.on("player", "monster", function(_, _, x, y)
  if options.immortal or game.time - run.bitten < MERCY then return end
  run.bitten, player.health = game.time, player.health - BITE
  effects.sparks(x, y, 12, 400, 0xFF3C5A)
  audio.play("hit.wav")
  if player.health > BITE / 2 then return end
  effects.burst(x, y, 500, 0x46EBFF)
  audio.play("explode.wav")
  pool.release(player)
  pool.release_all("orb")
  difficulty.stop()
  task.after(MOURNING, options.bot and game.restart or function() scene.push("over", run) end)
end, { every = 0.1 })

local function enter()
  run = {
    seconds = options.start, kills = 0, points = 0, level = 1, floor = 0, goal = 40,
    bitten = -math.huge,
  }
  difficulty.start(options.start)
  player = assert(pool.get("player", camera.x, camera.y))
  player.magnet = pool.get("magnet", { parent = player })
  weapons.arm(player)
  -- A late start comes with about the upgrades that playing would have earned.
  for _ = 1, math.min(options.start // 8, 60) do upgrades.offer()[math.random(3)].apply(player) end
end

local function level_up()
  run.level = run.level + 1
  run.floor, run.goal = run.goal, run.goal + 20 * run.level + run.level * run.level // 2 * 10
  scene.push("level up", run.level)
end

local function update()
  if not pool.alive(player) then return end
  local dx, dy = input.move()
  if options.bot then dx, dy = bot.move(player) end
  player.vx, player.vy = dx * player.pace, dy * player.pace
  run.seconds = options.start + game.time
  if input.pressed("pause") then
    scene.push("pause")
  elseif run.points >= run.goal then
    level_up()
  end
end

---@param upgrade? survivors.Upgrade
local function resume(upgrade)
  if not upgrade or not pool.alive(player) then return end
  upgrade.apply(player)
  effects.burst(player.x, player.y, 260, 0x78FF82)
end

scene.define("play", {
  enter = enter, update = update, resume = resume,
  draw = function() screen.status(run, pool.alive(player) and player.health or 0) end,
})

scene.go(options.bot and "play" or "title")

function game.on_start()
  map.follow_camera()
  task.every(1, monsters.drop_stragglers)
  audio.music("music.ogg")
end

function game.on_wave(count, level) monsters.send(level.kinds, count) end

function game.on_difficulty(level)
  if level.number > 2 then monsters.send("titan", level.number - 2) end
end

function game.on_late_update()
  if pool.alive(player) then
    camera.x = camera.x + (player.x - camera.x) * 0.12
    camera.y = camera.y + (player.y - camera.y) * 0.12
  end
  map.follow_camera()
end
