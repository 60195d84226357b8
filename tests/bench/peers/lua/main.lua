-- The draw workload under LÖVE. Arguments: PEER MODULE N
local ffi = require("ffi")
local bench = require("bench")

-- Each returns what to draw, a function that fills it and one that uploads it.
local builders = {}

-- Idiomatic: refill a SpriteBatch every frame.
function builders.tables(pool, image)
  local batch = love.graphics.newSpriteBatch(image, pool.count, "stream")
  return batch, function()
    batch:clear()
    local items = pool.items
    for i = 1, pool.count do
      local o = items[i]
      batch:add(o.x, o.y, o.heading, 1, 1, 16, 4)
    end
  end, function() batch:flush() end
end

-- Expert: write the corners through FFI and upload them as one mesh.
function builders.arrays(pool, image)
  local n = pool.count
  local mesh = love.graphics.newMesh(
    { { "VertexPosition", "float", 2 } }, 4 * n, "triangles", "stream")
  local corners, uvs, indices = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 1 } }, {}, {}
  for i = 0, n - 1 do
    for k = 1, 4 do uvs[4 * i + k] = corners[k] end
    for k, corner in ipairs({ 1, 2, 3, 3, 2, 4 }) do indices[6 * i + k] = 4 * i + corner end
  end
  local uv_mesh = love.graphics.newMesh(
    { { "VertexTexCoord", "float", 2 } }, uvs, "triangles", "static")
  mesh:attachAttribute("VertexTexCoord", uv_mesh)
  mesh:setVertexMap(indices)
  mesh:setTexture(image)
  local data = love.data.newByteData(32 * n)
  local out = ffi.cast("float *", data:getFFIPointer())
  local xs, ys, vxs, vys = pool.x, pool.y, pool.vx, pool.vy
  return mesh, function()
    for i = 0, pool.count - 1 do
      local x, y, vx, vy, k = xs[i], ys[i], vxs[i], vys[i], 8 * i
      local ratio = 16 / math.sqrt(vx * vx + vy * vy)
      local ax, ay = vx * ratio, vy * ratio -- half length
      local bx, by = ay * -0.25, ax * 0.25 -- half width
      out[k], out[k + 1] = x - ax - bx, y - ay - by
      out[k + 2], out[k + 3] = x - ax + bx, y - ay + by
      out[k + 4], out[k + 5] = x + ax - bx, y + ay - by
      out[k + 6], out[k + 7] = x + ax + bx, y + ay + by
    end
  end, function() mesh:setVertices(data) end
end

local function arrow_image()
  local pixels = love.image.newImageData(32, 8)
  pixels:mapPixel(function(x, y)
    return 1, 0.8, 0.3, (0.3 + 0.7 * x / 31) * (1 - math.abs(y - 3.5) / 4)
  end)
  return love.graphics.newImage(pixels)
end

local function wall_us() return love.timer.getTime() * 1e6 end

-- Replaces the default loop, which sleeps 1 ms a frame.
function love.run()
  local args = love.arg.parseGameArguments(arg)
  local peer, module, n = args[1], args[2], tonumber(args[3])
  local tick, pool = require(module).straight(n)
  local drawable, fill, upload = builders[module](pool, arrow_image())
  local cpu_us = bench.cpu_us
  local frames, sims, fills, builds, submits, total = {}, {}, {}, {}, {}, 0
  local warming = true

  local function frame()
    local start = wall_us()
    love.event.pump()
    love.graphics.clear(0.1, 0.1, 0.1)
    local before_sim = cpu_us()
    local hits = tick()
    local before_build = cpu_us()
    fill()
    local before_upload = cpu_us()
    upload()
    local before_submit = cpu_us()
    love.graphics.draw(drawable)
    local after_submit = cpu_us()
    love.graphics.present()
    if warming then return end
    local i = #frames + 1
    total = total + hits
    frames[i], sims[i] = wall_us() - start, before_build - before_sim
    fills[i] = before_upload - before_build
    builds[i], submits[i] = before_submit - before_build, after_submit - before_submit
  end

  bench.repeat_for(0.5e6, wall_us, frame)
  warming = false
  bench.repeat_for(2e6, wall_us, frame)
  bench.report(peer, "draw", n, frames, total / #frames, string.format(
    ',"sim_us":%.2f,"fill_us":%.2f,"build_us":%.2f,"submit_us":%.2f',
    bench.percentile(sims, 0.5), bench.percentile(fills, 0.5),
    bench.percentile(builds, 0.5), bench.percentile(submits, 0.5)))
  return function() return 0 end
end

-- Exit on an error instead of waiting on LÖVE's error screen.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  return function() return 1 end
end
