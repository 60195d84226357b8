-- A record of the values that a load left behind, before play changes them.
--
-- Most of a large record is trees of tables. One that holds only numbers, strings and booleans is
-- packed into one string, and is unpacked a level at a time, only as far as it differs from its
-- other version. A large collection is packed even if it refers to things outside itself, such as
-- metatables, functions and shared tables.

---@type quiver.Core
local core = ...

local debug, next = core.debug, core.raw_next

local packed_data = core.part("reload/packed_data")
local LARGE = packed_data.LARGE

---@alias quiver.NodeKind "table"|"function"|"variable"|"opaque"

---@class quiver.Node
---@field kind quiver.NodeKind
---@field slots table a table's entries, a function's variables by name, or a variable's `value`
---@field references integer how many slots hold it
---@field file string?
---@field line integer?
---@field variables quiver.Variable[]? a function's, by index
---@field packed string? a whole tree
---@field inner any[]? that tree's tables and references, in the order of `packed`
---@field outside table<any, boolean?>? which of those are references

---A file-level local, as one function that uses it reaches it.
---@class quiver.Variable
---@field fn function
---@field index integer
---@field name string

---@class quiver.Graph
---@field root table
---@field nodes table<any, quiver.Node> for each thing that the load made

---@param nodes table<any, quiver.Node>
---@param node quiver.Node
---@return table slots
local function unpack_level(nodes, node)
  local level = packed_data.read(node)
  for key in next, level.places do
    nodes[level.slots[key]] = packed_data.split_off(node, level, key)
  end
  return level.slots
end

---@param fn function
---@return table? about nil for a function of the engine's own
local function describe(fn)
  local about = debug.getinfo(fn, "Su")
  -- A stock module runs again with the game's files, and keeps its variables as they do.
  local is_prelude = about.source:find("^=%[engine%]") and not about.source:find(" quiver/")
  return about.what ~= "C" and not is_prelude and about or nil
end

---How many places hold each thing that the load made.
---@param root table
---@param mark integer
---@return table<any, integer?>
local function count_holders(root, mark)
  local counts, waiting = { [root] = 1 }, { root }
  local function reach(value)
    if not core.made_since(value, mark) then return end
    if not counts[value] then waiting[#waiting + 1] = value end
    counts[value] = (counts[value] or 0) + 1
  end
  while waiting[1] do
    local value = table.remove(waiting)
    local about = type(value) == "function" and describe(value)
    for index = 1, about and about.nups or 0 do
      reach(select(2, debug.getupvalue(value, index)))
    end
    if type(value) == "table" then
      reach(debug.getmetatable(value))
      for key, held in next, value do
        reach(key)
        reach(held)
      end
    end
  end
  return counts
end

---Whether it is a list, or has too many keys to be a record.
---@param value table
---@return boolean
local function is_collection(value)
  local count = 0
  for key in next, value do
    count = count + 1
    if count == 1 and math.type(key) == "integer" or count > LARGE then return true end
  end
  return false
end

---@param nodes table<any, quiver.Node>
---@return table metatable for the nodes of packed trees
local function unpacker(nodes)
  return {
    __index = function(node, key)
      if key == "slots" then node.slots = unpack_level(nodes, node) end
      return rawget(node, key)
    end,
  }
end

---@param root table
---@param mark integer from before the load; older values are someone else's, and are not entered
---@return quiver.Graph
return function(root, mark)
  local nodes, variables, waiting = {}, {}, {}
  local counts, packed_node = count_holders(root, mark), unpacker(nodes)

  ---@param value any
  local function reach(value)
    local node = nodes[value]
    if node then
      node.references = node.references + 1
    elseif counts[value] then
      nodes[value] = { kind = "opaque", slots = {}, references = 1 }
      waiting[#waiting + 1] = value
    end
  end

  ---@param fn function
  ---@param node quiver.Node
  local function enter_function(fn, node)
    local about = describe(fn)
    if not about then return end
    node.kind, node.file, node.line = "function", about.short_src, about.linedefined
    node.variables = {}
    for index = 1, about.nups do
      local id, name, value = debug.upvalueid(fn, index), debug.getupvalue(fn, index)
      if not variables[id] then
        variables[id] = { fn = fn, index = index, name = name }
        nodes[variables[id]] = {
          kind = "variable", slots = { value = value }, references = 0,
          file = node.file, line = math.max(about.linedefined, 1),
        }
        reach(value)
      end
      while node.slots[name] do name = name .. "'" end -- a file may declare a name again
      node.slots[name], node.variables[index] = variables[id], variables[id]
      reach(variables[id])
    end
  end

  ---@param value table
  ---@param node quiver.Node
  local function enter_table(value, node)
    local inner, outside = {}, is_collection(value) and {} or nil
    node.kind, node.packed = "table", core.pack_data(value, counts, inner, outside, LARGE)
    if node.packed then
      node.inner, node.slots = inner[1] and inner, nil
      node.outside = outside and next(outside) and outside
      setmetatable(node, packed_node)
      for at = 1, node.outside and #inner or 0 do
        if node.outside[inner[at]] then reach(inner[at]) end
      end
      return
    end
    node.slots = core.slots_of(value)
    for key, held in next, node.slots do
      reach(key)
      reach(held)
    end
  end

  reach(root)
  while waiting[1] do
    local value = table.remove(waiting)
    if type(value) == "function" then enter_function(value, nodes[value]) end
    if type(value) == "table" then enter_table(value, nodes[value]) end
  end
  return { root = root, nodes = nodes }
end
