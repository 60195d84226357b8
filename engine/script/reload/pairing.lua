-- Works out which thing of the last load each thing of this load is the new version of.
--
-- Every slot of a pair votes for pairing the two things that it holds. Unanimous votes go first, so
-- that `local current = easy`, edited to `hard`, does not pair those two tables with each other.

---@type quiver.Core
local core = ...

local next = core.raw_next

local versions, packed_merge = core.part("reload/versions"), core.part("reload/packed_merge")
local pair_rows = core.part("reload/rows").pair
local pair_by = core.part("reload/spans").pair_by

---@class quiver.Candidate
---@field old any
---@field new any
---@field votes integer
---@field order integer
---@field rank integer?
---@field score number?
---@field nearness number?

---@class quiver.Pairing
---@field old quiver.Graph
---@field new quiver.Graph
---@field old_of table<any, any>
---@field new_of table<any, any>
---@field candidates table<any, table<any, quiver.Candidate?>?>
---@field unanimous quiver.Candidate[]
---@field disputed quiver.Candidate[]
---@field count integer
---@field shared_code table<string, boolean?> identities of functions that both loads made

---From 0 to 1, by what two tables hold directly.
---@param p quiver.Pairing
---@param old table
---@param new table
---@return number
local function likeness(p, old, new)
  if packed_merge.can_merge(p.old.nodes[old], p.new.nodes[new]) then return 1 end
  local old_slots, new_slots = p.old.nodes[old].slots, p.new.nodes[new].slots
  local alike, all = 1, 1
  for key, value in next, old_slots do
    local other = new_slots[key]
    all = all + 1
    local both_made = p.old.nodes[value] and p.new.nodes[other]
    if both_made or rawequal(value, other) then alike = alike + 1 end
  end
  for key in next, new_slots do
    if old_slots[key] == nil then all = all + 1 end
  end
  return alike / all
end

---From 0 to 1, by where two functions were written.
---@param old quiver.Node
---@param new quiver.Node
---@return number
local function nearness(old, new)
  return old.file == new.file and 1 / (1 + math.abs(old.line - new.line)) or 0
end

---@param p quiver.Pairing
---@param old any
---@param new any
local function vote(p, old, new)
  local old_node, new_node = p.old.nodes[old], p.new.nodes[new]
  if not old_node or not new_node or old_node.kind ~= new_node.kind then return end
  if p.new_of[old] or p.old_of[new] or type(old) ~= type(new) then return end
  if old_node.kind == "function" then
    -- A slot that now holds another function has been rebound, if either of the two lives on.
    local was, is = versions.identity(old), versions.identity(new)
    if was ~= is and (p.shared_code[was or ""] or p.shared_code[is or ""]) then return end
  end
  local rivals = p.candidates[old] or {}
  local candidate = rivals[new]
  if not candidate then
    p.count = p.count + 1
    candidate = { old = old, new = new, votes = 0, order = p.count }
    p.candidates[old], rivals[new], p.disputed[#p.disputed + 1] = rivals, candidate, candidate
  end
  candidate.votes = candidate.votes + 1
  if candidate.votes == old_node.references and candidate.votes == new_node.references then
    p.unanimous[#p.unanimous + 1] = candidate
  end
end

---@param graph quiver.Graph
---@param slots table
---@return any[] keys that the load made, in the order of making
local function made_keys(graph, slots)
  local keys = {}
  for key in pairs(slots) do
    keys[#keys + 1] = graph.nodes[key] and key or nil
  end
  return keys
end

---@param p quiver.Pairing
---@param old any
---@param new any
local function accept(p, old, new)
  if p.new_of[old] or p.old_of[new] then return end
  p.new_of[old], p.old_of[new] = new, old
  local old_node, new_node = p.old.nodes[old], p.new.nodes[new]
  if packed_merge.can_merge(old_node, new_node) then
    return packed_merge.vote(p, old_node, new_node, vote)
  end
  local old_slots, new_slots = old_node.slots, new_node.slots
  local rows = #new_slots
  for key, value in pairs(new_slots) do
    local is_row = math.type(key) == "integer" and key >= 1 and key <= rows
    if p.new.nodes[value] and not is_row and not p.new.nodes[key] then
      vote(p, old_slots[key], value)
    end
  end
  pair_rows(p, old_slots, new_slots, function(old_row, new_row) vote(p, old_row, new_row) end)
  pair_rows(p, made_keys(p.old, old_slots), made_keys(p.new, new_slots), function(old_key, new_key)
    vote(p, old_key, new_key)
    vote(p, old_slots[old_key], new_slots[new_key])
  end)
end

---@param a quiver.Candidate
---@param b quiver.Candidate
---@return boolean
local function is_better(a, b)
  if a.rank ~= b.rank then return a.rank < b.rank end
  if a.score ~= b.score then return a.score > b.score end
  if a.nearness ~= b.nearness then return a.nearness > b.nearness end
  return a.order < b.order
end

-- Variables and unedited tables are safe to settle together, and bring more votes for the rest.
local SAFE, EDITED_TABLE, FUNCTION = 1, 2, 3

---@param p quiver.Pairing
---@return boolean settled_any
local function settle_disputes(p)
  local open = {}
  for _, candidate in ipairs(p.disputed) do
    local old, new = candidate.old, candidate.new
    if not p.new_of[old] and not p.old_of[new] then
      local node = p.old.nodes[old]
      local alike = node.kind == "table" and likeness(p, old, new) or 1
      candidate.score = alike + candidate.votes / (node.references + p.new.nodes[new].references)
      candidate.rank = node.kind == "function" and FUNCTION or alike < 1 and EDITED_TABLE or SAFE
      candidate.nearness = node.kind == "function" and nearness(node, p.new.nodes[new]) or 0
      open[#open + 1] = candidate
    end
  end
  table.sort(open, is_better)
  p.disputed = open
  for at = 1, #open do
    if open[at].rank ~= open[1].rank then break end
    accept(p, open[at].old, open[at].new)
  end
  return #open > 0
end

---@param graph quiver.Graph
---@param paired table
---@param kind quiver.NodeKind
---@return any[]
local function unpaired(graph, paired, kind)
  local left = {}
  for thing, node in next, graph.nodes do
    if node.kind == kind and not paired[thing] then left[#left + 1] = thing end
  end
  return left
end

---What no slot leads to has moved or been renamed. A function is known by its code, and a variable
---by its declaration, or else by a name that is left only once.
---@param p quiver.Pairing
---@return boolean paired_any
local function pair_moved(p)
  local paired_any = false
  local function pair(kind, key_of)
    if paired_any then return end
    pair_by(unpaired(p.old, p.new_of, kind), unpaired(p.new, p.old_of, kind), key_of,
      function(old, new)
        accept(p, old, new)
        paired_any = true
      end)
  end
  local function file_of(variable, is_new)
    return (is_new and p.new or p.old).nodes[variable].file
  end
  pair("function", versions.identity)
  pair("variable", function(variable, is_new)
    local file = file_of(variable, is_new)
    return file .. ":" .. (is_new and variable.name or versions.renamed(file, variable.name))
  end)
  pair("variable", function(variable, is_new)
    return not file_of(variable, is_new):find("^%[") and variable.name
  end)
  return paired_any
end

---@param old quiver.Graph
---@param new quiver.Graph
---@return table<string, boolean?>
local function find_shared_code(old, new)
  local before, both = {}, {}
  for _, fn in ipairs(unpaired(old, {}, "function")) do
    before[versions.identity(fn) or ""] = true
  end
  for _, fn in ipairs(unpaired(new, {}, "function")) do
    local identity = versions.identity(fn)
    if identity then both[identity] = before[identity] end
  end
  return both
end

---@param old quiver.Graph
---@param new quiver.Graph
---@return quiver.Pairing
return function(old, new)
  ---@type quiver.Pairing
  local p = {
    old = old, new = new, old_of = {}, new_of = {}, shared_code = find_shared_code(old, new),
    candidates = {}, unanimous = {}, disputed = {}, count = 0,
  }
  accept(p, old.root, new.root)
  repeat
    while #p.unanimous > 0 do
      local candidate = table.remove(p.unanimous)
      accept(p, candidate.old, candidate.new)
    end
  until not (settle_disputes(p) or pair_moved(p))
  return p
end
