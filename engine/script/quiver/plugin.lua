-- require("quiver.plugin"): what a library needs to work beside a game's own hooks.

---@type quiver.Core
local core = ...

local STEPS = {
  update = true, move = true, settle = true, draw = true, quit = true,
  before_restart = true, restart = true, mark = true, end_since = true,
}

local plugin = {
  fail = core.fail, check_playing = core.check_playing, check_not_drawing = core.check_not_drawing,
}

---@param step string
---@param fn function
function plugin.on(step, fn)
  if core.is_drawing() then
    core.fail("require this module at a file's top level, not in on_draw")
  end
  if not core.is_declaring() then core.fail("plugin.on works only at a file's top level") end
  if not STEPS[step] then core.fail_unknown(step, "plugin.on", "step", STEPS) end
  core.check_function(fn, "plugin.on", "the second argument")
  core.note_declared(("plugin %s %s"):format(step, core.debug.getinfo(fn, "S").source), fn)
  local listed = core.plugins[step] or {}
  core.plugins[step], listed[#listed + 1] = listed, fn
end

---@param value any
---@param kind string
---@param what string
---@return any value
function plugin.check(value, kind, what)
  local fits = type(value) == kind and (kind ~= "number" or value - value == 0)
  if not fits then
    core.fail_expected(value, what, kind == "number" and "a finite number" or "a " .. kind)
  end
  return value
end

---@param name any
---@param known table
---@param what string
---@param noun string
---@return any
function plugin.look_up(name, known, what, noun)
  if known[name] == nil then core.fail_unknown(name, what, noun, known) end
  return known[name]
end

---@param text string
function plugin.warn(text) core.warn("warning: " .. text) end

---@return table
function plugin.mark()
  core.check_playing("plugin.mark")
  local mark = {}
  core.send("mark", mark)
  return mark
end

---@param mark any
---@param caller string
local function check_mark(mark, caller)
  core.check_playing(caller)
  if type(mark) ~= "table" or not mark.life then
    core.fail_expected(mark, caller .. ": the argument", "what plugin.mark returned")
  end
end

---@param mark table
function plugin.end_since(mark)
  check_mark(mark, "plugin.end_since")
  core.send("end_since", mark)
end

---@param mark table
function plugin.pause_before(mark)
  check_mark(mark, "plugin.pause_before")
  core.wake_tasks(mark)
  game.pause(true)
end

return plugin
