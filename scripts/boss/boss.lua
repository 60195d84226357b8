-- The boss, and the task that takes it through its phases.
local tween = require("quiver.tween")
local bullets = require("bullets")
local effects = require("effects")
local phases = require("phases")

local boss = {}

pool.define("boss", {
  sprite = "sprites/core.png", frames = 8, fps = 10, z = 5, radius = 40, group = "hazard", max = 1,
  fields = { phase = 1, shield = false },
})
pool.define("crown", { sprite = "sprites/crown.png", z = 4.5, spin = 0.6, max = 2 })
pool.define("gleam", { sprite = "glow.png", blend = "add", z = 5.5, scale = 1.6, max = 1 })
pool.define("shield", {
  sprite = "sprites/sigil.png", blend = "add", z = 1, radius = 70, max = 1, fields = { hp = 0 },
})

collide.on("bolt", "shield", function(bolt, shield, x, y)
  pool.release(bolt)
  effects.sparks(x, y, 1, 300, 0x46EBFF)
  shield.hp = shield.hp - 1
  event.emit("score", 10)
  if shield.hp == 0 then pool.release(shield, "broken") end
end)

---Glides from side to side, for as long as its shield holds.
---@param _ quiver.Object The shield.
---@param o quiver.Object
---@param reach number
local function sway(_, o, reach)
  for turn = 1, math.maxinteger do
    local x = 640 + (turn % 2 == 0 and -reach or reach)
    tween.to(o, turn == 1 and 3 or 6, { x = x }, { ease = "in_out_sine", wait = true })
  end
end

---@param o quiver.Object
---@param number integer
local function play_phase(o, number)
  local phase = phases[number]
  o.phase = number
  for crown in pool.each("crown") do tween.to(crown, 1, { color = phase.color }) end
  tween.to(o, 2, { x = 640, y = phase.y, color = phase.color }, { ease = "out_cubic", wait = true })
  local dimmed = phase.color >> 1 & 0x7F7F7F -- not by alpha, which its lasers would inherit
  o.shield = pool.get("shield", { parent = o, hp = phase.hp, color = dimmed })
  task.start(sway, o.shield, o, phase.sway)
  for _, attack in ipairs(phase.attacks) do task.start(attack, o.shield) end
  while pool.alive(o.shield) do task.wait(0.1) end
  audio.play("explode.wav")
  effects.hit_stop(0.1)
  effects.slow_motion(0.5)
  effects.burst(o.x, o.y, 300, phase.color)
  bullets.wipe(o.x, o.y, phase.color)
  event.emit("score", 10000 * number)
end

---Brings the boss on. Raises "victory" once its last phase is broken.
---@param first integer The phase to begin with.
function boss.enter(first)
  local o = assert(pool.get("boss", 640, -120))
  pool.get("gleam", { parent = o })
  pool.get("crown", { parent = o })
  pool.get("crown", { parent = o, spin = -0.9, scale = 0.7 })
  task.start(function()
    for number = first, #phases do play_phase(o, number) end
    for blast = 1, 12 do
      effects.burst(o.x + math.random(-70, 70), o.y + math.random(-70, 70), blast * 30, o.color)
      audio.play("explode.wav", { volume = 0.5 })
      task.wait(0.12)
    end
    pool.release(o)
    event.emit("victory")
  end, o)
end

return boss
