-- Who steers which hero. Each of two players has half of the keyboard, and a gamepad.
input.bind_move { up = "w", down = "s", left = "a", right = "d" }
input.bind("aim_up", "i")
input.bind("aim_down", "k")
input.bind("aim_left", "j")
input.bind("aim_right", "l")
input.bind("second_up", "up")
input.bind("second_down", "down")
input.bind("second_left", "left")
input.bind("second_right", "right")
input.bind("second_fire", "enter", "rshift", "rctrl")

local RANGE = 110 -- pixels, within which the key that fires finds a foe

local controls = { actions = {} } -- in the order of the options screen

for _, prefix in ipairs { "move:", "aim_", "second_" } do
  for _, side in ipairs { "up", "down", "left", "right" } do
    table.insert(controls.actions, prefix .. side)
  end
end
table.insert(controls.actions, "second_fire")
table.insert(controls.actions, "pause")

---@param prefix string Of four actions.
---@return number dx
---@return number dy
local function direction(prefix)
  ---@param side string
  local function held(side) return input.down(prefix .. side) and 1 or 0 end
  return held("right") - held("left"), held("down") - held("up")
end

---The left half of the keyboard, and the mouse.
---@param hero quiver.Object
---@return number[] wishes Where to walk and where to aim, as x and y of each.
local function first_keys(hero)
  local dx, dy = input.move("keys")
  if not input.down("mouse:left") then return { dx, dy, direction("aim_") } end
  local x, y = input.mouse()
  return { dx, dy, x - game.width / 2 + camera.x - hero.x, y - game.height / 2 + camera.y - hero.y }
end

---The right half, whose one key fires at the nearest foe, or else straight ahead.
---@param hero quiver.Object
---@return number[] wishes
local function second_keys(hero)
  local dx, dy = direction("second_")
  if not input.down("second_fire") then return { dx, dy, 0, 0 } end
  local foe = collide.nearest("foe", hero.x, hero.y, RANGE)
  if foe then return { dx, dy, foe.x - hero.x, foe.y - hero.y } end
  return { dx, dy, math.cos(hero.angle), math.sin(hero.angle) }
end

---@param pad integer
---@return number[] wishes
local function gamepad(pad)
  local dx, dy = input.move(pad)
  return { dx, dy, input.aim(pad) }
end

---A lone player may use either half, and either gamepad.
---@param hero quiver.Object
---@param number integer Of the player.
---@param count integer Of players.
---@return number dx
---@return number dy
---@return number aim_x
---@return number aim_y
function controls.read(hero, number, count)
  local sum = { 0.0, 0.0, 0.0, 0.0 }
  for seat, keys in ipairs { first_keys, second_keys } do
    local is_own = seat == number or count == 1
    for _, wishes in ipairs(is_own and { keys(hero), gamepad(seat) } or {}) do
      for at = 1, 4 do sum[at] = sum[at] + wishes[at] end
    end
  end
  local length = math.max(1, math.sqrt(sum[1] ^ 2 + sum[2] ^ 2))
  return sum[1] / length, sum[2] / length, sum[3], sum[4]
end

return controls
