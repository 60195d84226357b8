-- Everything that is drawn besides the level and the objects, which the engine draws itself.
local dungeon = require("dungeon")

local BRIGHT, DIM, GOLD, VIOLET, DARK = 0xF0F0FF, 0x9496B8, 0xFFE27A, 0xC66BFF, 0x0E0B16
local MIDDLE = 160

local screen = {}

---Over its own shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param scale? integer
---@param align? quiver.Align
local function label(text, x, y, color, scale, align)
  local look = { font = "pixel.ttf", size = 12 * (scale or 1), color = DARK }
  look.align = align or "center"
  draw.text(text, x, y + (scale or 1), look)
  look.color = color
  draw.text(text, x, y, look)
end

---@param player crypt.Player
---@param left number
---@param most_hearts integer
local function health(player, left, most_hearts)
  local flash = 1 - (game.time - player.bitten) / 0.25
  if flash > 0 then draw.rect(0, 11, 320, 169, { color = 0xE83E58, alpha = 0.3 * flash }) end
  draw.rect(left + 3, 10, most_hearts * 8 + 1, 1, { color = player.color })
  for heart = 1, most_hearts do
    local frame = heart <= player.hearts and 1 or 2
    draw.sprite("art/heart.png", left + heart * 8, 5.5, { frames = 2, frame = frame })
  end
end

---@param run crypt.Run
---@param most_hearts integer
function screen.status(run, most_hearts)
  draw.rect(0, 0, 320, 11, { color = DARK, alpha = 0.7 })
  for number, player in ipairs(run.players) do health(player, (number - 1) * 48, most_hearts) end
  local tombs = pool.count("tomb")
  label(tombs > 0 and ("Tombs: %d"):format(tombs) or "Find the stairs", MIDDLE, -1,
    tombs > 0 and VIOLET or GOLD)
  label(("%d slain"):format(run.kills), 317, -1, DIM, 1, "right")
  if game.time - run.entered < 2 and not game.paused then
    label(tostring(dungeon.levels[run.depth].properties.title), MIDDLE, 24, BRIGHT, 2)
  end
end

return screen
