-- Never edit this game: ../frozen.replay must play with it in every release. What it computes goes
-- into objects' fields, where the hash sees it.
game.config { id = "frozen", width = 640, height = 480 }

local saved = save.read("slot")
local ship, ledger

pool.define("ledger", { max = 1, fields = { sum = 0, hits = 0, order = "", paused = false } })
pool.define("ship", { radius = 12, max = 1 })
pool.define("blade", { radius = 3, length = 90, turn = 2, group = "weapon" })
pool.define("shot", {
  sprite = "arrow.png", radius = 3, speed = 300, group = "weapon", lifetime = 2,
  homing = { target = "rock", turn_rate = 2 }, max = 24, overflow = "recycle",
})
pool.define("rock", {
  radius = 8, speed = 60, accel = 10, max_speed = 120, fields = { hp = 2, phase = 0.5 },
  bounds = { x = 320, y = 240, radius = 420 }, reuse = "queue",
  motion = function(o, dt)
    o.angle = o.angle + math.sin(o.age * 3 + o.phase) * dt
    if o.hp < 2 then o.alpha = 0.5 + math.cos(o.age) / 4 end
  end,
})
pool.define("dust", { width = 4, height = 6, drag = 2, gravity = 50, spin = 1, lifetime = 0.7 })

difficulty.define { { at = 0, count = { 2, 5 }, interval = 0.3 }, { at = 8, count = 9 } }
collide.separate("rock")

collide.on("weapon", "rock", function(weapon, rock, x, y)
  ledger.hits = ledger.hits + 1
  rock.hp = rock.hp - 1
  spawn.ring("dust", { count = 5, x = x, y = y, speed = { 20, 90 } })
  if rock.hp == 0 then pool.release(rock) end
  if weapon.type == "shot" then pool.release(weapon) end
end)
collide.on("ship", "dust", function() ledger.hits = ledger.hits + 1000 end, { margin = 6 })

local function do_sums()
  local x = math.random() * 4 + 0.1
  ledger.sum = ledger.sum / 2 + math.sin(x * 50) + math.cos(x) + math.tan(x / 4) + math.exp(x)
    + math.log(x) + math.sqrt(x) + math.atan(x, -2) + math.asin(x / 5) + math.acos(x / 5)
    + math.fmod(x, 0.7) + x // 0.3 + math.random(6)
end

local function visit_in_order()
  local bag, order = { "first", north = "n", [true] = "t", [2.5] = "f", [{}] = "a", [{}] = "b" }, {}
  bag["key" .. math.random(100)] = "k"
  bag[ship] = "s"
  for _, letter in pairs(bag) do
    order[#order + 1] = letter
    pool.get("dust", ship.x, ship.y, letter:byte(), 200)
  end
  table.sort(order, function(a, b) return #a > #b end)
  ledger.order = table.concat(order)
end

function game.on_start()
  ledger = pool.get("ledger", { sum = saved.sum, order = game.args[1] })
  ship = pool.get("ship", 320, 240)
  pool.get("blade", { parent = ship, x = 30 })
  task.every(0.25, do_sums)
  task.start(function()
    while true do
      task.wait(0.4 + math.random())
      visit_in_order()
      local x, y = input.mouse()
      spawn.fan("shot", { count = 7, x = ship.x, y = ship.y, angle = math.atan(y, x), spread = 2 })
    end
  end, ship)
  task.after(15, game.restart)
end

function game.on_wave(count)
  spawn.edge("rock", { count = count, x = 320, y = 240, radius = 300, jitter = 0.5 })
end

function game.on_update()
  local dx, dy = input.move()
  ship.vx, ship.vy = dx * 120 + (320 - ship.x), dy * 120 + (240 - ship.y)
  if input.pressed("p") then game.pause(not game.paused) end
  ledger.paused = game.paused
  if input.released("space") then
    ledger.hits = save.write("slot", { sum = ledger.sum }) and 0 or -1
    ledger.sum = ledger.sum + save.read("slot").sum
    local nearest = collide.nearest("rock", ship.x, ship.y)
    if nearest then nearest.target = ship end
  end
end

function game.on_draw() draw.text(("%d %.3f"):format(ledger.hits, math.random()), 10, 10) end
