-- Matches the statements and locals of a function with those of a later version.
--
-- A statement whose text occurs once in each version is itself, wherever it has moved. The others
-- are aligned block by block, keeping their order, for the greatest total likeness.

---@type quiver.Core
local core = ...

local spans, values = core.part("reload/spans"), core.part("reload/values")

---@class quiver.Match
---@field old quiver.Function
---@field new quiver.Function
---@field new_of table<any, any> for statements, blocks and locals
---@field old_of table<any, any>
---@field twins table<quiver.Statement, quiver.Statement?> both ways; their text is unique
---@field edits quiver.Edit[]?
---@field renamed table<string, string?> the new names of locals

local LOOPS = { ["while"] = true, ["for"] = true, ["repeat"] = true }
local ALIKE = 0.4
-- Past this, only statements with unedited text are matched in a block.
local MOST_COMPARISONS = 250000

local statements = { LOOPS = LOOPS }

---@param statement quiver.Statement
---@return string
local function head_of(statement) return table.concat(statement.head, " ") end

---@param old quiver.Statement
---@param new quiver.Statement
---@return boolean
local function is_same_kind(old, new)
  return old.kind == new.kind or LOOPS[old.kind] and LOOPS[new.kind] or false
end

---3 for twins, 2 for other statements with the same text, and at most 1.5 for an edited one.
---@param m quiver.Match
---@param old quiver.Statement
---@param new quiver.Statement
---@return number 0 if they are not the same statement
local function score(m, old, new)
  if m.twins[old] or m.twins[new] then return m.twins[old] == new and 3 or 0 end
  if m.new_of[old] or m.old_of[new] or not is_same_kind(old, new) then return 0 end
  if spans.text(old) == spans.text(new) then return 2 end
  local alike = spans.likeness(old, new)
  local same_name = old.kind == "local" and old.locals[1].name == new.locals[1].name
  if same_name or head_of(old) == head_of(new) then return 0.5 + alike end
  return alike >= ALIKE and alike or 0
end

---The best pairs in order, as a list of old, new, old, new. This is a longest common subsequence,
---weighted by `score`: once the unedited start and end are paired, best[i][j] is the greatest total
---for what is left from olds[i] and news[j] on.
---@param m quiver.Match
---@param olds quiver.Statement[]
---@param news quiver.Statement[]
---@return quiver.Statement[]
local function align(m, olds, news)
  local pairs_found, first, old_end, new_end = {}, 1, #olds, #news
  local function add(old, new) table.move({ old, new }, 1, 2, #pairs_found + 1, pairs_found) end
  while first <= math.min(old_end, new_end) and score(m, olds[first], news[first]) >= 2 do
    add(olds[first], news[first])
    first = first + 1
  end
  while first <= math.min(old_end, new_end) and score(m, olds[old_end], news[new_end]) >= 2 do
    add(olds[old_end], news[new_end])
    old_end, new_end = old_end - 1, new_end - 1
  end
  if (old_end - first) * (new_end - first) > MOST_COMPARISONS then return pairs_found end
  local best = { [old_end + 1] = {} }
  local function at(i, j) return best[i][j] or 0 end
  for i = old_end, first, -1 do
    best[i] = {}
    for j = new_end, first, -1 do
      local gain = score(m, olds[i], news[j])
      best[i][j] = math.max(gain > 0 and gain + at(i + 1, j + 1) or 0, at(i + 1, j), at(i, j + 1))
    end
  end
  local i, j = first, first
  while i <= old_end and j <= new_end do
    local gain = score(m, olds[i], news[j])
    if gain > 0 and at(i, j) == gain + at(i + 1, j + 1) then
      add(olds[i], news[j])
      i, j = i + 1, j + 1
    elseif at(i, j) == at(i + 1, j) then
      i = i + 1
    else
      j = j + 1
    end
  end
  return pairs_found
end

---@param m quiver.Match
---@param old any
---@param new any
local function link(m, old, new) m.new_of[old], m.old_of[new] = new, old end

---@type fun(m: quiver.Match, old: quiver.Block, new: quiver.Block)
local match_blocks

---A branch with its condition.
---@param statement quiver.Statement
---@param place integer
---@return quiver.Span
local function branch_at(statement, place)
  local before = statement.blocks[place - 1]
  local first = before and before.last + 1 or statement.first
  return { outline = statement.outline, first = first, last = statement.blocks[place].last }
end

---The branch of `new` that is most like an old one, or else the one in its place.
---@param m quiver.Match
---@param old quiver.Statement
---@param new quiver.Statement
---@param place integer
---@return quiver.Block?
local function branch_for(m, old, new, place)
  local best, most = new.blocks[place], #old.blocks == #new.blocks and 0.75 or 0
  for at, branch in ipairs(#new.blocks > 1 and new.blocks or {}) do
    local alike = spans.likeness(branch_at(old, place), branch_at(new, at))
    if not m.old_of[branch] and alike > most then best, most = branch, alike end
  end
  return best
end

---@param m quiver.Match
---@param old quiver.Statement
---@param new quiver.Statement
local function accept(m, old, new)
  if m.new_of[old] or m.old_of[new] then return end
  link(m, old, new)
  for place, branch in ipairs(old.blocks) do
    local other = branch_for(m, old, new, place)
    if other and not m.old_of[other] then match_blocks(m, branch, other) end
  end
end

function match_blocks(m, old, new)
  link(m, old, new)
  local aligned = align(m, old, new)
  for at = 1, #aligned, 2 do
    accept(m, aligned[at], aligned[at + 1])
  end
  -- One that was rewritten is known by its neighbours.
  for at, statement in ipairs(old) do
    local before = at == 1 and { block = new, index = 0 } or m.new_of[old[at - 1]]
    local other = before and before.block == new and new[before.index + 1]
    local is_alone = other and m.new_of[old[at + 1] or old] == (new[other.index + 1] or new)
    if other and is_alone and is_same_kind(statement, other) then
      if not (m.twins[statement] or m.twins[other]) then accept(m, statement, other) end
    end
  end
end

---Those that were edited as they moved, such as the body of a loop that is now inside an `if`.
---@param m quiver.Match
local function match_moved(m)
  local unmatched = {}
  for _, new in ipairs(m.new.statements) do
    if not m.old_of[new] then unmatched[#unmatched + 1] = new end
  end
  if #unmatched * #m.old.statements > MOST_COMPARISONS then return end
  for _, old in ipairs(m.old.statements) do
    local best, most = nil, 0.6
    for _, new in ipairs(not m.new_of[old] and unmatched or {}) do
      local gain = score(m, old, new)
      if gain >= most then best, most = gain > most and new or nil, gain end
    end
    if best then accept(m, old, best) end
  end
end

---@param fn quiver.Function
---@return quiver.Local[]
local function locals_of(fn)
  local all = table.move(fn.locals, 1, #fn.locals, 1, {})
  for _, statement in ipairs(fn.statements) do
    table.move(statement.locals, 1, #statement.locals, #all + 1, all)
  end
  return all
end

---@param m quiver.Match
---@param old quiver.Local
---@param new quiver.Local
---@return boolean
local function is_renamed(m, old, new)
  if (old.value and spans.text(old.value)) ~= (new.value and spans.text(new.value)) then
    return false
  end
  for user in core.raw_next, old.users do
    if new.users[m.new_of[user] or user] then return true end
  end
  return not old.statement or old.statement.kind == "for"
end

---By name within a statement, then by a name that is left only once, and last by place: a renaming.
---@param m quiver.Match
local function match_locals(m)
  local function link_locals(old, new) link(m, old, new) end
  local function name_if_free(declared, is_new)
    local is_free = not (is_new and m.old_of or m.new_of)[declared]
    return is_free and declared.name ~= "(for state)" and declared.name
  end
  local declarers = { { m.old, m.new } }
  for _, old in ipairs(m.old.statements) do
    if old.locals[1] and m.new_of[old] then declarers[#declarers + 1] = { old, m.new_of[old] } end
  end
  for _, both in ipairs(declarers) do
    spans.pair_by(both[1].locals, both[2].locals, function(declared) return declared.name end,
      link_locals, true)
  end
  spans.pair_by(locals_of(m.old), locals_of(m.new), name_if_free, link_locals)
  for _, both in ipairs(declarers) do
    for at, old in ipairs(both[1].locals) do
      local new = both[2].locals[at]
      if new and name_if_free(old) and name_if_free(new, true) and is_renamed(m, old, new) then
        link(m, old, new)
        m.renamed[old.name] = new.name
      end
    end
  end
end

---@param old quiver.Function
---@param new quiver.Function
---@return quiver.Match
function statements.match(old, new)
  if old.match and old.match.new == new then return old.match end
  local m = { old = old, new = new, new_of = {}, old_of = {}, twins = {}, renamed = {} }
  spans.pair_by(old.statements, new.statements, spans.text, function(a, b)
    m.twins[a], m.twins[b] = b, a
  end)
  match_blocks(m, old.body, new.body)
  for _, statement in ipairs(old.statements) do
    if m.twins[statement] then accept(m, statement, m.twins[statement]) end
  end
  match_moved(m)
  match_locals(m)
  old.match = m
  return m
end

---A change to a function's own statements, or to a constant that one reads. The statements of the
---functions in it do not count.
---@class quiver.Edit
---@field statement quiver.Statement the edited one, or a removed one's neighbour
---@field removed quiver.Statement?
---@field is_read boolean? the edit is to a value that it reads
---@field item_of quiver.Statement? the `for` through whose variable it reads that value

---The new names of functions, since calling one by that name is no edit.
---@type table<string, string?>
local function_names = {}

---@param old string?
---@param new string?
function statements.note_renaming(old, new)
  if old and old ~= new then function_names[old] = new end
end

---@param m quiver.Match
---@param old quiver.Statement
---@param new quiver.Statement
---@return boolean
local function reads_the_same(m, old, new)
  if #old.head ~= #new.head then return false end
  for at, token in ipairs(old.head) do
    local was, is = old.outline.names[old.head_places[at]], new.outline.names[new.head_places[at]]
    local other = new.head[at]
    local was_renamed = was and is and was.id == is.id or m.renamed[token] == other
    if not (token == other or was_renamed or function_names[token] == other) then return false end
  end
  return true
end

---A function's own statements as one text.
---@param fn quiver.Function
---@return string
function statements.text(fn)
  local heads = {}
  for at, statement in ipairs(fn.statements) do heads[at] = head_of(statement) end
  return table.concat(heads, "\n")
end

---@param m quiver.Match
---@return quiver.Edit[]
function statements.edits(m)
  if m.edits then return m.edits end
  local edits = {}
  for _, new in ipairs(m.new.statements) do
    local old, before = m.old_of[new], m.old_of[new.block[new.index - 1] or new]
    local has_moved = old and before and before.first > old.first
    local is_edited = not old or has_moved or not reads_the_same(m, old, new)
    if new.kind ~= ";" and (is_edited or values.reads_edited_constant(old, new)) then
      edits[#edits + 1] = { statement = new, is_read = not is_edited }
    end
  end
  local near = m.new.statements[1] or m.new
  for _, old in ipairs(m.old.statements) do
    near = m.new_of[old] or near
    local is_rewritten = near.block and not m.old_of[near.block[near.index + 1] or near]
    if not (m.new_of[old] or is_rewritten) and old.kind ~= "local" and old.kind ~= ";" then
      edits[#edits + 1] = { statement = near, removed = old }
    end
  end
  m.edits = edits
  return edits
end

return statements
