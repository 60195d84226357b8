-- The screens around the game: the title, the pause and the end of a run.
local scene, ui = require("quiver.scene"), require("quiver.ui")
local scores = require("scores")

local TITLE_CLOCK = 60 -- the title shows the arrows of this second, when all kinds are out
local GOLD = 0xFFC850

ui.theme = { width = 460, veil = 0.25, panel_alpha = 0.88 }

---@param day? integer For that day's daily run.
local function play(day)
  game.restart()
  scene.go("play", day)
end

local function to_title()
  game.restart()
  scene.go("title")
end

---@param rows table
---@param list dodge.Score[]
---@param newest? dodge.Score
local function add_scores(rows, list, newest)
  for rank, score in ipairs(list) do
    local function name() return rank .. ".  " .. (score.name == "" and "?" or score.name) end
    local color = score == newest and GOLD or nil
    table.insert(rows, ui.label(name, ("%.1f"):format(score.seconds), color))
  end
  if not list[1] then table.insert(rows, ui.label("Nobody yet")) end
end

local high_scores = ui.menu(function()
  local rows = { title = "High scores", ui.label("All time", nil, GOLD) }
  add_scores(rows, scores.list())
  table.insert(rows, ui.label("Today's daily run", nil, GOLD))
  add_scores(rows, scores.list(scores.today()))
  return rows
end)

local options = ui.button("Options", ui.options())

scene.define("title", {
  enter = function() difficulty.start(TITLE_CLOCK) end,
  menu = ui.menu { title = "ARROW DODGE",
    ui.label("Stay in the circle. Touch nothing."),
    ui.button("Play", play),
    ui.button("Daily run", function() play(scores.today()) end),
    ui.button("High scores", high_scores),
    options,
    ui.button("Quit", game.quit),
  },
})

scene.define("pause", ui.menu { title = "PAUSED", on_back = scene.pop, close = "pause",
  ui.button("Go on", scene.pop),
  options,
  ui.button("Give up", to_title),
})

scene.define("over", {
  menu = ui.menu(function(run)
    local rows = { title = ("%.1f seconds"):format(run.seconds), on_back = to_title }
    add_scores(rows, scores.list(run.day), run.score)
    table.insert(rows, run.score and ui.field("Your name", {
      value = run.score.name, max = 12, editing = true,
      on_change = function(name) scores.rename(run.score, name) end,
    }) or ui.label("Not among the best"))
    table.insert(rows, ui.button("Try again", function() play(run.day) end))
    table.insert(rows, ui.button("Title", to_title))
    return rows
  end),
  leave = scores.save,
})
