-- Experience orbs. Each raises the event "experience" if it is picked up.
local POINTS = 10

local orbs = {}

pool.define("orb", {
  sprite = "sprites/gem.png", frames = 8, fps = 10, blend = "add", radius = 10, drag = 3,
  homing = { turn_rate = 60 }, lifetime = 60, prewarm = 1024, max = 1024, overflow = "recycle",
  on_release = function(_, reason)
    -- An orb also ends by expiring, being recycled or being cleared, and those are worth nothing.
    if reason == "picked" then event.emit("experience", POINTS) end
  end,
})
pool.define("magnet", { radius = 100, visible = false, prewarm = 1, max = 1 })

collide.on("magnet", "orb", function(magnet, orb) orb.target, orb.accel = magnet.parent, 2200 end)
collide.on("player", "orb", function(_, orb)
  audio.play("pickup.wav", { volume = 0.3 })
  pool.release(orb, "picked")
end)

---@param x number
---@param y number
---@param count integer
function orbs.drop(x, y, count)
  spawn.ring("orb", { x = x, y = y, count = count, speed = { 0, 40 + count * 15 } })
end

return orbs
