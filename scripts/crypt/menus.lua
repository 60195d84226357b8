-- The screens around the game: the title, the pause and the end of a run.
local scene, ui = require("quiver.scene"), require("quiver.ui")
local controls = require("controls")
local dungeon = require("dungeon")

ui.theme = { color = 0xF0F0FF, dim = 0x9496B8, accent = 0xFFE27A, panel = 0x0E0B16, veil = 0.3 }

---@param players integer
---@return function
local function play(players)
  return function()
    game.restart()
    scene.go("play", players)
  end
end

local function to_title()
  game.restart()
  scene.go("title")
end

local options = ui.button("Options", ui.options { actions = controls.actions })

scene.define("title", {
  enter = function() dungeon.look_at(dungeon.enter(1)) end,
  menu = ui.menu { title = "CRYPT",
    ui.label("Break every tomb, then take the stairs."),
    ui.button("One player", play(1)),
    ui.button("Two players", play(2)),
    options,
    ui.button("Quit", game.quit),
    ui.label("1: WASD, and the mouse or IJKL"),
    ui.label("2: the arrows, and Enter"),
  },
})

scene.define("pause", ui.menu { title = "PAUSED", on_back = scene.pop, close = "pause",
  ui.button("Go on", scene.pop),
  options,
  ui.button("Give up", to_title),
})

scene.define("over", ui.menu(function(run)
  return { title = run.escaped and "ESCAPED!" or "YOU DIED", on_back = to_title,
    ui.label(("%d slain"):format(run.kills)),
    ui.button("Play again", play(#run.players)),
    ui.button("Title", to_title),
  }
end))
