-- What the workloads share: the peers' arena and spawn rule (see ../peers/README.md).
-- Every workload takes its number of objects as the first argument, and prints a checksum on quit.
local X, Y, ENTER, LEAVE, JITTER = 640, 360, 370, 520, math.rad(30)

local arena = {
  x = X, y = Y,
  objects = math.tointeger(game.args[1]) or error("give the number of objects"),
}

---Declares a type whose objects cross the arena. `scale` widens the arena.
---@param name string
---@param count integer How many to keep alive.
---@param definition quiver.Definition
---@param scale? number
function arena.stream(name, count, definition, scale)
  local enter, leave = ENTER * (scale or 1), LEAVE * (scale or 1)
  definition.prewarm, definition.max = count, count
  definition.bounds = { x = X, y = Y, radius = leave }
  pool.define(name, definition)

  local speed = definition.speed
  local wave = { x = X, y = Y, radius = enter, jitter = JITTER, speed = speed or { 150, 300 } }
  local stream = {}

  ---Starts each object at a random point of its path, which is the steady state.
  function stream.scatter()
    for _ = 1, count do
      local side, jitter = math.random() * 2 * math.pi, (2 * math.random() - 1) * JITTER
      local heading, miss = side + math.pi + jitter, enter * math.sin(jitter)
      local done = math.random() * (enter * math.cos(jitter) + math.sqrt(leave ^ 2 - miss ^ 2))
      pool.get(name, X + enter * math.cos(side) + done * math.cos(heading),
        Y + enter * math.sin(side) + done * math.sin(heading), heading,
        speed or 150 + 150 * math.random())
    end
  end

  ---Replaces those that have left.
  ---@param share? number Of the full count.
  function stream.refill(share)
    wave.count = math.floor(count * (share or 1)) - pool.count(name)
    spawn.edge(name, wave)
  end

  return stream
end

---Declares the player, and counts what overlaps it on every tick, as the peers do.
---@param which string
---@param from_tick? integer Counting starts after this one.
---@return fun(): number mean Overlaps a tick.
function arena.count_overlaps(which, from_tick)
  local overlaps = 0
  from_tick = from_tick or 0
  pool.define("player", { radius = 8, max = 1, visible = false })
  collide.on("player", which, function() overlaps = overlaps + 1 end, { every = 1 / 60 })
  function game.on_late_update()
    if game.tick <= from_tick then overlaps = 0 end
  end
  return function() return overlaps / (game.tick - from_tick) end
end

---Sets up a whole game of one kind of arrow. Checksum: overlaps with the player a tick.
---@param definition quiver.Definition
function arena.play(definition)
  local arrows = arena.stream("arrow", arena.objects, definition)
  local mean_overlaps = arena.count_overlaps("arrow")
  function game.on_start()
    pool.get("player", X, Y)
    arrows.scatter()
  end
  function game.on_update() arrows.refill() end
  function game.on_quit() print(mean_overlaps()) end
end

return arena
