-- Prism: break the boss's three shields. Only the white dot of your ship can be hit.
game.config {
  title = "Prism", id = "quiver-prism", width = 1280, height = 720, background = 0x060814,
  interpolate = true,
}

input.bind("bomb", "space", "x", "pad:a")
input.bind("slow", "lshift", "rshift", "pad:x")
input.bind("pause", "p", "escape", "pad:start")

local scene = require("quiver.scene")
local boss = require("boss")
local bot = require("bot")
local bullets = require("bullets")
local effects = require("effects")
local options = require("options")
local screen = require("screen")
require("menus")

local SPEED, SLOW_SPEED, EDGE = 300, 130, 16
local MERCY = 2.5 -- seconds of safety after a hit or a bomb
local GRAZES_A_BOMB = 250
local MOURNING = 0.8 -- seconds between the end and the offer of another go

---@class boss.Run
---@field score integer
---@field grazes integer
---@field lives integer
---@field bombs integer
---@field ended? boolean

local run ---@type boss.Run
local player ---@type quiver.Object

pool.define("player", {
  sprite = "sprites/ship.png", frames = 4, fps = 20, radius = 2.5, z = 3.5, prewarm = 1, max = 1,
  fields = { dx = 0, dy = 0, safe_until = 0 },
  motion = function(o, dt)
    o.x = math.max(EDGE, math.min(game.width - EDGE, o.x + o.dx * dt))
    o.y = math.max(EDGE, math.min(game.height - EDGE, o.y + o.dy * dt))
    o.collides = o.age >= o.safe_until
    o.alpha = o.collides and 1 or 0.55 + 0.3 * math.sin(o.age * 25)
  end,
})
pool.define("bolt", {
  sprite = "sprites/bolt.png", face = true, blend = "add", alpha = 0.6, z = 2, radius = 4,
  speed = 1000, bounds = { view = 30 }, prewarm = 64,
})
pool.define("star", {
  sprite = "glow.png", blend = "add", color = 0x8490FF, z = -1, prewarm = 120, max = 120,
  motion = function(o)
    if o.y > game.height + 8 then pool.place(o, o.x, -8) end
  end,
})

event.on("score", function(points) run.score = run.score + points end)

local function finish()
  if run.ended then return end
  run.ended = true
  task.after(MOURNING, options.bot and game.restart or function() scene.push("over", run) end)
end

event.on("victory", finish)

collide.on("player", "hazard", function(_, _, x, y)
  run.grazes, run.score = run.grazes + 1, run.score + 50
  if run.grazes % GRAZES_A_BOMB == 0 then run.bombs = math.min(run.bombs + 1, 5) end
  effects.sparks(x, y, 2, 240, 0xBFF6FF)
  audio.play("graze.wav", { volume = 0.3 })
end, { margin = 18 })

---Clears the screen and gives the player a moment to recover.
---@param color integer
local function blast(color)
  player.safe_until, player.collides = player.age + MERCY, false
  effects.burst(player.x, player.y, 200, color)
  bullets.wipe(player.x, player.y, color)
end

collide.on("player", "hazard", function()
  if options.immortal or run.ended then return end
  audio.play("explode.wav")
  effects.hit_stop(0.2)
  blast(0xFF3C5A)
  run.lives = run.lives - 1
  if run.lives > 0 then return end
  effects.slow_motion(0.6)
  pool.release(player)
  finish()
end)

---@param ship quiver.Object
local function shoot(ship)
  if run.ended then return end
  spawn.fan("bolt", {
    x = ship.x, y = ship.y - 16, count = 3, angle = -math.pi / 2, spread = 0.14,
    set = { owner = ship },
  })
end

local function play()
  if not pool.alive(player) then return end
  if input.pressed("pause") then scene.push("pause") end
  local dx, dy = input.move()
  local bombing = input.pressed("bomb")
  if options.bot then
    dx, dy = bot.move(player)
    bombing = not options.immortal and bot.wants_bomb(player)
  end
  local speed = input.down("slow") and SLOW_SPEED or SPEED
  player.dx, player.dy = dx * speed, dy * speed
  if bombing and run.bombs > 0 and player.collides then
    run.bombs = run.bombs - 1
    audio.play("bomb.wav")
    blast(0x46EBFF)
  end
end

scene.define("play", {
  enter = function()
    run = { score = 0, grazes = 0, lives = 3, bombs = 3 }
    boss.enter(options.phase)
    player = assert(pool.get("player", 640, 610))
    task.every(0.1, shoot, player)
  end,
  update = play,
  draw = function()
    screen.status(run)
    for enemy in pool.each("boss") do screen.phase(enemy) end
  end,
})

scene.go(options.bot and "play" or "title")

function game.on_start()
  for _ = 1, 120 do
    local x, y, near = math.random(game.width), math.random(game.height), math.random()
    pool.get("star", { x = x, y = y, vy = 15 + near * 70, scale = 0.05 + near * 0.07 })
  end
  audio.music("music.ogg")
end

function game.on_draw()
  draw.layer { z = { -1, 10 }, shader = "bloom.glsl" } -- all but the backdrop and the text
  for enemy in pool.each("boss") do screen.backdrop(enemy) end
end
