-- Shapes or text whose size changes in every frame, or never.
local count, kind = math.tointeger(game.args[1]), game.args[2]
local pace = kind:find("still") and 0 or 1
local labels, drawn = {}, 0

for i = 1, count do
  labels[i] = ""
  for _ = 1, 8 do labels[i] = labels[i] .. utf8.char(0xAC00 + math.random(0, 499) * 20) end
end

function game.on_draw()
  drawn = 0
  for i = 1, count do
    local age, x, y = (game.tick * pace + i * 7) % 60, i * 37.3 % 1280, i * 7.7 % 720
    if kind:find("rings") then
      draw.circle(x, y, 5 + age * (3 + i % 8), { thickness = (4 + i % 13) * (1 - age / 61) })
    else
      draw.text(labels[i], x, y, { size = 20 + age * 0.4 })
    end
    drawn = drawn + 1
  end
end

function game.on_quit() print(drawn) end
