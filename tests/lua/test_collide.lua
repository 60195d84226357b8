-- Collision rules: when they fire, in which order, and what a callback may do.
local t = require("harness")

pool.define("shot", { radius = 1 })
pool.define("enemy", { radius = 2, fields = { name = "" } })
pool.define("lone", { radius = 1, max = 1 })

local function count_hits(a, b, options)
  local hits, note = t.log()
  return hits, collide.on(a, b, function() note(game.tick) end, options)
end

t.test("an object with no body is a point, whatever its sprite", function()
  pool.define("speck", { sprite = "arena.png" })
  pool.define("plate", { radius = 10 })
  local hits, note = t.log()
  collide.on("speck", "plate", function(speck) note(speck.x) end)
  pool.get("plate", 0, 0)
  pool.get("speck", 9, 0)
  pool.get("speck", 11, 0)
  t.wait()
  t.equal(hits, { 9 })
end)

t.test("100 px a tick across a 4 px target hits once, from every offset", function()
  pool.get("enemy", 200, 0)
  local hits = count_hits("shot", "enemy")
  for quarter = 0, 399 do pool.get("shot", quarter / 4, 0, 0, 6000) end
  t.wait(4)
  t.equal(#hits, 400)
end)

t.test("the callback gets the contact point and end-of-step positions", function()
  local seen
  local shot, enemy = pool.get("shot", 0, 0, 0, 6000), pool.get("enemy", 50, 0)
  collide.on("enemy", "shot", function(a, b, x, y) seen = { a, b, x, y, b.x } end)
  t.wait()
  t.equal({ seen[1], seen[2] }, { enemy, shot })
  t.near(seen[3], 48, 0.01)
  t.near(seen[4], 0, 0.01)
  t.near(seen[5], 100)
end)

t.test("hits come in order of time across rules, and ties in rule order", function()
  local order, note = t.log()
  pool.get("enemy", { x = 90, name = "far" })
  pool.get("enemy", { x = 20, name = "near" })
  pool.get("lone", 50, 0)
  pool.get("shot", 0, 0, 0, 6000)
  collide.on("shot", "enemy", function(_, enemy) note(enemy.name) end)
  collide.on("shot", "lone", function() note("first") end)
  collide.on("shot", "lone", function() note("second") end)
  t.wait()
  t.equal(order, { "near", "first", "second", "far" })
end)

t.test("two shots at a one-hit enemy make one death", function()
  local rewards = 0
  pool.get("enemy", 50, 0)
  local late, early = pool.get("shot", 0, 0, 0, 6000), pool.get("shot", 10, 0, 0, 6000)
  collide.on("shot", "enemy", function(shot, enemy)
    rewards = rewards + 1
    pool.release(shot)
    pool.release(enemy)
  end)
  t.wait()
  t.equal({ rewards, pool.alive(early), pool.alive(late) }, { 1, false, true })
end)

t.test("a restart in the first hit stops the others", function()
  local game_overs = 0
  pool.get("enemy")
  for _ = 1, 5 do pool.get("shot") end
  collide.on("enemy", "shot", function()
    game_overs = game_overs + 1
    game.restart()
  end)
  t.wait(2)
  t.equal(game_overs, 1)
end)

t.test("a long overlap hits once, or once per `every`", function()
  pool.get("enemy", { radius = 100 })
  pool.get("shot", 0, 0, 0, 60)
  local once, repeated = count_hits("shot", "enemy"), count_hits("shot", "enemy", { every = 0.1 })
  t.wait(20)
  t.equal(once, { 1 })
  t.equal(repeated, { 1, 7, 13, 19 })
end)

t.test("a margin catches near misses", function()
  pool.get("enemy", 50, 10)
  pool.get("shot", 0, 0, 0, 6000)
  local short = count_hits("shot", "enemy", { margin = 6.9 })
  local enough = count_hits("shot", "enemy", { margin = 7.1 })
  t.wait()
  t.equal({ #short, #enough }, { 0, 1 })
end)

t.test("a slot reused 1,000 times hits 1,000 times", function()
  pool.get("enemy")
  local hits = count_hits("lone", "enemy")
  for _ = 1, 1000 do
    local o = pool.get("lone")
    t.wait()
    pool.release(o)
  end
  t.equal(#hits, 1000)
end)

t.test("jumps and reused slots are not swept", function()
  pool.get("enemy", 50, 0)
  local hits = count_hits("lone", "enemy")
  local o = pool.get("lone", 0, 0)
  t.wait()
  o.x = 100
  t.wait()
  pool.release(o)
  o = pool.get("lone", 0, 0)
  t.wait()
  t.equal(hits, {})
  o.x = 50
  t.wait()
  t.equal(hits, { 4 })
end)

t.test("moving in update is swept, but pool.place is not", function()
  pool.define("walker", { radius = 1, update = function(o) o.x = o.x + 100 end })
  pool.define("jumper", { radius = 1, update = function(o) pool.place(o, o.x + 100, 0) end })
  pool.get("enemy", 50, 0)
  pool.get("walker")
  pool.get("jumper")
  local walked, jumped = count_hits("walker", "enemy"), count_hits("jumper", "enemy")
  t.wait()
  t.equal({ #walked, #jumped }, { 1, 0 })
end)

t.test("a callback may spawn and clear", function()
  local hits = 0
  pool.get("enemy")
  for _ = 1, 3 do pool.get("shot") end
  collide.on("shot", "enemy", function()
    hits = hits + 1
    pool.release_all("shot")
    for i = 1, 5000 do pool.get("shot", 100 + i, 0) end
  end)
  t.wait(2)
  t.equal({ hits, pool.count("shot") }, { 1, 5000 })
end)

t.test("with collides off nothing hits, and turning it on begins afresh", function()
  pool.get("enemy")
  local hits, o = count_hits("shot", "enemy"), pool.get("shot")
  t.wait()
  o.collides = false
  t.wait()
  o.collides = true
  t.wait()
  t.equal(hits, { 1, 3 })
  o.collides, o.vx = false, 6000
  t.wait()
  o.collides, o.vx = true, 0
  t.wait(2)
  t.equal(hits, { 1, 3 })
end)

t.test("turning collides off in a callback skips the later hits", function()
  local hits = 0
  pool.get("enemy")
  for _ = 1, 3 do pool.get("shot") end
  collide.on("enemy", "shot", function(enemy) hits, enemy.collides = hits + 1, false end)
  t.wait()
  t.equal(hits, 1)
end)

t.test("growing into a body hits once, however it is resized after", function()
  local aura = pool.get("enemy")
  pool.get("shot", 10, 0)
  local hits = count_hits("enemy", "shot")
  t.wait()
  aura.scale = 5
  for radius = 30, 20, -1 do
    t.wait()
    aura.radius = radius
  end
  t.equal(hits, { 2 })
end)

t.test("a crowd on one point fires once for every pair", function()
  for _ = 1, 150 do pool.get("enemy") end
  local hits = count_hits("enemy", "enemy")
  t.wait(2)
  t.equal(#hits, 150 * 149 // 2)
end)

t.test("an object never hits its owner", function()
  pool.get("shot", { owner = pool.get("enemy") })
  local forward, backward = count_hits("shot", "enemy"), count_hits("enemy", "shot")
  t.wait()
  t.equal({ #forward, #backward }, { 0, 0 })
end)

t.test("collide.off ends a rule, even from its own callback", function()
  local calls, id = 0, nil
  pool.get("enemy")
  for _ = 1, 3 do pool.get("shot") end
  id = collide.on("shot", "enemy", function()
    calls = calls + 1
    collide.off(id)
  end)
  local kept = count_hits("shot", "enemy")
  t.wait()
  t.equal({ calls, #kept }, { 1, 3 })
end)

t.test("bad rules are named errors", function()
  t.fails("function", collide.on, "shot", "enemy")
  t.fails({ "margni", "margin" }, collide.on, "shot", "enemy", print, { margni = 1 })
end)

t.test("a name that could never be defined is refused at once", function()
  t.fails("unknown type or group", collide.separate, "")
  t.fails("NUL", collide.on, "a\0b", "a\0b", print)
end)
