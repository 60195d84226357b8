-- Works out which function of a file's new text each function of the old text has become.
--
-- Among the children of a pair: by name, then by unedited text, then by likeness, where a tie pairs
-- nothing, and last by being the same part of the same statement. What is left may have moved.

---@type quiver.Core
local core = ...

local spans, statements = core.part("reload/spans"), core.part("reload/statements")

local ALIKE, MOST_COMPARISONS = 0.5, 40000
local CONTEXT_TOKENS = 12

local functions = {}

---What it is declared or assigned as, such as "game.on_start", or a field's key.
---@param fn quiver.Function
---@return string?
function functions.name_of(fn)
  local tokens, last = fn.outline.tokens, fn.first - 1
  if tokens[last] == "function" then last = tokens[last - 1] == "=" and last - 2 or 0 end
  if not fn.outline.is_word[last] then return nil end
  local first = last
  while tokens[first - 1] == "." or tokens[first - 1] == ":" do first = first - 2 end
  return table.concat(tokens, "", first, last)
end

---@param fn quiver.Function
---@return string?
local function last_name(fn) return (functions.name_of(fn) or ""):match("[%w_]+$") end

local contexts = setmetatable({}, { __mode = "k" })

---The words before it, as `pool.define("bat", { update =`.
---@param fn quiver.Function
---@return quiver.Span
local function context_of(fn)
  local first = math.max(fn.statement.first, fn.first - CONTEXT_TOKENS)
  contexts[fn] = contexts[fn] or { outline = fn.outline, first = first, last = fn.first - 1 }
  return contexts[fn]
end

---@param list quiver.Function[]
---@return quiver.Function[]
local function unpaired(list)
  local left = {}
  for _, fn in ipairs(list) do
    if not (fn.successor or fn.predecessor) then left[#left + 1] = fn end
  end
  return left
end

---@param fn quiver.Function
---@param others quiver.Function[]
---@return quiver.Function?
local function most_alike(fn, others)
  local best, most = nil, ALIKE
  for _, other in ipairs(others) do
    local around = spans.likeness(context_of(fn), context_of(other))
    local alike = (2 * spans.likeness(fn, other) + around) / 3
    if alike >= most then best, most = alike > most and other or nil, alike end
  end
  return best
end

---@param olds quiver.Function[]
---@param news quiver.Function[]
local function pair_by_likeness(olds, news)
  if #olds * #news > MOST_COMPARISONS then return end
  for _, old in ipairs(olds) do
    local new = most_alike(old, news)
    if new and most_alike(new, olds) == old then functions.pair(old, new) end
  end
end

---@param old quiver.Function
---@param new quiver.Function
function functions.pair(old, new)
  if old.successor or new.predecessor then return end
  old.successor, new.predecessor, new.runs = new, true, old.runs
  statements.note_renaming(last_name(old), last_name(new))
  local m = statements.match(old, new)
  for before, after in core.raw_next, m.new_of do
    if before.id then after.id, after.is_old = before.id, true end
  end
  local function pair_by(key_of, repeats)
    local olds, news = unpaired(old.children), unpaired(new.children)
    spans.pair_by(olds, news, key_of, functions.pair, repeats)
  end
  pair_by(functions.name_of)
  -- Of a function and its pasted copy, the one in use goes with the name.
  pair_by(function(fn, is_new) return (is_new or fn.runs) and functions.name_of(fn) end)
  pair_by(function(fn) return spans.text(context_of(fn)) .. spans.text(fn) end, true)
  pair_by(spans.text)
  pair_by_likeness(unpaired(old.children), unpaired(new.children))
  pair_by(function(fn, is_new) return is_new and fn.statement or m.new_of[fn.statement] end, true)
end

---Pairs those that have moved to another function or file.
---@param olds quiver.Function[]
---@param news quiver.Function[]
---@param all quiver.Function[] of the files now, since an exact copy may be from an earlier save
function functions.pair_moved(olds, news, all)
  local function pair_if_alike(old, new)
    if spans.likeness(old, new) >= ALIKE then functions.pair(old, new) end
  end
  local function context_if_nested(fn) return fn.parent.parent and spans.text(context_of(fn)) end
  spans.pair_by(unpaired(olds), unpaired(news), spans.text, functions.pair)
  spans.pair_by(unpaired(olds), unpaired(all), spans.text, functions.pair)
  spans.pair_by(unpaired(olds), unpaired(news), last_name, pair_if_alike)
  spans.pair_by(unpaired(olds), unpaired(news), context_if_nested, pair_if_alike)
end

return functions
