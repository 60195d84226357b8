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

---@param level integer
---@param cards survivors.Card[]
---@param choice integer
function screen.cards(level, cards, choice)
  veil(DARK, 0.8)
  label(("LEVEL %d"):format(level), MIDDLE, 130, 60, GREEN)
  for i, card in ipairs(cards) do
    local x, y, upgrade, chosen = card.x, card.y, card.upgrade, i == choice
    local edge = chosen and ACCENT or RIM
    draw.rect(x - 130, y, 260, 260, { color = PANEL, alpha = 0.95 })
    draw.rect(x - 130, y, 260, 260, { color = edge, thickness = 2 })
    draw.sprite("glow.png", x, y + 85, { scale = 3.5, color = edge, alpha = 0.4, blend = "add" })
    draw.sprite(upgrade.icon, x, y + 85, { scale = 1.6 })
    label(upgrade.name, x, y + 160, 28, BRIGHT)
    label(upgrade.detail, x, y + 205, 17, chosen and ACCENT or DIM)
  end
  label("Left and right to choose, Space to take", MIDDLE, 560, 20, DIM)
end

return screen
