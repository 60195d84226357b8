-- Never edit this game: ../frozen2.replay, of format 2, must play with it in every release. All
-- that the format added goes into objects, where the hash sees it.
game.config { id = "frozen2" }

local chance, began = require("quiver.random").new(3), game.date()

pool.define("note", { lifetime = 0.5, fields = { text = "" } })
pool.define("dot", { lifetime = 1, radius = 3 })

local function note(...) pool.get("note").text = table.concat({ ... }, " ") end

function game.on_start()
  note(began.year, began.yday, began.sec, input.label("w"))
  input.typing(true)
  task.every(0.25, function()
    spawn.ring("dot", { count = 3, layers = 2, speed = { 20, 20 + chance:random(80) } })
  end)
end

function game.on_update()
  note(input.text(), input.composing(), tostring(game.window().fullscreen))
  note(input.any_pressed { sticks = true } or "", tostring(input.down("pad2:a")), input.move(2))
  pool.freeze("dot", input.down("pad2:a"))
  if input.pressed("p") then
    save.write("slot", {})
    note(game.date().min, table.unpack(save.list()))
    note(tostring(save.delete("slot")))
    game.restart { seed = 5 }
  end
end
