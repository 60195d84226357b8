-- An `update` with ten field accesses, half of them writes, or with none.
-- The second argument picks which. Checksum: the objects that each tick updated.
local n = require("arena").objects

local calls = 0
local updates = {
  none = function() calls = calls + 1 end,
  builtin = function(o)
    calls = calls + 1
    o.x, o.y, o.x, o.y, o.rotation = o.y, o.x, o.y, o.x, o.rotation
  end,
  declared = function(o)
    calls = calls + 1
    o.hp, o.heat, o.hp, o.heat, o.hp = o.heat, o.hp, o.heat, o.hp, o.heat
  end,
}

pool.define("thing", {
  prewarm = n, max = n, fields = { hp = 3, heat = 0.5 },
  update = updates[game.args[2]] or error("give none, builtin or declared"),
})

function game.on_start() spawn.ring("thing", { count = n, x = 640, y = 360, radius = 100 }) end

function game.on_quit() print(calls / game.tick) end
