-- Prism: break the boss's three shields. Only the white dot of your ship can be hit.
game.config {
  title = "Prism", width = 1280, height = 720, background = 0x060814, interpolate = true,
}

local boss = require("boss")
local bot = require("bot")
local bullets = require("bullets")
local effects = require("effects")
local options = require("options")
local screen = require("screen")

local SPEED, SLOW_SPEED, EDGE = 300, 130, 16
local MERCY = 2.5 -- seconds of safety after a hit or a bomb
local GRAZES_A_BOMB = 250
local MOURNING = 0.8 -- seconds between the end and the offer of another go

---@class boss.Run
---@field score integer
---@field grazes integer
---@field lives integer
---@field bombs integer
---@field ended? number The `game.time` of the win or the loss.

local run ---@type boss.Run
local player ---@type quiver.Object
local enemy ---@type quiver.Object
local on_title = not options.bot

input.bind("confirm", "space", "enter", "pad:a")
input.bind("bomb", "space", "x", "pad:a")
input.bind("slow", "lshift", "rshift", "pad:x")
input.bind("pause", "p", "escape", "pad:start")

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
event.on("victory", function() run.ended = run.ended or game.time end)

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
  blast(0xFF3C5A)
  run.lives = run.lives - 1
  if run.lives > 0 then return end
  pool.release(player)
  run.ended = game.time
  game.pause(false) -- one may have been asked for in this same tick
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
  if input.pressed("pause") then game.pause(not game.paused) end
  if game.paused then return end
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

---@return boolean
local function is_over() return run.ended ~= nil and game.time - run.ended >= MOURNING end

function game.on_start()
  run = { score = 0, grazes = 0, lives = 3, bombs = 3 }
  for _ = 1, 120 do
    local x, y, near = math.random(game.width), math.random(game.height), math.random()
    pool.get("star", { x = x, y = y, vy = 15 + near * 70, scale = 0.05 + near * 0.07 })
  end
  audio.music("music.ogg")
  enemy = boss.enter(on_title and 3 or options.phase)
  if on_title then return end
  player = assert(pool.get("player", 640, 610))
  task.every(0.1, shoot, player)
end

function game.on_update()
  if on_title or (is_over() and not game.paused) then
    if pool.alive(player) then player.dx, player.dy = 0, 0 end
    if not (input.pressed("confirm") or options.bot) then return end
    on_title = false
    game.restart()
  elseif pool.alive(player) then
    play()
  end
end

function game.on_draw()
  draw.layer { z = { -1, 10 }, shader = "bloom.glsl" } -- all but the backdrop and the text
  if pool.alive(enemy) then screen.backdrop(enemy) end
  if on_title then
    screen.message("PRISM", "WASD: move    Shift: go slowly    Space: bomb", "Press Space to play")
    return
  end
  screen.status(run)
  if game.paused then
    screen.paused()
    return
  end
  if pool.alive(enemy) then screen.phase(enemy) end
  if is_over() then screen.result(run, player) end
end
