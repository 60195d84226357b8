-- Arrow Dodge: stay in the circle and touch nothing.
game.config {
  title = "Arrow Dodge", id = "arrow-dodge", width = 1280, height = 720, background = 0x060814,
}

input.bind("pause", "p", "escape", "pad:start")
input.bind("slow", "lshift", "rshift", "pad:leftshoulder", "pad:rightshoulder")

local scene = require("quiver.scene")
local arena = require("arena")
local arrows = require("arrows")
local bot = require("bot")
local effects = require("effects")
local options = require("options")
local scores = require("scores")
local screen = require("screen")
require("menus")

local SPEED, SLOW_SPEED = 280, 130
local MOURNING = 0.9 -- seconds between a hit and the offer of another go

---@class dodge.Run
---@field seconds number survived so far
---@field close_calls integer
---@field day? integer the date of a daily run
---@field ended? number the `game.time` of the hit
---@field score? dodge.Score its place among the best

local run = { seconds = 0, close_calls = 0 } ---@type dodge.Run
local player ---@type quiver.Object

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

-- For --stats and --seeds. Only the first life counts: the last is cut short by the end of the run.
local reported = false
local function report()
  if not reported then game.report { survived = run.seconds, close_calls = run.close_calls } end
  reported = true
end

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
  run.close_calls = run.close_calls - 1 -- that one was more than close
  run.ended = game.time
  event.emit("score", run.seconds) -- for a program that embeds the game
  scores.offer(run)
  report()
  if options.once then game.quit() end
  task.after(MOURNING, options.bot and game.restart or function() scene.push("over", run) end)
end)

game.on_wave = arrows.launch

function game.on_difficulty(level, previous)
  if not previous then return end
  effects.shockwave(arena.x, arena.y, level.color)
  audio.play("level_up.wav")
end

scene.define("play", {
  enter = function(day)
    if day then math.randomseed(day) end -- the same arrows for everyone
    run = { seconds = options.start, close_calls = 0, day = day }
    difficulty.start(options.start)
    player = assert(pool.get("player", arena.x, arena.y))
  end,
  update = function()
    if run.ended then return end
    run.seconds = options.start + game.time
    pool.get("trail", player.x, player.y)
    if input.pressed("pause") then scene.push("pause") end
  end,
  draw = function() screen.status(run, scores.list(run.day)[1], difficulty.level()) end,
  leave = function() scores.offer(run) end,
})

scene.go(options.bot and "play" or "title")

function game.on_start() audio.music("music.ogg", { volume = 0.6 }) end
function game.on_draw() screen.arena(difficulty.level()) end
game.on_quit = report
