-- Runs of tokens: splitting, comparing and pairing them, whatever their comments and spacing.

local spans = {}

local texts = setmetatable({}, { __mode = "k" })
local bags = setmetatable({}, { __mode = "k" })

---@param span quiver.Span
---@return string
function spans.text(span)
  texts[span] = texts[span] or table.concat(span.outline.tokens, " ", span.first, span.last)
  return texts[span]
end

local DEPTHS = { ["("] = 1, ["["] = 1, ["{"] = 1, [")"] = -1, ["]"] = -1, ["}"] = -1 }

---The items of a list with commas between them.
---@param outline quiver.Outline
---@param first integer
---@param last integer
---@return quiver.Span[]
function spans.split(outline, first, last)
  local items, depth, at = {}, 0, first
  while first <= last do
    local token, inner = outline.tokens[at], outline.function_at[at]
    if at > last or depth == 0 and token == "," then
      items[#items + 1], first = { outline = outline, first = first, last = at - 1 }, at + 1
    end
    depth = depth + (not inner and DEPTHS[token] or 0)
    at = (inner and inner.last or at) + 1
  end
  return items
end

---How often each name and literal occurs. The total is at index 0.
---@param span quiver.Span
---@return table<string|integer, integer>
local function bag_of(span)
  if bags[span] then return bags[span] end
  local bag, outline = { [0] = 0 }, span.outline
  for at = span.first, span.last do
    local token = outline.is_word[at] and outline.tokens[at]
    if token then bag[token], bag[0] = (bag[token] or 0) + 1, bag[0] + 1 end
  end
  bags[span] = bag
  return bag
end

---From 0 to 1: the share of their names and literals that the two have in common.
---@param a quiver.Span
---@param b quiver.Span
---@return number
function spans.likeness(a, b)
  local ours, theirs, common = bag_of(a), bag_of(b), 0
  for token, count in next, ours do
    if token ~= 0 then common = common + math.min(count, theirs[token] or 0) end
  end
  return 2 * common / math.max(ours[0] + theirs[0], 1)
end

---Groups two lists by a key, and calls `found` for each key that both have equally often.
---@generic T
---@param olds T[]
---@param news T[]
---@param key_of fun(thing: T, is_new: boolean): any nil to leave it out
---@param found fun(old: T, new: T)
---@param repeats boolean? whether a key may be shared; its holders then pair up in order
function spans.pair_by(olds, news, key_of, found, repeats)
  local groups, order = {}, {}
  for side, list in ipairs { olds, news } do
    for _, thing in ipairs(list) do
      local key = key_of(thing, side == 2)
      if key and not groups[key] and side == 1 then
        groups[key] = { {}, {} }
        order[#order + 1] = groups[key]
      end
      if key and groups[key] then table.insert(groups[key][side], thing) end
    end
  end
  for _, group in ipairs(order) do
    local count = #group[1]
    for at = 1, count == #group[2] and (repeats or count == 1) and count or 0 do
      found(group[1][at], group[2][at])
    end
  end
end

return spans
