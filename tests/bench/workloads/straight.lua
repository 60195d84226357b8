-- N arrows cross the arena in straight lines; those that leave are replaced.
-- Arguments: N. Prints the mean number of hits a tick.
local N = math.tointeger(game.args[1]) or error("give the number of objects")
local X, Y, ENTER, LEAVE, JITTER = 640, 360, 370, 520, math.rad(30)

pool.define("player", { radius = 8, max = 1 })
pool.define("arrow", {
  radius = 4, prewarm = N, max = N, bounds = { x = X, y = Y, radius = LEAVE },
})

-- The peers count every overlap on every tick, so this rule repeats on every tick too.
local hits = 0
collide.on("player", "arrow", function() hits = hits + 1 end, { every = 1 / 60 })

local wave = { x = X, y = Y, radius = ENTER, jitter = JITTER, speed = { 150, 300 } }

local function get_along_path()
  local side, jitter = math.random() * 2 * math.pi, (2 * math.random() - 1) * JITTER
  local heading = side + math.pi + jitter
  local length = ENTER * math.cos(jitter) + math.sqrt(LEAVE ^ 2 - (ENTER * math.sin(jitter)) ^ 2)
  local done = math.random() * length
  pool.get("arrow", X + ENTER * math.cos(side) + done * math.cos(heading),
    Y + ENTER * math.sin(side) + done * math.sin(heading), heading, 150 + 150 * math.random())
end

function game.on_start()
  pool.get("player", X, Y)
  for _ = 1, N do get_along_path() end
end

function game.on_update()
  wave.count = N - pool.count("arrow")
  spawn.edge("arrow", wave)
end

function game.on_quit() print(hits / game.tick) end
