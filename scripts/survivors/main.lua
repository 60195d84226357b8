-- Neon Survivors: the gun aims itself. Keep moving, gather orbs and grow.
game.config {
  title = "Neon Survivors", width = 1280, height = 720, background = 0x060814, interpolate = true,
}

local bot = require("bot")
local effects = require("effects")
local map = require("map")
local monsters = require("monsters")
local options = require("options")
local screen = require("screen")
local upgrades = require("upgrades")
local weapons = require("weapons")

local BITE, MERCY = 0.1, 0.4 -- health lost to a touch, and seconds before the next can hurt
local TITLE_CLOCK = 50 -- the title shows the monsters of this second, when all kinds are out
local MOURNING = 0.8 -- seconds between the end and the offer of another go

---@class survivors.Run
---@field seconds number
---@field kills integer
---@field points integer
---@field level integer
---@field floor integer The points at which this level began.
---@field goal integer The points at which the next begins.
---@field bitten number The `game.time` of the last bite.
---@field menu? survivors.Upgrade[]
---@field choice integer

local run ---@type survivors.Run
local player ---@type quiver.Object
local on_title = not options.bot

input.bind("confirm", "space", "enter", "pad:a")
input.bind("pause", "p", "escape", "pad:start")
input.bind("previous", "a", "left", "pad:left")
input.bind("next", "d", "right", "pad:right")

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
  run.menu = nil -- a menu or a pause may have been asked for in this same tick
  game.pause(false)
end, { every = 0.1 })

local function level_up()
  run.level = run.level + 1
  run.floor, run.goal = run.goal, run.goal + 20 * run.level + run.level * run.level // 2 * 10
  run.menu, run.choice = upgrades.offer(), 2
  audio.play("level_up.wav")
  game.pause(true)
end

---@param menu survivors.Upgrade[]
local function use_menu(menu)
  local step = (input.pressed("next") and 1 or 0) - (input.pressed("previous") and 1 or 0)
  if step ~= 0 then audio.play("select.wav") end
  run.choice = options.bot and math.random(#menu) or (run.choice + step - 1) % #menu + 1
  if not (input.pressed("confirm") or options.bot) then return end
  menu[run.choice].apply(player)
  effects.burst(player.x, player.y, 260, 0x78FF82)
  run.menu = nil
  game.pause(false)
end

local function play()
  local dx, dy = input.move()
  if options.bot then dx, dy = bot.move(player) end
  player.vx, player.vy = dx * player.pace, dy * player.pace
  run.seconds = options.start + game.time
  if input.pressed("pause") then
    game.pause(not game.paused)
  elseif run.points >= run.goal and not game.paused then
    level_up()
  end
end

---@return boolean
local function is_over() return not pool.alive(player) and game.time - run.bitten >= MOURNING end

function game.on_start()
  run = {
    seconds = options.start, kills = 0, points = 0, level = 1, floor = 0, goal = 40,
    bitten = -math.huge, choice = 1,
  }
  map.follow_camera()
  difficulty.start(on_title and TITLE_CLOCK or options.start)
  task.every(1, monsters.drop_stragglers)
  audio.music("music.ogg")
  if on_title then return end
  player = assert(pool.get("player", camera.x, camera.y))
  player.magnet = pool.get("magnet", { parent = player })
  weapons.arm(player)
  -- A late start comes with about the upgrades that playing would have earned.
  for _ = 1, math.min(options.start // 8, 60) do upgrades.offer()[math.random(3)].apply(player) end
end

function game.on_wave(count, level) monsters.send(level.kinds, count) end

function game.on_difficulty(level)
  if level.number > 2 then monsters.send("titan", level.number - 2) end
end

function game.on_update()
  if run.menu then
    use_menu(run.menu)
  elseif pool.alive(player) then
    play()
  elseif is_over() and (input.pressed("confirm") or options.bot) then
    on_title = false
    game.restart()
  end
end

function game.on_late_update()
  if pool.alive(player) then
    camera.x = camera.x + (player.x - camera.x) * 0.12
    camera.y = camera.y + (player.y - camera.y) * 0.12
  end
  map.follow_camera()
end

function game.on_draw()
  if on_title then
    screen.message("NEON SURVIVORS", "Move with WASD. The gun aims itself.", "Press Space to play")
    return
  end
  screen.status(run, pool.alive(player) and player.health or 0)
  if run.menu then
    screen.menu(run)
  elseif game.paused then
    screen.paused()
  elseif is_over() then
    screen.result(run)
  end
end
