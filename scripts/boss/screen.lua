-- Everything that is drawn besides the objects, which the engine draws itself.
local phases = require("phases")

local BRIGHT, DIM, DARK = 0xF2F6FF, 0x8490B4, 0x060814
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

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param boss quiver.Object
function screen.backdrop(boss)
  local color, turned = boss.color, game.time * 0.05
  draw.sprite("glow.png", boss.x, boss.y, { scale = 28, color = color, alpha = 0.2, z = -3 })
  draw.sprite("sprites/sigil.png", MIDDLE, 360,
    { scale = 3.6, rotation = turned, color = color, alpha = 0.06, z = -2 })
end

---@param run boss.Run
function screen.status(run)
  draw.rect(0, 0, game.width, 56, { color = DARK, alpha = 0.8 })
  for i = 1, run.lives do
    draw.sprite("sprites/ship.png", LEFT + i * 30 - 18, 29, { frames = 4, frame = 1, scale = 0.65 })
  end
  for i = 1, run.bombs do draw.sprite("player.png", LEFT + 92 + i * 26, 28, { scale = 0.8 }) end
  label(counted(run.grazes, "graze"), RIGHT - 140, 10, 15, DIM, "right")
  label(counted(pool.count("bullet"), "bullet"), RIGHT - 140, 29, 15, DIM, "right")
  label(tostring(run.score), RIGHT, 12, 30, BRIGHT, "right")
end

---The phase's name over what is left of its shield.
---@param boss quiver.Object
function screen.phase(boss)
  local phase, shield = phases[boss.phase], boss.shield or nil
  label(("%d / %d   %s"):format(boss.phase, #phases, phase.name:upper()), MIDDLE, 10, 18, BRIGHT)
  draw.rect(MIDDLE - 260, 38, 520, 6, { color = DIM, alpha = 0.25 })
  if shield and pool.alive(shield) then
    draw.rect(MIDDLE - 260, 38, 520 * shield.hp / phase.hp, 6, { color = phase.color })
  end
end

return screen
