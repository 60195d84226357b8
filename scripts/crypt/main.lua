-- Crypt: break every tomb, then take the stairs. The levels open in Tiled.
game.config { title = "Crypt", width = 320, height = 180, pixels = true, background = 0x1B1828 }

local bot = require("bot")
local dungeon = require("dungeon")
local effects = require("effects")
local options = require("options")
local screen = require("screen")
require("monsters")

local PACE, RELOAD, HEARTS = 72, 0.13, 5 -- pixels a second, and seconds between shots
local MERCY = 1 -- seconds after a bite before the next can hurt
local MOURNING = 0.8 -- seconds between the end and the offer of another go

---@class crypt.Run
---@field depth integer The level's number.
---@field hearts integer
---@field kills integer
---@field entered number The `game.time` at which this level began.
---@field bitten number
---@field fired number
---@field ended? number
---@field escaped? boolean

local run ---@type crypt.Run
local hero ---@type quiver.Object
local on_title = not options.bot

input.bind("confirm", "space", "enter", "pad:a")
input.bind("pause", "p", "escape", "pad:start")

pool.define("hero", {
  sprite = "art/hero.png", grid = { 16, 16 }, pivot_y = 0.75, order = "y", radius = 4.5,
  animations = { idle = { 1 }, walk = { 1, 2, 3, 4, fps = 10 } }, walls = "slide", max = 1,
})
pool.define("star", {
  sprite = "art/star.png", frames = 2, fps = 15, z = 1, radius = 2.5, speed = 190, lifetime = 2,
  trail = { seconds = 0.08, width = 2, color = 0x3C6FE0 }, prewarm = 32, fields = { bounces = 2 },
  walls = "bounce",
  on_wall = function(star, nx, ny)
    effects.sparks(star.x, star.y, 3, 0x7FE8FF)
    dungeon.strike(star.x - nx * 8, star.y - ny * 8)
    star.bounces = star.bounces - 1
    if star.bounces < 0 then pool.release(star) end
  end,
})

event.on("kill", function() run.kills = run.kills + 1 end)

---@param depth integer
local function descend(depth)
  pool.release_all()
  run.depth, run.entered = depth, game.time
  camera.x, camera.y = dungeon.enter(depth)
  if not on_title then hero = assert(pool.get("hero", camera.x, camera.y)) end
end

---@param color integer
local function finish(color)
  effects.sparks(hero.x, hero.y, 40, color)
  pool.release(hero)
  run.ended = game.time
end

collide.on("hero", "monster", function()
  if options.immortal or game.time - run.bitten < MERCY then return end
  run.bitten, run.hearts = game.time, run.hearts - 1
  effects.sparks(hero.x, hero.y, 12, 0xE83E58)
  audio.play(run.hearts > 0 and "hit.wav" or "explode.wav")
  if run.hearts == 0 then finish(0xE83E58) end
end, { every = 0.1 })

collide.on("hero", "heart", function(_, heart)
  if run.hearts == HEARTS then return end
  run.hearts = run.hearts + 1
  pool.release(heart)
  audio.play("pickup.wav")
end, { every = 0.1 })

collide.on("hero", "stairs", function()
  if pool.count("tomb") > 0 then return end
  audio.play("level_up.wav")
  if run.depth < #dungeon.levels then return descend(run.depth + 1) end
  run.escaped = true
  finish(0xFFE27A)
end, { every = 0.1 })

---With the right stick, the mouse, or I, J, K and L.
---@return number dx
---@return number dy
local function aim()
  if input.down("mouse:left") then
    local x, y = input.mouse()
    return x - game.width / 2 + camera.x - hero.x, y - game.height / 2 + camera.y - hero.y
  end
  local dx, dy = input.aim()
  return dx + (input.down("l") and 1 or 0) - (input.down("j") and 1 or 0),
    dy + (input.down("k") and 1 or 0) - (input.down("i") and 1 or 0)
end

local function play()
  local dx, dy = input.move()
  local aim_x, aim_y = aim()
  if options.bot then dx, dy, aim_x, aim_y = bot.play(hero) end
  hero.vx, hero.vy = dx * PACE, dy * PACE
  hero.animation = hero.speed > 0 and "walk" or "idle"
  hero.visible = game.time - run.bitten > MERCY or game.tick % 8 < 5
  local facing = aim_x ~= 0 and aim_x or dx
  if facing ~= 0 then hero.flip_x = facing < 0 end
  if (aim_x ~= 0 or aim_y ~= 0) and game.time - run.fired >= RELOAD then
    run.fired = game.time
    pool.get("star", hero.x, hero.y, math.atan(aim_y, aim_x) + (math.random() - 0.5) * 0.1)
    audio.play("shoot.wav", { volume = 0.3 })
  end
end

---@return boolean
local function is_over() return run.ended ~= nil and game.time - run.ended >= MOURNING end

function game.on_start()
  run = { depth = 1, hearts = HEARTS, kills = 0, entered = 0, bitten = -math.huge, fired = 0 }
  descend(options.level)
  audio.music("music.ogg")
end

function game.on_update()
  if pool.alive(hero) then
    if input.pressed("pause") then game.pause(not game.paused) end
    if not game.paused then play() end
  elseif (on_title or is_over()) and (input.pressed("confirm") or options.bot) then
    on_title = false
    game.restart()
  end
end

function game.on_late_update() dungeon.look_at(pool.alive(hero) and hero or camera) end

function game.on_draw()
  if on_title then return screen.title() end
  screen.status(run, HEARTS)
  if game.paused then
    screen.message("PAUSED", "", "PRESS P TO GO ON")
  elseif is_over() then
    screen.message(run.escaped and "ESCAPED!" or "YOU DIED", ("%d SLAIN"):format(run.kills),
      "PRESS SPACE TO PLAY AGAIN")
  end
end
