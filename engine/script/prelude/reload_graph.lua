-- A record of the values that a load left behind, before play changes them.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next

---@alias quiver.NodeKind "table"|"function"|"variable"|"opaque"

---@class quiver.Node
---@field kind quiver.NodeKind
---@field slots table a table's entries, a function's variables by name, or a variable's `value`
---@field references integer how many slots hold it
---@field file string?
---@field line integer?
---@field last_line integer?

---A file-level local, as one function that uses it reaches it.
---@class quiver.Variable
---@field fn function
---@field index integer
---@field name string

---@class quiver.Graph
---@field root table
---@field nodes table<any, quiver.Node> for each thing that the load made

---The key under which a table's slots hold its metatable.
local META = {}
core.META = META

---@param from table
---@return table
function core.slots_of(from)
  local slots = { [META] = debug.getmetatable(from) }
  for key, value in next, from do
    slots[key] = value
  end
  return slots
end

---@param into table
---@param key any
---@param value any
function core.set_slot(into, key, value)
  if key == META then
    debug.setmetatable(into, value)
  else
    rawset(into, key, value)
  end
end

---@param root table
---@param mark integer from before the load; older values are someone else's, and are not entered
---@return quiver.Graph
function core.capture(root, mark)
  local nodes, variables, waiting = {}, {}, {}

  ---@param value any
  local function reach(value)
    local node = nodes[value]
    if node then
      node.references = node.references + 1
    elseif core.made_since(value, mark) then
      nodes[value] = { kind = "opaque", slots = {}, references = 1 }
      waiting[#waiting + 1] = value
    end
  end

  ---@param fn function
  ---@param node quiver.Node
  local function enter_function(fn, node)
    local about = debug.getinfo(fn, "Su")
    -- A stock module runs again with the game's files, and keeps its variables as they do.
    local is_prelude = about.source:find("^=%[engine%]") and not about.source:find(" quiver/")
    if about.what == "C" or is_prelude then return end
    node.kind, node.file, node.line = "function", about.short_src, about.linedefined
    node.last_line = about.lastlinedefined
    for index = 1, about.nups do
      local id, name, value = debug.upvalueid(fn, index), debug.getupvalue(fn, index)
      if not variables[id] then
        variables[id] = { fn = fn, index = index, name = name }
        nodes[variables[id]] = {
          kind = "variable", slots = { value = value }, references = 0,
          file = node.file, line = node.line,
        }
        reach(value)
      end
      node.slots[name] = variables[id]
      reach(variables[id])
    end
  end

  reach(root)
  while #waiting > 0 do
    local value = table.remove(waiting)
    local node = nodes[value]
    if type(value) == "function" then
      enter_function(value, node)
    elseif type(value) == "table" then
      node.kind, node.slots = "table", core.slots_of(value)
      for key, held in next, node.slots do
        if type(key) == "table" or type(key) == "function" then reach(key) end
        if type(held) ~= "number" then reach(held) end
      end
    end
  end
  return { root = root, nodes = nodes }
end
