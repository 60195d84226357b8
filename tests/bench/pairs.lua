-- Loops over one table with `pairs`, as a game or under stock Lua. Takes "sequence" or "names",
-- then the number of keys. Prints the keys visited in a tick, after its seconds under stock Lua.
-- luacheck: read globals arg os
local kind, count = table.unpack(game and game.args or arg)
local VISITS, TICKS = 16000, 60

local map, visits = {}, 0
for i = 1, tonumber(count) do
  map[kind == "names" and "key" .. i or i] = 1
end

local function tick()
  local sum = 0
  for _ = 1, VISITS // count do
    for _, value in pairs(map) do
      sum = sum + value
    end
  end
  visits = sum
end

if game then
  game.on_update = tick
  function game.on_quit() print(visits) end
else
  local times = {}
  for i = 1, TICKS do
    local start = os.clock()
    tick()
    times[i] = os.clock() - start
  end
  table.sort(times)
  print(times[TICKS // 2], visits)
end
