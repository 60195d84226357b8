-- Works out which thing of the last load each thing of this load is the new version of.
--
-- Every slot of a pair votes for pairing the two things that it holds. Unanimous votes go first, so
-- that `local current = easy`, edited to `hard`, does not pair those two tables with each other.

---@type quiver.Core
local core = ...

local next = core.raw_next

-- Past this many comparisons, the rows of a list that changed length all count as new.
local MOST_ROW_COMPARISONS = 10000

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

---From 0 to 1, by what two tables hold directly.
---@param p quiver.Pairing
---@param old table
---@param new table
---@return number
local function likeness(p, old, new)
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

---Rows have moved, so they are known by their contents.
---@param p quiver.Pairing
---@param old_rows table
---@param new_rows table
local function vote_on_moved_rows(p, old_rows, new_rows)
  if #old_rows * #new_rows > MOST_ROW_COMPARISONS then return end
  local taken = {}
  for _, new in ipairs(new_rows) do
    for at, old in ipairs(type(new) == "table" and p.new.nodes[new] and old_rows or {}) do
      local free = not taken[at] and type(old) == "table" and p.old.nodes[old]
      if free and likeness(p, old, new) == 1 then
        taken[at] = true
        vote(p, old, new)
        break
      end
    end
  end
end

---@param p quiver.Pairing
---@param old any
---@param new any
local function accept(p, old, new)
  if p.new_of[old] or p.old_of[new] then return end
  p.new_of[old], p.old_of[new] = new, old
  local old_slots, new_slots = p.old.nodes[old].slots, p.new.nodes[new].slots
  local rows_moved = #old_slots ~= #new_slots
  for key, value in pairs(new_slots) do
    if p.new.nodes[value] and not (rows_moved and math.type(key) == "integer") then
      vote(p, old_slots[p.old_of[key] or key], value)
    end
  end
  if rows_moved then vote_on_moved_rows(p, old_slots, new_slots) end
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
---@return table<string, quiver.Variable[]>
local function unpaired_variables(graph, paired)
  local by_name = {}
  for thing, node in next, graph.nodes do
    if node.kind == "variable" and not paired[thing] and thing.name ~= "_ENV" then
      local name = node.file .. ":" .. thing.name
      by_name[name] = by_name[name] or {}
      table.insert(by_name[name], thing)
    end
  end
  return by_name
end

---A variable whose functions were all renamed is known by its name, if that is clear.
---@param p quiver.Pairing
---@return boolean paired_any
---@return string[][] doubts each a warning and its place
local function pair_by_name(p)
  local olds, paired_any, doubts = unpaired_variables(p.old, p.new_of), false, {}
  for name, news in pairs(unpaired_variables(p.new, p.old_of)) do
    local node = p.new.nodes[news[1]]
    if olds[name] and #olds[name] == 1 and #news == 1 then
      accept(p, olds[name][1], news[1])
      paired_any = true
    elseif olds[name] then
      doubts[#doubts + 1] = {
        ("reload: several locals are named '%s'; this one restarts"):format(news[1].name),
        ("%s:%d: "):format(node.file, node.line),
      }
    end
  end
  return paired_any, doubts
end

---@param graph quiver.Graph
---@return table<string, function|false> false where several share a place, as a factory's do
local function functions_by_place(graph)
  local by_place = {}
  for fn, node in next, graph.nodes do
    if node.kind == "function" then
      local place = ("%s:%d-%d"):format(node.file, node.line, node.last_line)
      by_place[place] = by_place[place] == nil and fn
    end
  end
  return by_place
end

---A function that went, and one that came on the very same lines, are one that was renamed.
---@param p quiver.Pairing
---@return boolean paired_any
local function pair_by_place(p)
  local olds, paired_any = functions_by_place(p.old), false
  for place, new in pairs(functions_by_place(p.new)) do
    local old = olds[place]
    if old and new and not p.new_of[old] and not p.old_of[new] then
      accept(p, old, new)
      paired_any = true
    end
  end
  return paired_any
end

---@param old quiver.Graph
---@param new quiver.Graph
---@return quiver.Pairing
function core.pair(old, new)
  ---@type quiver.Pairing
  local p = {
    old = old, new = new, old_of = {}, new_of = {},
    candidates = {}, unanimous = {}, disputed = {}, count = 0,
  }
  accept(p, old.root, new.root)
  while true do
    while #p.unanimous > 0 do
      local candidate = table.remove(p.unanimous)
      accept(p, candidate.old, candidate.new)
    end
    if not settle_disputes(p) then
      local paired_any, doubts = pair_by_name(p)
      if not paired_any and not pair_by_place(p) then
        for _, doubt in ipairs(doubts) do
          core.warn(table.unpack(doubt))
        end
        return p
      end
    end
  end
end
