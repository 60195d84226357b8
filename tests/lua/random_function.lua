-- Writes random functions within what `motion` allows, drawing on math.random.
local NUMBERS = {
  "o.x", "o.y", "o.vx", "o.vy", "o.angle", "o.speed", "o.age", "o.rotation", "o.a", "o.b", "o.a",
  "o.frame", "o.color", "o.alpha", "o.world_x", "o.world_angle", "dt", "u", "v", "u", "v",
  "0", "1", "2", "-3", "7", "0.5", "-0.0", "2.0", "1e-3", "360", "4503599627370000",
  "tuning.gain", "tuning.count", "other.x", "game.time", "game.tick", "camera.zoom", "#tuning.list",
}
local FORMS = {
  "(N + N)", "(N - N)", "(N * N)", "(N + N)", "(N * N)", "(N / N)", "(- N)", "(N ^ 2)",
  "(N % 3)", "(N % -0.7)", "(N // 2)", "(N // -1.5)", "(math.abs(N) ^ 0.3)",
  "(N % (math.abs(N) + 1))", "math.sin(N)", "math.cos(N)", "math.tan(N)", "math.atan(N)",
  "math.atan(N, N)", "math.atan(N, -1)", "math.asin(math.sin(N))", "math.acos(math.cos(N))",
  "math.sqrt(math.abs(N))", "math.exp(N % 4)", "math.log(N)", "math.log(N, 10)", "math.floor(N)",
  "math.ceil(N)", "math.fmod(N, 5)", "math.min(N, N)", "math.max(N, N, N)", "math.deg(N)",
  "math.rad(N)", "(math.modf(N))", "second(math.modf(N))", "(math.tointeger(N) or 9)",
  "(math.type(N) == 'integer' and 1 or 2)", "(whole(N) & 6)", "(whole(N) | 1 << whole(N) % 9)",
  "(~whole(N) ~ 5)", "(whole(N) >> 2)", "(B and N or N)", "clamp(N, N, N)", "math.max(swap(N, N))",
  "tuning:scaled(N)", "(tuning.list[math.floor(N) % 5] or 4)", "(tuning.list[N] or -1)",
  "(B and small or large).size", "kinds[B and 1 or 2].size", "(B and math.sin or math.abs)(N)",
  "(o.maybe ~= true and o.maybe or 3)",
}
local TESTS = {
  "N < N", "N <= N", "N > 1", "N >= -2", "N == N", "N ~= 0", "N < 0.5", "o.flag", "not o.flag", "w",
  "o.visible", "o.maybe == nil", "o.maybe == false", "o.flag == w", "(B and B)", "(B or B)",
  "not (B)", "pool.alive(other)", "tuning.on", "math.ult(whole(N), whole(N))", "o.type == 'none'",
}
local STATEMENTS = {
  "o.x = tame(N)", "o.y = o.y + tame(N) * dt", "o.vx = tame(N)", "o.vy = tame(N)",
  "o.angle = tame(N)", "o.speed = tame(N)", "o.a = N", "o.b = tame(N)", "o.a = o.a + 1",
  "o.flag = B", "o.visible = B", "o.collides = B", "o.maybe = B and N", "o.maybe = nil",
  "o.rotation = tame(N)", "o.turn = tame(N)", "o.radius = tame(N)",
  "o.frame = whole(N) % 7 + 1", "o.color = whole(N) % 256", "u = N", "v = N", "w = B",
  "u, v = swap(N, N)", "pool.place(o, tame(N), tame(N))", "nudge(o, N)", "if B then S end",
  "if B then S S else S end", "if B then S elseif B then S else S S end", "if B then S return end",
  "if B and o.age > 0.05 and o.b > 0 then pool.release(o, 'done') return end",
}

local HEADER = [[
local tuning, other = ...
local small, large = { size = 2 }, { size = 9.5 }
local kinds = { small, large }
local function second(_, b) return b end
local function swap(a, b) return b, a end
local function clamp(x, low, high)
  if x < low then return low elseif x > high then return high end
  return x
end
local function tame(x) return x == x and clamp(x, -500, 500) or 0 end
local function whole(x) return math.floor(tame(x)) end
local function nudge(o, by) o.x = o.x + tame(by) end
return function(o, dt)
  local u, v, w = 1, o.b, false
]]

local function any(list) return list[math.random(#list)] end

local function expand(form, depth)
  return (form:gsub("%f[%w][NBS]%f[%W]", function(kind)
    if kind == "S" then
      return expand(depth > 0 and any(STATEMENTS) or "u = N", depth - 1) .. "\n"
    end
    if kind == "B" then return "(" .. expand(depth > -2 and any(TESTS) or "w", depth - 1) .. ")" end
    local leaf = depth <= 0 or math.random(4) == 1
    return "(" .. (leaf and any(NUMBERS) or expand(any(FORMS), depth - 1)) .. ")"
  end))
end

-- The chunk takes a table of settings and another object, and returns the function.
return function()
  return HEADER .. expand(("S ;"):rep(math.random(2, 6)), 4):gsub("\n", ";\n") .. "\nend"
end
