-- Dodge the arrows. Save this file while the game runs, and the change takes effect at once.
game.config { title = "Starter", id = "starter" }
game.config { width = 1280, height = 720, background = 0x0B1020 }

local X, Y, RADIUS = 640, 360, 320 -- the arena
local PLAYER_SPEED = 300
local CYAN, GREY = 0x46EBFF, 0x8A94B8

local player ---@type quiver.Object?
local record = save.read("record") or { seconds = 0 }
local survived = 0.0

pool.define("player", { sprite = "player.png", radius = 6, max = 1, z = 2 })
pool.define("arrow", {
  sprite = "arrow.png", face = true, radius = 4, speed = 180, group = "hazard",
  prewarm = 50, max = 500, bounds = { view = 40 },
})
pool.define("spark", {
  sprite = "spark.png", color = CYAN, blend = "add", face = true, drag = 3, lifetime = 0.8,
  update = function(o) o.alpha = 1 - o.age / o.lifetime end,
})

difficulty.define {
  { at = 0, count = { 2, 4 }, interval = 0.6, kinds = { "arrow" } },
  { at = 10, count = { 3, 6 } },
  { at = 25, count = { 5, 8 }, interval = 0.4 },
}

collide.on("player", "hazard", function(victim)
  spawn.ring("spark", { x = victim.x, y = victim.y, count = 60, speed = { 100, 600 } })
  audio.play("explode.wav")
  pool.release(victim)
  if survived > record.seconds then
    record.seconds = survived
    save.write("record", record)
  end
  task.after(1.5, game.restart)
end)

function game.on_start()
  player = pool.get("player", X, Y)
  survived = 0
end

function game.on_wave(count, level)
  spawn.edge(level.kinds, { count = count, x = X, y = Y, radius = 740, jitter = math.rad(20) })
end

function game.on_update(dt)
  if not player or not pool.alive(player) then return end
  survived = game.time

  -- Head for where the keys lead, or for the nearest point inside the arena.
  local dx, dy = input.move()
  local x, y = player.x - X + dx * PLAYER_SPEED * dt, player.y - Y + dy * PLAYER_SPEED * dt
  local inside = math.min(1, (RADIUS - 12) / math.max(1, math.sqrt(x * x + y * y)))
  player.vx, player.vy = (X + x * inside - player.x) / dt, (Y + y * inside - player.y) / dt
end

function game.on_draw()
  draw.sprite("arena.png", X, Y, { color = 0x4A6CD4, scale = RADIUS / 320, z = -1 })
  draw.text(("%.1f"):format(survived), 40, 24, { size = 56, color = CYAN })
  draw.text(("best %.1f"):format(record.seconds), 40, 92, { color = GREY })
  draw.text("Move with WASD or the arrow keys", 40, 670, { size = 18, color = GREY })
end
