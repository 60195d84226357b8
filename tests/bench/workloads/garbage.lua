-- Straight arrows in a game that keeps as many Lua tables alive, and in every tick replaces one
-- in a hundred of them and makes as many strings.
local arena = require("arena")
arena.play { radius = 4 }

local ROW = 250
local rows = {}
for r = 1, math.ceil(arena.objects / ROW) do
  rows[r] = {}
  for i = 1, ROW do rows[r][i] = { score = i, label = "" } end
end

local refill = game.on_update

function game.on_update(dt)
  refill(dt)
  for i = 1, arena.objects // 100 do
    rows[math.random(#rows)][math.random(ROW)] = { score = i, label = game.tick .. ":" .. i }
  end
end
