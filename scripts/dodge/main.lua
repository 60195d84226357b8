-- Arrow Dodge: stay in the circle and touch nothing.
game.config {
  title = "Arrow Dodge", id = "arrow-dodge", width = 1280, height = 720, background = 0x060814,
}

local arena = require("arena")
local arrows = require("arrows")
local best = require("best")
local bot = require("bot")
local effects = require("effects")
local options = require("options")
local screen = require("screen")

local SPEED, SLOW_SPEED = 280, 130
local TITLE_CLOCK = 60 -- the title shows the arrows of this second, when all kinds are out
local MOURNING = 0.6 -- seconds between a hit and the offer of another go

---@class dodge.Run
---@field seconds number survived so far
---@field close_calls integer
---@field ended? number the `game.time` of the hit

local run ---@type dodge.Run
local player ---@type quiver.Object?
local on_title = not options.bot

input.bind("confirm", "space", "enter", "mouse:left", "pad:a", "pad:start")
input.bind("pause", "p", "escape", "pad:start")
input.bind("slow", "lshift", "rshift", "pad:leftshoulder", "pad:rightshoulder")

audio.load("select.wav", "graze.wav", "level_up.wav", "explode.wav")

pool.define("player", {
  sprite = "player.png", radius = 6, z = 2, prewarm = 1, max = 1,
  update = function(o, dt)
    local dx, dy = input.move()
    if options.bot then dx, dy = bot.move(o) end
    local step = (input.down("slow") and SLOW_SPEED or SPEED) * dt
    o.x, o.y = arena.clamp(o.x + dx * step, o.y + dy * step, 12)
  end,
})

collide.on("player", "arrow", function(_, _, x, y)
  run.close_calls = run.close_calls + 1
  effects.sparks(x, y, 5, 160, 0xBFF6FF)
  audio.play("graze.wav", { pan = (x - arena.x) / arena.radius / 2 })
end, { margin = 14 })

collide.on("player", "arrow", function(victim, _, x, y)
  if options.immortal then return end
  effects.explode(x, y)
  audio.play("explode.wav")
  for arrow in pool.each("arrow") do effects.sparks(arrow.x, arrow.y, 1, 60, 0xFFAA32) end
  pool.release(victim)
  pool.release_all("arrow")
  difficulty.stop()
  game.pause(false) -- one may have been asked for in this same tick
  run.close_calls = run.close_calls - 1 -- that one was more than close
  run.ended = game.time
  event.emit("score", run.seconds) -- for a program that embeds the game
  best.offer(run.seconds)
end)

---@return boolean
local function is_over() return run.ended ~= nil and game.time - run.ended >= MOURNING end

function game.on_start()
  run = { seconds = options.start, close_calls = 0 }
  difficulty.start(on_title and TITLE_CLOCK or options.start)
  if not on_title then player = pool.get("player", arena.x, arena.y) end
  audio.music("music.ogg", { volume = 0.6 })
end

function game.on_quit() best.offer(run.seconds) end

game.on_wave = arrows.launch

function game.on_difficulty(level, previous)
  if not previous then return end
  effects.shockwave(arena.x, arena.y, level.color)
  audio.play("level_up.wav")
end

function game.on_update()
  if player and pool.alive(player) then
    run.seconds = options.start + game.time
    if not game.paused then pool.get("trail", player.x, player.y) end
    if input.pressed("pause") then game.pause(not game.paused) end
  elseif (on_title or is_over()) and (input.pressed("confirm") or options.bot) then
    on_title = false
    audio.play("select.wav")
    game.restart()
  end
end

function game.on_draw()
  local level = difficulty.level()
  screen.arena(level)
  if on_title then
    screen.message("ARROW DODGE", "Move with WASD, arrows or a gamepad", "Press Space to play")
    return
  end
  screen.status(run, best.seconds, level)
  if game.paused then
    screen.message("PAUSED", "The arrows will wait", "Press P to go on")
  elseif is_over() then
    local result = run.seconds >= best.seconds and "%.1f seconds: your best" or "%.1f seconds"
    screen.message("GAME OVER", result:format(run.seconds), "Press Space to try again")
  elseif run.ended then
    screen.flash(game.time - run.ended)
  end
end
