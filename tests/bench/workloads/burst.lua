-- Every tick gets objects one by one, then releases them one by one. It must make no garbage.
-- Checksum: the most alive in a tick.
local n = require("arena").objects
local get, release = pool.get, pool.release

pool.define("shot", { radius = 4, prewarm = n, max = n })

local shots, total, kilobytes = {}, 0, 0

function game.on_start() collectgarbage("stop") end

function game.on_update()
  for i = 1, n do shots[i] = get("shot", i * 0.5, 360, i * 0.25, 150) end
  total = total + pool.count("shot")
  for i = 1, n do release(shots[i]) end
  if game.tick == 2 then kilobytes = collectgarbage("count") end
end

function game.on_quit()
  assert(collectgarbage("count") == kilobytes, "get and release made garbage")
  assert(pool.count("shot") == 0 and pool.stats("shot").dropped == 0, "some were not released")
  print(total / game.tick)
end
