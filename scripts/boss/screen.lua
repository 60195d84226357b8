-- Everything that is drawn besides the objects, which the engine draws itself.
local phases = require("phases")

local BRIGHT, DIM, ACCENT, DARK = 0xF2F6FF, 0x8490B4, 0x46EBFF, 0x060814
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

---Takes the place of the phase in the status bar, so that the player can study the whole field.
function screen.paused()
  label("PAUSED", MIDDLE, 4, 26, BRIGHT)
  label("Press P to go on", MIDDLE, 34, 15, ACCENT)
end

---A dark band with a heading, a line of detail and a prompt.
---@param heading string
---@param detail string
---@param prompt string
---@param top? number
function screen.message(heading, detail, prompt, top)
  top = top or 420
  draw.rect(0, top, game.width, 230, { color = DARK, alpha = 0.85 })
  label(heading, MIDDLE, top + 16, 68, BRIGHT)
  draw.rect(MIDDLE - 60, top + 106, 120, 2, { color = ACCENT })
  label(detail, MIDDLE, top + 126, 22, BRIGHT)
  label(prompt, MIDDLE, top + 176, 22, ACCENT)
end

---How the run ended, in the half of the screen that the ship is not in.
---@param run boss.Run
---@param ship quiver.Object
function screen.result(run, ship)
  local heading = run.lives > 0 and "VICTORY" or "SHOT DOWN"
  local detail = counted(run.score, "point") .. ", " .. counted(run.grazes, "graze")
  local ship_is_low = pool.alive(ship) and ship.y > game.height / 2
  screen.message(heading, detail, "Press Space to play again", ship_is_low and 80 or nil)
end

return screen
