-- The screens around the game: the title, the pause and the end of a run.
local scene, ui = require("quiver.scene"), require("quiver.ui")
local boss = require("boss")

ui.theme = { width = 480, veil = 0.2, panel_alpha = 0.9 }

local function play()
  game.restart()
  scene.go("play")
end

local function to_title()
  game.restart()
  scene.go("title")
end

local options = ui.button("Options", ui.options())

scene.define("title", {
  enter = function() boss.enter(3) end,
  menu = ui.menu { title = "PRISM", theme = { y = 540 },
    ui.label(function()
      return ("%s: go slowly     %s: bomb"):format(input.label("slow"), input.label("bomb"))
    end),
    ui.button("Play", play),
    options,
    ui.button("Quit", game.quit),
  },
})

-- It keeps to one side, so that the player can study the field.
scene.define("pause", ui.menu { title = "PAUSED", on_back = scene.pop, close = "pause",
  theme = { x = 170, width = 300, veil = 0 },
  ui.button("Go on", scene.pop),
  options,
  ui.button("Give up", to_title),
})

scene.define("over", ui.menu(function(run)
  return { title = run.lives > 0 and "VICTORY" or "SHOT DOWN", on_back = to_title,
    ui.label("Points", run.score),
    ui.label("Grazes", run.grazes),
    ui.button("Play again", play),
    ui.button("Title", to_title),
  }
end))
