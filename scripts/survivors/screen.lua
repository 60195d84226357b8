-- Everything that is drawn besides the objects, which the engine draws itself.
local BRIGHT, DIM, ACCENT, DARK = 0xF2F6FF, 0x8490B4, 0x46EBFF, 0x060814
local GREEN, RED, PANEL, RIM = 0x78FF82, 0xFF3C5A, 0x0C1230, 0x2A3560
local LEFT, MIDDLE, RIGHT = 32, 640, 1248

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

---@param x number
---@param y number
---@param width number
---@param share number
---@param color integer
local function bar(x, y, width, share, color)
  draw.rect(x, y, width, 6, { color = DIM, alpha = 0.25 })
  if share > 0 then draw.rect(x, y, width * math.min(share, 1), 6, { color = color }) end
end

---@param color integer
---@param alpha number
local function veil(color, alpha)
  draw.rect(0, 0, game.width, game.height, { color = color, alpha = alpha })
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param run survivors.Run
---@param health number From 0 to 1.
function screen.status(run, health)
  local flash = 1 - (game.time - run.bitten) / 0.25
  if flash > 0 then veil(RED, 0.2 * flash) end
  draw.rect(0, 0, game.width, 66, { color = DARK, alpha = 0.8 })
  bar(0, 0, game.width, (run.points - run.floor) / (run.goal - run.floor), GREEN)
  label(("LEVEL %d"):format(run.level), LEFT, 22, 24, GREEN, "left")
  bar(LEFT + 130, 34, 200, health, health > 0.35 and ACCENT or RED)
  label(("%d:%02d"):format(run.seconds // 60, run.seconds // 1 % 60), MIDDLE, 14, 38, BRIGHT)
  label(counted(run.kills, "kill"), RIGHT - 190, 26, 18, DIM, "right")
  label(counted(run.points, "point"), RIGHT, 22, 24, BRIGHT, "right")
end

---@param run survivors.Run
function screen.menu(run)
  veil(DARK, 0.8)
  label(("LEVEL %d"):format(run.level), MIDDLE, 130, 60, GREEN)
  for i, upgrade in ipairs(run.menu) do
    local x, chosen = MIDDLE + (i - 2) * 290, i == run.choice
    local y, edge = chosen and 240 or 252, chosen and ACCENT or RIM
    draw.rect(x - 130, y, 260, 260, { color = PANEL, alpha = 0.95 })
    draw.rect(x - 130, y, 260, 260, { color = edge, thickness = 2 })
    draw.sprite("glow.png", x, y + 85, { scale = 3.5, color = edge, alpha = 0.4, blend = "add" })
    draw.sprite(upgrade.icon, x, y + 85, { scale = 1.6 })
    label(upgrade.name, x, y + 160, 28, BRIGHT)
    label(upgrade.detail, x, y + 205, 17, chosen and ACCENT or DIM)
  end
  label("Left and right to choose, Space to take", MIDDLE, 560, 20, DIM)
end

---Keeps to the top edge, so that the player can study the swarm.
function screen.paused()
  draw.rect(0, 66, game.width, 70, { color = DARK, alpha = 0.8 })
  label("PAUSED", MIDDLE, 68, 32, BRIGHT)
  label("Press P to go on", MIDDLE, 106, 18, ACCENT)
end

---Dims the map under a panel with a heading, a line of detail and a prompt.
---@param heading string
---@param detail string
---@param prompt string
function screen.message(heading, detail, prompt)
  veil(DARK, 0.45)
  draw.rect(MIDDLE - 340, 226, 680, 268, { color = PANEL, alpha = 0.97 })
  draw.rect(MIDDLE - 340, 226, 680, 268, { color = RIM, thickness = 2 })
  draw.sprite("glow.png", MIDDLE, 300, { scale = 12, color = ACCENT, alpha = 0.15, blend = "add" })
  label(heading, MIDDLE, 256, 68, BRIGHT)
  draw.rect(MIDDLE - 60, 348, 120, 2, { color = ACCENT })
  label(detail, MIDDLE, 372, 22, BRIGHT)
  label(prompt, MIDDLE, 440, 22, ACCENT)
end

---@param run survivors.Run
function screen.result(run)
  local kills, points = counted(run.kills, "kill"), counted(run.points, "point")
  local detail = ("Level %d, %s, %s"):format(run.level, kills, points)
  screen.message("OVERRUN", detail, "Press Space to try again")
end

return screen
