-- Each argument and option of the modules that are written in Lua is given each wrong value in
-- turn. The call is refused with the caller's line, or what it made works.
local t = require("harness")
local plugin, scene = require("quiver.plugin"), require("quiver.scene")
local tween, ui = require("quiver.tween"), require("quiver.ui")

game.config { id = "misuse" }
pool.define("dot", {})
input.bind("fire", "space")

local function idle() end
local function dot() return pool.get("dot") end
local function dead()
  local o = dot()
  pool.release(o)
  return o
end

local WRONG = {
  idle, dot, dead,
  function() return {} end, function() return { 1 } end, function() return { {} } end,
  function() return function() return 7 end end, function() return coroutine.create(idle) end,
}
for _, value in ipairs { true, false, 0, -1, 0.5, 1e30, math.huge, 0 / 0, "", "x", "\xFF" } do
  WRONG[#WRONG + 1] = function() return value end
end

local function rows(key, value)
  return { ui.button("a", idle), title = "a", on_back = idle, close = "fire", [key] = value }
end
local function theme()
  return { x = 9, y = 9, width = 200, row_height = 20, padding = 4, line = 1, font = "pixel.ttf",
    size = 8, title_size = 8, color = 1, dim = 1, accent = 1, panel = 1, panel_alpha = 1,
    panel_sprite = "arrow.png", veil = 0.5, sound = "hit.wav" }
end

-- Right arguments, made afresh for each call.
local EXAMPLES = {
  [scene.define] = function() return "a", { enter = idle, menu = ui.menu {} } end,
  [scene.go] = function() return "a" end,
  [scene.push] = function() return "a" end,
  [tween.to] = function()
    return dot(), 0.05, { x = 9, color = 0xFF, frame = 1 }, { ease = "in_quad", on_end = idle }
  end,
  [tween.cancel] = function() return dot() end,
  [ui.menu] = function() return rows("theme", theme()) end,
  [ui.options] = function() return rows("actions", { "fire" }) end,
  [ui.label] = function() return "a", "b", 0xFF end,
  [ui.button] = function() return "a", idle end,
  [ui.toggle] = function() return "a", { value = true, on_change = idle } end,
  [ui.slider] = function() return "a", { value = 1, min = 0, max = 2, step = 1 } end,
  [ui.choice] = function() return "a", { "b", "c" }, { value = "b" } end,
  [ui.field] = function() return "a", { value = "b", max = 4, editing = true } end,
  [plugin.end_since] = plugin.mark,
  [plugin.pause_before] = plugin.mark,
}

-- Every place that holds a value, as a list of keys. Rows, menus and marks are left whole.
local function places_in(list, path, found)
  for key, value in pairs(list) do
    local place = { table.unpack(path) }
    place[#place + 1] = key
    found[#found + 1] = place
    if type(value) == "table" and not (value.kind or value.leave or value.life) then
      places_in(value, place, found)
    end
  end
  return found
end

local function spoil(list, place, value)
  for depth = 1, #place - 1 do list = list[place[depth]] end
  list[place[#place]] = value
end

local problems, menus, refused = {}, {}, 0

-- Lua's own "attempt to" means that a check is missing.
local function try(what, fn, ...)
  local ok, result = pcall(fn, ...)
  if ok then return result end
  refused = refused + 1
  if not result:find("^test_misuse_modules.lua:%d+: ") or result:find("attempt to") then
    problems[#problems + 1] = ("\n%s: %s"):format(what, result)
  end
end

local function call(what, fn, list)
  local made = try(what, function() return (fn(table.unpack(list, 1, 4))) end)
  if type(made) ~= "table" then return end
  local menu = made.kind and ui.menu { made } or made
  if menu.update and try(what, function() return menu.update() or true end) then
    menus[menu] = what
  end
end

local function draw_menus()
  for menu, what in pairs(menus) do try(what, function() menu.draw() end) end
  menus = {}
end

for module_name, module in pairs { plugin = plugin, scene = scene, tween = tween, ui = ui } do
  for name, fn in pairs(module) do
    local example = EXAMPLES[fn]
    local what = module_name .. "." .. name
    if example then
      t.test(what, function()
        scene.define("a", {})
        game.on_draw, problems, refused = draw_menus, {}, 0
        call(what, fn, { example() })
        t.wait()
        t.equal(refused, 0, "the count of errors from right arguments")
        for _, place in ipairs(places_in({ example() }, {}, {})) do
          for _, wrong in ipairs(WRONG) do
            local list, value = { example() }, wrong()
            spoil(list, place, value)
            call(("%s = %s"):format(table.concat(place, "."), value), fn, list)
          end
          game.pause(false)
          t.wait(4)
        end
        t.equal({ problems, menus }, { {}, {} }, "the problems, and the menus left undrawn")
        assert(refused > 0)
      end)
    end
  end
end
