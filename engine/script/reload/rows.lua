-- Pairs the rows of a list with those of its last version. Rows move, so they are known by their
-- contents first, then by their names, and only then by their places.

---@type quiver.Core
local core = ...

local versions, pair_by = core.part("reload/versions"), core.part("reload/spans").pair_by

local NAMING_KEYS = { "id", "name", "title", "kind", "type", "label", 1 }

---Equal for things that the two loads made alike, as far as `depth` looks.
---@param graph quiver.Graph
---@param value any
---@param depth integer
---@return string
local function signature(graph, value, depth)
  local node, kind = graph.nodes[value], type(value)
  if not node then
    return (kind == "number" or kind == "string" or kind == "boolean") and ("%q"):format(value)
      or ("%p"):format(value)
  end
  if node.packed then return node.packed end
  local parts = { node.kind == "function" and versions.identity(value) or node.kind }
  for key, held in pairs(depth > 0 and node.slots or {}) do
    parts[#parts + 1] = signature(graph, key, 0) .. signature(graph, held, depth - 1)
  end
  return table.concat(parts, ",")
end

---@param graph quiver.Graph
---@param row any
---@return string?
local function name_of(graph, row)
  if type(row) == "function" then return versions.identity(row) end
  for _, key in ipairs(NAMING_KEYS) do
    local name = graph.nodes[row].slots[key]
    if type(name) == "string" or name and key == "id" then return signature(graph, name, 0) end
  end
end

---Each pass takes from the rows that are left: equal contents at the same place, equal contents
---anywhere, a name that only one row on each side has, and last by order, if equally many remain.
---@param p quiver.Pairing
---@param olds any[]
---@param news any[]
---@param found fun(old: any, new: any)
local function pair(p, olds, news, found)
  local old_places, new_places, old_taken, new_taken = {}, {}, {}, {}
  for at = 1, math.max(#olds, #news) do
    old_places[#old_places + 1] = p.old.nodes[olds[at] or false] and at
    new_places[#new_places + 1] = p.new.nodes[news[at] or false] and at
  end
  if not (old_places[1] and new_places[1]) then return end

  local function take(old, new)
    old_taken[old], new_taken[new] = true, true
    found(olds[old], news[new])
  end
  local function side(at, is_new)
    if (is_new and new_taken or old_taken)[at] then return nil end
    return is_new and p.new or p.old, (is_new and news or olds)[at]
  end
  local function contents(at, is_new)
    local graph, row = side(at, is_new)
    return graph and signature(graph, row, 2)
  end

  for _, at in ipairs(#olds == #news and new_places or {}) do
    if p.old.nodes[olds[at] or false] and contents(at) == contents(at, true) then take(at, at) end
  end
  local queues = {}
  for place = #old_places, 1, -1 do
    local key = contents(old_places[place])
    if key then
      queues[key] = queues[key] or {}
      table.insert(queues[key], old_places[place])
    end
  end
  for _, at in ipairs(new_places) do
    local old = table.remove(queues[contents(at, true) or false] or {})
    if old then take(old, at) end
  end
  pair_by(old_places, new_places, function(at, is_new)
    local graph, row = side(at, is_new)
    return graph and name_of(graph, row)
  end, take)
  pair_by(old_places, new_places, function(at, is_new) return side(at, is_new) and "rest" end, take,
    true)
end

return { pair = pair, signature = signature }
