-- Works out initial values and loop bounds for code that is already past them.

---@type quiver.Core
local core = ...

local spans = core.part("reload/spans")

local next = core.raw_next

---What an expression needs and does.
---@class quiver.Expression
---@field locals quiver.Local[]
---@field is_simple boolean it calls nothing but `math`, and makes no function
---@field is_constant boolean given its locals, it is the same whenever it is worked out
---@field makes_table boolean
---@field is_random boolean
---@field run function?

local values = {}

local expressions = setmetatable({}, { __mode = "k" })

---@param span quiver.Span
---@return quiver.Expression
local function study(span)
  if expressions[span] then return expressions[span] end
  local outline, tokens = span.outline, span.outline.tokens
  local found = { locals = {}, is_simple = true, is_constant = true }
  for at = span.first, span.last do
    local token, named = tokens[at], outline.names[at]
    local is_math = tokens[at - 2] == "math" and tokens[at - 1] == "."
    if token == "function" or token == "..." or outline.calls[at] and not is_math then
      found.is_simple = false
    end
    found.makes_table = found.makes_table or token == "{"
    found.is_random = found.is_random or is_math and token:find("^random") ~= nil
    local looks_up = token == "[" or token == "#" or token == "." and tokens[at - 1] ~= "math"
    if looks_up or named == false and token ~= "math" then found.is_constant = false end
    if named then found.locals[#found.locals + 1] = named end
  end
  found.is_constant = found.is_constant and found.is_simple
    and not (found.makes_table or found.is_random)
  expressions[span] = found
  return found
end

---@param declared quiver.Local
---@return boolean
function values.is_file_level(declared)
  local statement = declared.statement
  return statement ~= nil and statement.kind == "local" and not declared.fn.parent
    and not statement.block.owner
end

---Whether it was declared with no value at all.
---@param declared quiver.Local
---@return boolean
local function starts_nil(declared)
  local statement = declared.statement
  return statement ~= nil and statement.kind == "local" and statement.head[2] ~= "function"
    and not statement.values[1]
end

---@param span quiver.Span
---@return boolean
function values.makes_table(span) return study(span).makes_table end

---Whether `get` could work it out. A local that is out of reach will do if it is a constant.
---@param span quiver.Span?
---@param has fun(declared: quiver.Local): boolean
---@return boolean
function values.can_get(span, has)
  if not span or not study(span).is_simple then return false end
  for _, used in ipairs(study(span).locals) do
    if not (has(used) or values.is_constant(used, has)) then return false end
  end
  return true
end

---Whether a local's initial value could be worked out.
---@param declared quiver.Local
---@param has fun(declared: quiver.Local): boolean
---@return boolean
function values.can_get_start(declared, has)
  return starts_nil(declared) or values.can_get(declared.value, has)
end

---@param declared quiver.Local
---@param has fun(declared: quiver.Local): boolean
---@return boolean
function values.is_constant(declared, has)
  local value = declared.value
  if not value or declared.is_assigned or not study(value).is_constant then return false end
  return values.can_get(value, function(used) return not used.is_assigned and has(used) end)
end

---@alias quiver.Reader fun(declared: quiver.Local): boolean, any whether it has it, and its value

---@param span quiver.Span
---@param read quiver.Reader
---@return any
function values.get(span, read)
  local expression, names, given = study(span), { "_" }, {}
  for at, used in ipairs(expression.locals) do
    local has, value = read(used)
    if not has then value = values.get(used.value, read) end
    names[at + 1], given[at] = used.name, value
  end
  expression.run = expression.run or core.compile(("%slocal %s = ... return (%s)"):format(
    ("\n"):rep(span.outline.lines[span.first] - 1), table.concat(names, ","), spans.text(span)
  ), span.outline.file)
  return expression.run(nil, table.unpack(given, 1, #names - 1))
end

---Locals are compared by their declarations, so that a renaming makes no difference.
---@param span quiver.Span
---@param other quiver.Span
---@return boolean
local function reads_the_same(span, other)
  if span.last - span.first ~= other.last - other.first then return false end
  for offset = 0, span.last - span.first do
    local ours, theirs = span.first + offset, other.first + offset
    local a, b = span.outline.names[ours], other.outline.names[theirs]
    local same = span.outline.tokens[ours] == other.outline.tokens[theirs]
    if not (same or a and b and a.id == b.id) then return false end
  end
  return true
end

---The value that a table constructor gives to a key.
---@param span quiver.Span?
---@param key string
---@return quiver.Span?
local function field_of(span, key)
  if not span or span.outline.tokens[span.first] ~= "{" then return nil end
  local tokens = span.outline.tokens
  for _, item in ipairs(spans.split(span.outline, span.first + 1, span.last - 1)) do
    if tokens[item.first] == key and tokens[item.first + 1] == "=" then
      return { outline = span.outline, first = item.first + 2, last = item.last }
    end
  end
end

---Whether the local that is named at a token starts with another value. Of a table, only the key
---that is read there counts, or its length.
---@param old quiver.Local
---@param span quiver.Span
---@param at integer
---@return boolean
local function is_edited_source(old, span, at)
  local tokens, new = span.outline.tokens, span.outline.names[at] --[[@as quiver.Local]]
  local before, after = old.value, new.value
  if not after or not study(after).makes_table then
    return tokens[after and after.first] ~= "function" and values.has_edited_start(old, new)
  end
  local wants_length = tokens[at - 1] == "#"
  while before and after and tokens[at + 1] == "." and at < span.last do
    before, after, at = field_of(before, tokens[at + 2]), field_of(after, tokens[at + 2]), at + 2
  end
  if after and study(after).makes_table and not wants_length then return false end
  if after and tokens[after.first] == "function" then return false end
  return values.is_edited(before, after, true)
end

---Whether an expression was edited, or a local that it is computed from.
---@param old quiver.Span?
---@param new quiver.Span?
---@param follows boolean whether those locals count
---@return boolean
function values.is_edited(old, new, follows)
  if not old or not new then return old ~= new end
  if not reads_the_same(old, new) then return true end
  local expression = study(new)
  if not follows or not expression.is_simple or expression.makes_table or expression.is_random then
    return false
  end
  for at = new.first, new.last do
    local before = new.outline.names[at] and old.outline.names[old.first + at - new.first]
    if before and is_edited_source(before, new, at) then return true end
  end
  return false
end

---Whether a statement that is itself unedited reads a constant that is not.
---@param old quiver.Statement
---@param new quiver.Statement
---@return boolean
function values.reads_edited_constant(old, new)
  for index, at in ipairs(new.head_places) do
    local named, before = new.outline.names[at], old.outline.names[old.head_places[index]]
    local is_constant = named and not named.is_assigned
    if is_constant and before and is_edited_source(before, new, at) then return true end
  end
  return false
end

---A local that play assigns to keeps its value until its own text is edited.
---@param old quiver.Local
---@param new quiver.Local
---@return boolean
function values.has_edited_start(old, new)
  if not new.value and not starts_nil(new) then return false end
  return values.is_edited(old.value, new.value, not new.is_assigned)
end

---@param running any
---@param old any
---@param new any
---@return any
local function merge(running, old, new)
  if rawequal(old, new) then return running end
  if type(running) ~= "table" or type(old) ~= "table" or type(new) ~= "table" then return new end
  for key in next, old do
    if rawget(new, key) == nil then rawset(running, key, nil) end
  end
  for key, value in next, new do
    rawset(running, key, merge(rawget(running, key), rawget(old, key), value))
  end
  return running
end

---The value that a local takes when its initial value has been edited. A table that it was given
---stays, and only its edited keys change.
---@param running any
---@param old quiver.Local
---@param new quiver.Local
---@param read quiver.Reader for the new text's locals
---@return any
function values.restart(running, old, new, read)
  if not new.value then return nil end
  local fresh, by_id = values.get(new.value, read), {}
  for _, used in ipairs(study(new.value).locals) do
    by_id[used.id] = used
  end
  local function read_old(used) return read(by_id[used.id] or used) end
  local function has_old(used) return by_id[used.id] ~= nil and (read_old(used)) end
  local are_tables = old.value and study(old.value).makes_table and study(new.value).makes_table
  if not are_tables or not values.can_get(old.value, has_old) then return fresh end
  return merge(running, values.get(old.value, function(used)
    if has_old(used) then return read_old(used) end
    return false, nil
  end), fresh)
end

return values
