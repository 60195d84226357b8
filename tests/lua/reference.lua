-- Brute-force contact times, by numerical search and with none of the engine's geometry.
-- A body is a convex core (point, segment or box) grown by a radius, moving in a line.
local reference = {}

function reference.body(o)
  local core, radius = { { 0, 0 } }, o.radius * o.scale
  if o.width > 0 then
    local x, y = o.width * o.scale / 2, o.height * o.scale / 2
    core, radius = { { -x, -y }, { x, -y }, { x, y }, { -x, y } }, 0
  elseif o.length > 0 then
    local half = o.length * o.scale / 2
    local x, y = half * math.cos(o.angle), half * math.sin(o.angle)
    core = { { -x, -y }, { x, y } }
  end
  local reach = radius + math.sqrt(core[1][1] ^ 2 + core[1][2] ^ 2)
  return { x = o.x, y = o.y, dx = o.vx / 60, dy = o.vy / 60, core = core, radius = radius,
    reach = reach }
end

local function to_segment(x, y, dx, dy)
  local along = math.max(0, math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy + 1e-30)))
  return math.sqrt((x - along * dx) ^ 2 + (y - along * dy) ^ 2)
end

local function side(p, q, x, y) return (q[1] - p[1]) * (y - p[2]) - (q[2] - p[2]) * (x - p[1]) end

-- The edges of the set of offsets at which two cores overlap.
local function outline(a, b)
  local points, edges = {}, {}
  for _, p in ipairs(a.core) do
    for _, q in ipairs(b.core) do points[#points + 1] = { q[1] - p[1], q[2] - p[2] } end
  end
  for _, p in ipairs(points) do
    for _, q in ipairs(points) do
      local outermost = p ~= q or #points == 1
      for _, r in ipairs(points) do outermost = outermost and side(p, q, r[1], r[2]) > -1e-7 end
      if outermost then edges[#edges + 1] = { p, q } end
    end
  end
  return edges
end

-- Negative inside.
local function to_outline(edges, x, y)
  local nearest, inside = math.huge, true
  for _, edge in ipairs(edges) do
    local p, q = edge[1], edge[2]
    nearest = math.min(nearest, to_segment(x - p[1], y - p[2], q[1] - p[1], q[2] - p[2]))
    inside = inside and side(p, q, x, y) > 0
  end
  return inside and -nearest or nearest
end

-- When, in ticks up to `ticks`, the bodies first come within `slack` of touching, and when they
-- first overlap by `slack`. Either is nil for never.
function reference.contact(a, b, ticks, slack)
  local x, y, dx, dy = a.x - b.x, a.y - b.y, a.dx - b.dx, a.dy - b.dy
  if to_segment(-x, -y, dx * ticks, dy * ticks) > a.reach + b.reach + slack then return end
  local edges = outline(a, b)
  local function gap(time)
    return to_outline(edges, x + dx * time, y + dy * time) - a.radius - b.radius
  end

  local low, closest = 0, ticks
  for _ = 1, 35 do -- the gap is convex in time
    local third = (closest - low) / 3
    if gap(low + third) < gap(closest - third) then
      closest = closest - third
    else
      low = low + third
    end
  end

  local function first_within(limit)
    if gap(0) <= limit then return 0 end
    if gap(closest) > limit then return nil end
    local before, after = 0, closest
    for _ = 1, 25 do
      local middle = (before + after) / 2
      if gap(middle) <= limit then after = middle else before = middle end
    end
    return after
  end
  return first_within(slack), first_within(-slack)
end

return reference
