-- Everything that is drawn besides the objects, which the engine draws itself.
local arena = require("arena")
local levels = require("levels")

local BRIGHT, DIM, ACCENT = 0xF2F6FF, 0x8490B4, 0x46EBFF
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
---@param best number
---@param level quiver.Level
function screen.status(run, best, level)
  label("TIME", LEFT, 40, 16, DIM, "left")
  label(("%.1f"):format(run.seconds), LEFT, 60, 60, BRIGHT, "left")
  label(("BEST  %.1f"):format(math.max(best, run.seconds)), LEFT, 132, 16, DIM, "left")
  label(("CLOSE CALLS  %d"):format(run.close_calls), LEFT, 156, 16, DIM, "left")
  label("LEVEL", RIGHT, 40, 16, DIM, "right")
  label(tostring(level.number), RIGHT, 60, 60, level.color, "right")
  progress(run.seconds, level.color)
  for i, kind in ipairs(LEGEND) do
    local y, count = 530 + i * 34, pool.count(kind[1])
    draw.sprite(kind[2], LEFT + 40, y + 9, { scale = 0.7, alpha = count > 0 and 1 or 0.3 })
    label(("%s  %d"):format(kind[1], count), LEFT + 68, y, 16, DIM, "left")
  end
  label("Shift: go slowly", RIGHT, 642, 16, DIM, "right")
  label("P: pause", RIGHT, 666, 16, DIM, "right")
end

---Dims the arena under a heading, a line of detail and a prompt.
---@param heading string
---@param detail string
---@param prompt string
function screen.message(heading, detail, prompt)
  draw.circle(arena.x, arena.y, arena.radius - 3, { color = 0x060814, alpha = 0.6, z = 3.5 })
  draw.sprite("glow.png", arena.x, 300, { scale = 9, color = ACCENT, alpha = 0.15, blend = "add" })
  label(heading, arena.x, 256, 68, BRIGHT)
  draw.rect(arena.x - 60, 348, 120, 2, { color = ACCENT })
  label(detail, arena.x, 372, 22, BRIGHT)
  label(prompt, arena.x, 440, 22, ACCENT)
end

---@param since_hit number seconds
function screen.flash(since_hit)
  local alpha = 0.35 * math.max(0, 1 - since_hit / 0.3)
  draw.rect(0, 0, game.width, game.height, { color = 0xFF3C5A, alpha = alpha })
end

return screen
