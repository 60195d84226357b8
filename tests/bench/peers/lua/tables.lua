-- Idiomatic Lua: one pooled table per object, one pool per kind, swap-remove.
-- Runs on LuaJIT and Lua 5.4.
-- Each workload takes N and returns a tick function, which returns its checksum.
local launch = require("bench").launch

local cos, sin, floor, pi = math.cos, math.sin, math.floor, math.pi
local min, max, atan2 = math.min, math.max, math.atan2 or math.atan

local dt = 1 / 60
local max_turn = 1.5 * dt
local player = { x = 640.0, y = 360.0 }
local workloads = {}

-- items[1..count] are live; the rest are free.
local function new_pool(capacity, scale, homing)
  local items = {}
  for i = 1, capacity do
    items[i] = {
      x = 0.0, y = 0.0, vx = 0.0, vy = 0.0, nx = 0.0, ny = 0.0, heading = 0.0, age = 0.0,
    }
  end
  return {
    items = items, count = 0, scale = scale, homing = homing, exit_squared = (520 * scale) ^ 2,
  }
end

local function get(pool)
  local count = pool.count + 1
  pool.count = count
  return pool.items[count]
end

local function release(pool, i)
  local items, last = pool.items, pool.count
  items[i], items[last] = items[last], items[i]
  pool.count = last - 1
end

local function spawn(pool, spread)
  local x, y, heading, speed, age = launch(pool.scale, pool.homing, spread)
  local o, ux, uy = get(pool), cos(heading), sin(heading)
  o.x, o.y, o.vx, o.vy = x, y, speed * ux, speed * uy
  o.nx, o.ny, o.heading, o.age = -uy, ux, heading, age
end

local function fill(pool)
  for _ = 1, #pool.items do spawn(pool, true) end
  return pool
end

local function replace(pool, i)
  release(pool, i)
  spawn(pool, false)
end

local function steer(pool)
  local items = pool.items
  for i = 1, pool.count do
    local o = items[i]
    if o.age < 2.0 then
      local turn = (atan2(player.y - o.y, player.x - o.x) - o.heading + pi) % (2 * pi) - pi
      local heading = o.heading + max(-max_turn, min(max_turn, turn))
      o.heading, o.vx, o.vy, o.age = heading, 180 * cos(heading), 180 * sin(heading), o.age + dt
    end
  end
end

-- Moves every object, replaces those that left and counts overlaps with the player.
local function update(pool)
  local items, exit_squared, step = pool.items, pool.exit_squared, dt
  local player_x, player_y, hits = player.x, player.y, 0
  for i = pool.count, 1, -1 do
    local o = items[i]
    local x, y = o.x + o.vx * step, o.y + o.vy * step
    o.x, o.y = x, y
    local px, py, cx, cy = x - player_x, y - player_y, x - 640.0, y - 360.0
    if px * px + py * py < 144.0 then hits = hits + 1 end
    if cx * cx + cy * cy > exit_squared then replace(pool, i) end
  end
  return hits
end

-- The same, but a user function moves each object.
local function update_with(pool, script)
  local items, exit_squared, step = pool.items, pool.exit_squared, dt
  local player_x, player_y, hits = player.x, player.y, 0
  for i = pool.count, 1, -1 do
    local o = items[i]
    script(o, step)
    local x, y = o.x, o.y
    local px, py, cx, cy = x - player_x, y - player_y, x - 640.0, y - 360.0
    if px * px + py * py < 144.0 then hits = hits + 1 end
    if cx * cx + cy * cy > exit_squared then replace(pool, i) end
  end
  return hits
end

function workloads.straight(n)
  local pool = fill(new_pool(n, 1))
  return function() return update(pool) end, pool
end

function workloads.mixed(n)
  local homing = fill(new_pool(floor(n / 4), 1, true))
  local straight = fill(new_pool(n - homing.count, 1))
  return function()
    steer(homing)
    return update(homing) + update(straight)
  end
end

function workloads.scripted(n)
  local function wobble(o, step)
    local age = o.age + step
    local sway = sin(age * 6) * 40 * step
    o.x, o.y, o.age = o.x + o.vx * step + sway * o.nx, o.y + o.vy * step + sway * o.ny, age
  end
  local pool = fill(new_pool(n, 1))
  return function() return update_with(pool, wobble) end
end

-- An enemy is filed in the 2x2 cells within its reach (16), so a shot reads one cell.
function workloads.shooter(n)
  local scale = math.sqrt(n / 2000)
  local shots, enemies = fill(new_pool(n, scale)), fill(new_pool(floor(n / 10), scale))
  local half = 520 * scale + 32
  local left, top, columns = 640 - half, 360 - half, math.ceil(half / 16)
  local cells, sizes = {}, {}
  for c = 1, columns * columns do cells[c], sizes[c] = {}, 0 end

  local function file(c, enemy)
    local size = sizes[c] + 1
    cells[c][size], sizes[c] = enemy, size
  end

  return function()
    update(shots)
    update(enemies)
    for c = 1, #sizes do sizes[c] = 0 end
    for i = 1, enemies.count do
      local e = enemies.items[i]
      local c = floor((e.y - 16 - top) / 32) * columns + floor((e.x - 16 - left) / 32) + 1
      file(c, e)
      file(c + 1, e)
      file(c + columns, e)
      file(c + columns + 1, e)
    end
    local items, overlaps = shots.items, 0
    for i = 1, shots.count do
      local shot = items[i]
      local x, y = shot.x, shot.y
      local c = floor((y - top) / 32) * columns + floor((x - left) / 32) + 1
      local cell = cells[c]
      for k = 1, sizes[c] do
        local e = cell[k]
        local dx, dy = e.x - x, e.y - y
        if dx * dx + dy * dy < 256.0 then overlaps = overlaps + 1 end
      end
    end
    return overlaps
  end
end

function workloads.burst(n)
  local pool = new_pool(n, 1)
  return function()
    for i = 1, n do
      local o = get(pool)
      o.x, o.y, o.vx, o.vy = i * 0.5, 360.0, 150.0, i * 0.25
    end
    local peak = pool.count
    for _ = 1, n do release(pool, 1) end
    return peak
  end
end

return workloads
