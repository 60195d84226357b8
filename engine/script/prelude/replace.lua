-- Swaps values for others throughout the heap, for a reload and for `require`.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next

local NOTHING = {}

---Puts each replacement in, wherever the game or the engine holds what it replaces.
---@param replacements table
function core.replace_everywhere(replacements)
  -- Decoded bytecode must stay with the function that it came from.
  local seen, waiting = { [core.bytecodes] = true, [coroutine.running()] = true }, {}
  local kinds = { table = true, ["function"] = true, thread = true }

  ---@param value any
  ---@return any replacement nil if the value stays
  local function visit(value)
    if not kinds[type(value)] then return nil end
    local replacement = replacements[value]
    value = replacement or value
    if not seen[value] then seen[value], waiting[#waiting + 1] = true, value end
    return replacement
  end

  ---@param held table
  local function enter_table(held)
    local new_keys
    for key, value in next, held do
      local replacement, new_key = visit(value), visit(key)
      if replacement then rawset(held, key, replacement) end
      if new_key then
        new_keys = new_keys or {}
        new_keys[key] = new_key
      end
    end
    for key, new_key in next, new_keys or NOTHING do
      rawset(held, new_key, rawget(held, key))
      rawset(held, key, nil)
    end
    local metatable = visit(debug.getmetatable(held))
    if metatable then debug.setmetatable(held, metatable) end
  end

  ---@param fn function
  local function enter_function(fn)
    for index = 1, debug.getinfo(fn, "u").nups do
      local replacement = visit(select(2, debug.getupvalue(fn, index)))
      if replacement then debug.setupvalue(fn, index, replacement) end
    end
  end

  ---@param thread thread
  ---@param level integer
  ---@param step integer -1 for the values of `...`
  local function enter_locals(thread, level, step)
    for index = step, step * math.huge, step do
      local name, value = debug.getlocal(thread, level, index)
      if not name then return end
      local replacement = visit(value)
      if replacement then debug.setlocal(thread, level, index, replacement) end
    end
  end

  ---@param thread thread
  local function enter_thread(thread)
    for level = 0, math.huge do
      local call = debug.getinfo(thread, level, "f")
      if not call then return end
      enter_function(call.func)
      enter_locals(thread, level, 1)
      enter_locals(thread, level, -1)
    end
  end

  local enter = { table = enter_table, ["function"] = enter_function, thread = enter_thread }
  visit(debug.getregistry())
  visit(debug.getmetatable(""))
  while #waiting > 0 do
    local value = table.remove(waiting)
    enter[type(value)](value)
  end
end
