-- Crypt: break every tomb, then take the stairs. The levels open in Tiled.
game.config {
  title = "Crypt", id = "quiver-crypt", width = 320, height = 180, pixels = true,
  background = 0x1B1828,
}

input.bind("pause", "p", "escape", "pad:start")

local scene = require("quiver.scene")
local bot = require("bot")
local controls = require("controls")
local dungeon = require("dungeon")
local effects = require("effects")
local options = require("options")
local screen = require("screen")
require("menus")
require("monsters")

local PACE, RELOAD, HEARTS = 72, 0.13, 5 -- pixels a second, and seconds between shots
local MERCY = 1 -- seconds after a bite before the next can hurt
local MOURNING = 0.8 -- seconds between the end and the offer of another go
local LOOKS = { { "art/hero.png", 0x3C6FE0 }, { "art/second_hero.png", 0xF08A3C } }

---@class crypt.Player
---@field color integer
---@field hearts integer
---@field bitten number The `game.time` of the last bite.
---@field fired number

---@class crypt.Run
---@field players crypt.Player[]
---@field depth integer The level's number.
---@field kills integer
---@field entered number The `game.time` at which this level began.
---@field ended? boolean
---@field escaped? boolean

local run ---@type crypt.Run

-- The view follows the point between the heroes, and neither can leave it.
pool.define("hero", {
  sprite = "art/hero.png", grid = { 16, 16 }, pivot_y = 0.75, order = "y", radius = 4.5,
  animations = { idle = { 1 }, walk = { 1, 2, 3, 4, fps = 10 } }, max = 2, fields = { player = 1 },
  walls = "slide", bounds = { view = -4, edge = "stop" },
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

---A player who has fallen comes back on the next level, with one heart.
---@param depth integer
local function descend(depth)
  pool.release_all()
  run.depth, run.entered = depth, game.time
  local x, y = dungeon.enter(depth)
  dungeon.look_at(x, y)
  for number, player in ipairs(run.players) do
    local beside = (2 * number - #run.players - 1) * 6
    pool.get("hero", { x = x + beside, y = y, sprite = LOOKS[number][1], player = number })
    player.hearts = math.max(player.hearts, 1)
  end
end

---The run ends with the last hero.
---@param hero quiver.Object
---@param color integer
local function remove(hero, color)
  effects.sparks(hero.x, hero.y, 40, color)
  pool.release(hero)
  if pool.count("hero") > 0 then return end
  run.ended = true
  task.after(MOURNING, options.bot and game.restart or function() scene.push("over", run) end)
end

collide.on("hero", "monster", function(hero)
  local player = run.players[hero.player]
  if options.immortal or game.time - player.bitten < MERCY then return end
  player.bitten, player.hearts = game.time, player.hearts - 1
  effects.sparks(hero.x, hero.y, 12, 0xE83E58)
  audio.play(player.hearts > 0 and "hit.wav" or "explode.wav")
  if player.hearts == 0 then remove(hero, 0xE83E58) end
end, { every = 0.1 })

collide.on("hero", "heart", function(hero, heart)
  local player = run.players[hero.player]
  if player.hearts == HEARTS then return end
  player.hearts = player.hearts + 1
  pool.release(heart)
  audio.play("pickup.wav")
end, { every = 0.1 })

collide.on("hero", "stairs", function()
  if pool.count("tomb") > 0 then return end
  audio.play("level_up.wav")
  if run.depth < #dungeon.levels then return descend(run.depth + 1) end
  run.escaped = true
  for hero in pool.each("hero") do remove(hero, 0xFFE27A) end
end, { every = 0.1 })

---@param hero quiver.Object
local function steer(hero)
  local player = run.players[hero.player]
  local read = options.bot and bot.play or controls.read
  local dx, dy, aim_x, aim_y = read(hero, hero.player, #run.players)
  hero.vx, hero.vy = dx * PACE, dy * PACE
  hero.animation = hero.speed > 0 and "walk" or "idle"
  hero.visible = game.time - player.bitten > MERCY or game.tick % 8 < 5
  local facing = aim_x ~= 0 and aim_x or dx
  if facing ~= 0 then hero.flip_x = facing < 0 end
  if (aim_x ~= 0 or aim_y ~= 0) and game.time - player.fired >= RELOAD then
    player.fired = game.time
    pool.get("star", hero.x, hero.y, math.atan(aim_y, aim_x) + (math.random() - 0.5) * 0.1)
    audio.play("shoot.wav", { volume = 0.3 })
  end
end

scene.define("play", {
  enter = function(count)
    run = { players = {}, depth = 1, kills = 0, entered = 0 }
    for number = 1, count do
      local color = LOOKS[number][2]
      run.players[number] = { color = color, hearts = HEARTS, bitten = -math.huge, fired = 0 }
    end
    descend(options.level)
  end,
  update = function()
    for hero in pool.each("hero") do steer(hero) end
    if input.pressed("pause") and not run.ended then scene.push("pause") end
  end,
  draw = function() screen.status(run, HEARTS) end,
})

scene.go(options.bot and "play" or "title", 1)

function game.on_start() audio.music("music.ogg") end

function game.on_late_update()
  local x, y, count = 0.0, 0.0, pool.count("hero")
  for hero in pool.each("hero") do x, y = x + hero.x / count, y + hero.y / count end
  if count > 0 then dungeon.look_at(x, y) end
end
