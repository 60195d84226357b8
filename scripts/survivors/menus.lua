-- The screens around the game: the title, the pause and the end of a run.
local scene, ui = require("quiver.scene"), require("quiver.ui")

local TITLE_CLOCK = 50 -- the title shows the monsters of this second, when all kinds are out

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
  enter = function() difficulty.start(TITLE_CLOCK) end,
  menu = ui.menu { title = "NEON SURVIVORS",
    ui.label("Keep moving. The gun aims itself."),
    ui.button("Play", play),
    options,
    ui.button("Quit", game.quit),
  },
})

-- It keeps to one side, so that the player can study the swarm.
scene.define("pause", ui.menu { title = "PAUSED", on_back = scene.pop, close = "pause",
  theme = { x = 170, width = 300, veil = 0 },
  ui.button("Go on", scene.pop),
  options,
  ui.button("Give up", to_title),
})

scene.define("over", ui.menu(function(run)
  return { title = "OVERRUN", on_back = to_title,
    ui.label("Level", run.level),
    ui.label("Kills", run.kills),
    ui.label("Points", run.points),
    ui.button("Try again", play),
    ui.button("Title", to_title),
  }
end))
