-- The best times, kept between runs: of all days, and of today's daily run.
local options = require("options")

local KEPT = 5
local fair = not options.bot and not options.immortal and options.start == 0

---@alias dodge.Score { name: string, seconds: number }

---@param list any
---@return dodge.Score[]
local function valid_scores(list)
  local kept = {}
  for _, score in ipairs(type(list) == "table" and list or {}) do
    if type(score) == "table" and type(score.seconds) == "number" then
      local is_named = type(score.name) == "string" and utf8.len(score.name)
      kept[#kept + 1] = { name = is_named and score.name or "", seconds = score.seconds }
    end
  end
  return kept
end

local found = save.read("best") or {} -- the engine warns if it cannot be read or written
local saved = {
  runs = valid_scores(found.runs or { found }), -- a save may hold just one time, with no name
  daily = valid_scores(found.daily), day = found.day,
  name = type(found.name) == "string" and utf8.len(found.name) and found.name or "",
}

local scores = {}

---@return integer The date as 20261231.
function scores.today()
  local date = game.date()
  return date.year * 10000 + date.month * 100 + date.day
end

---Best first.
---@param day? integer For that day's daily run.
---@return dodge.Score[]
function scores.list(day)
  if not day then return saved.runs end
  return saved.day == day and saved.daily or {}
end

function scores.save()
  if fair then save.write("best", saved) end
end

---Enters a run, if it is among the best, under the name that was last typed.
---@param run dodge.Run
function scores.offer(run)
  local list, rank = scores.list(run.day), 1
  while list[rank] and list[rank].seconds >= run.seconds do rank = rank + 1 end
  if run.score or run.seconds < 1 or rank > KEPT then return end
  run.score = { name = saved.name, seconds = run.seconds }
  table.insert(list, rank, run.score)
  list[KEPT + 1] = nil
  if run.day then saved.day, saved.daily = run.day, list end
  scores.save()
end

---@param score dodge.Score
---@param name string
function scores.rename(score, name) score.name, saved.name = name, name end

return scores
