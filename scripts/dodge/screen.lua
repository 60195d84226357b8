-- Everything that is drawn besides the objects, which the engine draws itself.
local arena = require("arena")
local levels = require("levels")

local BRIGHT, DIM, RED = 0xF2F6FF, 0x8490B4, 0xFF3C5A
local LEFT, RIGHT = 48, 1232
local LEGEND = {
  { "normal", "arrow.png" }, { "fast", "arrow_fast.png" },
  { "large", "arrow_large.png" }, { "homing", "arrow_homing.png" },
}

local screen = {}

---@param text string
---@param x number
---@param y number
---@param size number
---@param color integer
---@param align? quiver.Align
local function label(text, x, y, size, color, align)
  draw.text(text, x, y, { size = size, color = color, align = align or "center" })
end

---@param level quiver.Level
function screen.arena(level)
  local x, y = arena.x, arena.y
  draw.sprite("glow.png", x, y, { scale = 26, color = level.color, alpha = 0.1, z = -3 })
  draw.sprite("arena.png", x, y, { color = level.color, z = -2 })
  draw.circle(x, y, arena.radius, { thickness = 1.5, alpha = 0.7, z = -1 })
end

---One bar for each level, filling as it goes by.
---@param seconds number
---@param color integer
local function progress(seconds, color)
  for number, level in ipairs(levels) do
    local x, following = RIGHT - (#levels - number + 1) * 30 + 4, levels[number + 1]
    local done = (seconds - level.at) / (following and following.at - level.at or 1)
    draw.rect(x, 136, 26, 5, { color = DIM, alpha = 0.25 })
    if done > 0 then draw.rect(x, 136, 26 * math.min(done, 1), 5, { color = color }) end
  end
end

---@param run dodge.Run
---@param best? dodge.Score
---@param level quiver.Level
function screen.status(run, best, level)
  local flash = run.ended and 1 - (game.time - run.ended) / 0.3 or 0
  if flash > 0 and not game.paused then
    draw.rect(0, 0, game.width, game.height, { color = RED, alpha = 0.35 * flash })
  end
  local record = math.max(best and best.seconds or 0, run.seconds)
  label(run.day and "DAILY RUN" or "TIME", LEFT, 40, 16, DIM, "left")
  label(("%.1f"):format(run.seconds), LEFT, 60, 60, BRIGHT, "left")
  label(("BEST  %.1f"):format(record), LEFT, 132, 16, DIM, "left")
  label(("CLOSE CALLS  %d"):format(run.close_calls), LEFT, 156, 16, DIM, "left")
  label("LEVEL", RIGHT, 40, 16, DIM, "right")
  label(tostring(level.number), RIGHT, 60, 60, level.color, "right")
  progress(run.seconds, level.color)
  for i, kind in ipairs(LEGEND) do
    local y, count = 530 + i * 34, pool.count(kind[1])
    draw.sprite(kind[2], LEFT + 40, y + 9, { scale = 0.7, alpha = count > 0 and 1 or 0.3 })
    label(("%s  %d"):format(kind[1], count), LEFT + 68, y, 16, DIM, "left")
  end
  label(input.label("slow") .. ": go slowly", RIGHT, 642, 16, DIM, "right")
  label(input.label("pause") .. ": pause", RIGHT, 666, 16, DIM, "right")
end

return screen
