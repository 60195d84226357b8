-- Everything that is drawn besides the level and the objects, which the engine draws itself.
local dungeon = require("dungeon")

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:.,!" -- the cells of art/letters.png
local BRIGHT, DIM, GOLD, VIOLET, DARK = 0xF0F0FF, 0x9496B8, 0xFFE27A, 0xC66BFF, 0x0E0B16
local MIDDLE = 160

local screen = {}

local letter = { grid = { 3, 5 }, pivot_x = 0, pivot_y = 0 }

---Centred on x, over its own shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param scale? integer
local function label(text, x, y, color, scale)
  letter.scale = scale or 1
  local pitch = 4 * letter.scale
  for drop = 1, 0, -1 do
    letter.color = drop == 1 and DARK or color
    for at = 1, #text do
      letter.frame = LETTERS:find(text:sub(at, at), 1, true)
      local left = x + (at - 1 - #text / 2) * pitch
      if letter.frame then draw.sprite("art/letters.png", left, y + drop * letter.scale, letter) end
    end
  end
end

---@param run crypt.Run
---@param most_hearts integer
function screen.status(run, most_hearts)
  local flash = 1 - (game.time - run.bitten) / 0.25
  if flash > 0 then draw.rect(0, 0, 320, 180, { color = 0xE83E58, alpha = 0.3 * flash }) end
  draw.rect(0, 0, 320, 11, { color = DARK, alpha = 0.7 })
  for heart = 1, most_hearts do
    local frame = heart <= run.hearts and 1 or 2
    draw.sprite("art/heart.png", heart * 8, 5.5, { frames = 2, frame = frame })
  end
  local tombs = pool.count("tomb")
  label(tombs > 0 and ("TOMBS: %d"):format(tombs) or "FIND THE STAIRS", MIDDLE, 3,
    tombs > 0 and VIOLET or GOLD)
  label(("%d SLAIN"):format(run.kills), 296, 3, DIM)
  if game.time - run.entered < 2 then
    label(tostring(dungeon.levels[run.depth].properties.title):upper(), MIDDLE, 32, BRIGHT, 2)
  end
end

---@param heading string
---@param detail string
---@param prompt string
function screen.message(heading, detail, prompt)
  draw.rect(0, 48, 320, 84, { color = DARK, alpha = 0.85 })
  draw.rect(-1, 48, 322, 84, { color = 0x4E4B70, thickness = 1 })
  label(heading, MIDDLE, 58, GOLD, 5)
  label(detail, MIDDLE, 96, BRIGHT)
  label(prompt, MIDDLE, 118, VIOLET)
end

function screen.title()
  screen.message("CRYPT", "BREAK EVERY TOMB, THEN TAKE THE STAIRS", "PRESS SPACE TO PLAY")
  label("MOVE WITH WASD. SHOOT WITH THE MOUSE OR IJKL.", MIDDLE, 105, DIM)
end

return screen
