-- 2,000 objects for a host to read. They are of two types, and a fifth of their slots are dead.
pool.define("bat", { speed = 60, fields = { hp = 3 } })
pool.define("rat", { extends = "bat" })

function game.on_start()
  local all = {}
  for i = 1, 2500 do
    all[i] = pool.get(i % 2 == 0 and "bat" or "rat", 640, 360, math.random() * 2 * math.pi)
  end
  for _ = 1, 500 do pool.release(table.remove(all, math.random(#all))) end
end
