-- Where in a function's new version a call can go on, and with what locals.

---@type quiver.Core
local core = ...

local statements, values = core.part("reload/statements"), core.part("reload/values")

local LOOPS = statements.LOOPS

---The gap before the statement at `index`, which may be one past the block's last.
---@class quiver.Place
---@field block quiver.Block
---@field index integer

---Where a local gets its value as a call moves: from the old call, which is "restarted" if its
---initial value was edited; or from its declaration, as an expression or a function. The last two
---are for the hidden state of a numeric `for`.
---@alias quiver.Origin "kept"|"restarted"|"computed"|"function"|"new loop"|"new bounds"

---@class quiver.MovePlan
---@field place quiver.Place
---@field pc integer
---@field is_late boolean? a whole loop must first run out in the old code
---@field locals quiver.Local[] by register
---@field origins quiver.Origin[] where each gets its value
---@field taken table<quiver.Statement, boolean?> edits behind the place that take effect

local places = {}

---The statements that a place is inside, innermost first.
---@param block quiver.Block
---@return fun(): quiver.Statement?
function places.owners(block)
  local owner = { block = block }
  return function()
    owner = owner.block.owner
    return owner
  end
end

---Whether a call at that place has the statement still to come, short of a loop coming round.
---@param place quiver.Place
---@param statement quiver.Statement
---@return boolean
function places.is_ahead(place, statement)
  local firsts = { [place.block] = place.index }
  for owner in places.owners(place.block) do
    firsts[owner.block] = owner.index + 1
  end
  while not firsts[statement.block] do
    statement = statement.block.owner --[[@as quiver.Statement]]
  end
  return statement.index >= firsts[statement.block]
end

---@param outer quiver.Statement
---@param inner quiver.Statement
---@return boolean
function places.holds(outer, inner)
  return outer.first <= inner.first and inner.last <= outer.last
end

local EXITS = { ["break"] = true, ["return"] = true, ["goto"] = true }

---@param loop quiver.Statement
---@return boolean
function places.is_endless(loop)
  local head = table.concat(loop.head, " ")
  if not (head == "while true do end" or head == "repeat until false"
    or head:find("^for .* , math %. huge")) then
    return false
  end
  for at = loop.first, loop.last do
    if EXITS[loop.outline.tokens[at]] then return false end
  end
  return true
end

---@param fn quiver.Function
---@param place quiver.Place
---@return quiver.Local[] by register
local function locals_at(fn, place)
  local locals = {}
  local function add(declarer)
    for _, declared in ipairs(declarer.locals) do
      if declared.register then locals[declared.register] = declared end
    end
  end
  local function add_before(block, index)
    for at = 1, index - 1 do
      if block[at].kind == "local" then add(block[at]) end
    end
  end
  add(fn)
  add_before(place.block, place.index)
  for owner in places.owners(place.block) do
    add(owner)
    add_before(owner.block, owner.index)
  end
  return locals
end

---The new place for a gap. Where the statement before it is gone, whatever has come instead may be
---the same work in another form, such as a call of a new helper, and so must not run now.
---@param m quiver.Match
---@param place quiver.Place
---@return quiver.Place?
local function counterpart(m, place)
  local block, at = place.block, place.index - 1
  while at > 0 and not m.new_of[block[at]] do at = at - 1 end
  local before = m.new_of[block[at] or place]
  local new_block = before and before.block or m.new_of[block]
  local index = before and before.index + 1 or 1
  local function is_new() return new_block[index] and not m.old_of[new_block[index]] end
  if new_block and (at == place.index - 1 or not is_new()) then
    return { block = new_block, index = index }
  end
  local following = m.new_of[block[place.index] or place]
  if following then return { block = following.block, index = following.index } end
  if not new_block or block[place.index] then return nil end
  while is_new() do index = index + 1 end
  return { block = new_block, index = index }
end

---@param place quiver.Place
---@param statement quiver.Statement
---@return boolean
local function is_written_before(place, statement)
  local before = place.block[place.index - 1]
  return statement.last < (before and before.last + 1 or place.block.first)
end

---Going on there must not skip what was still to come, or repeat what has run. Nor may it pass a
---new assignment that the rest could rely on, if there is a next pass to wait for.
---@param m quiver.Match
---@param from quiver.Place
---@param to quiver.Place
---@param begins_pass boolean
---@return boolean
local function keeps_order(m, from, to, begins_pass)
  local loop
  for owner in places.owners(to.block) do
    loop = loop or not begins_pass and LOOPS[owner.kind] and owner
  end
  for _, new in ipairs(m.new.statements) do
    local old, is_passed = m.old_of[new], is_written_before(to, new)
    local acts = new.kind == "call" or new.kind == "assignment"
    if old and acts and not begins_pass and is_passed ~= is_written_before(from, old) then
      return false
    end
    if not old and is_passed and new.kind == "assignment" then
      local target = new.outline.names[new.first]
      local sets_new_local = target and target.fn == m.new and not m.old_of[target]
      if sets_new_local or loop and places.holds(loop, new) then return false end
    end
  end
  return true
end

---@param declared quiver.Local
---@return boolean
local function is_closed(declared)
  local head = declared.statement and declared.statement.head or {}
  for at, token in ipairs(head) do
    if token == "close" and head[at - 1] == "<" then return head[at - 2] == declared.name end
  end
  return false
end

---The function that a local is given as it is declared, if that is all that it ever holds.
---@param declared quiver.Local
---@return quiver.Function?
function places.function_of(declared)
  local statement, value = declared.statement, declared.value
  if not statement or statement.kind ~= "local" or declared.is_assigned then return nil end
  local first = value and value.first + 1 or statement.first + 3
  local fn = statement.outline.function_at[first]
  return fn and fn.last == (value or statement).last and fn or nil
end

---@param m quiver.Match
---@param loop quiver.Statement a numeric `for`
---@return boolean
local function has_edited_bounds(m, loop)
  local old = m.old_of[loop].values
  return values.is_edited(old[2], loop.values[2], true)
    or values.is_edited(old[3], loop.values[3], true)
end

---@param m quiver.Match
---@param declared quiver.Local
---@param was_alive boolean
---@param has fun(declared: quiver.Local): boolean
---@return quiver.Origin?
local function origin_of(m, declared, was_alive, has)
  local statement, old = declared.statement, m.old_of[declared]
  if statement and statement.kind == "for" then
    local bounds = statement.values
    local can_count = bounds[1] and values.can_get(bounds[2], has)
      and (not bounds[3] or values.can_get(bounds[3], has))
    if declared ~= statement.locals[1] then
      return was_alive and "kept" or bounds[1] and "computed" or nil
    end
    if not can_count then return was_alive and "kept" or nil end
    if was_alive then return has_edited_bounds(m, statement) and "new bounds" or "kept" end
    return values.can_get(bounds[1], has) and "new loop" or nil
  end
  if is_closed(declared) then return was_alive and is_closed(old) and "kept" or nil end
  local can_compute = values.can_get_start(declared, has)
  if was_alive then
    return can_compute and values.has_edited_start(old, declared) and "restarted" or "kept"
  end
  return places.function_of(declared) and "function" or can_compute and "computed" or nil
end

---@param m quiver.Match
---@param from quiver.Place
---@param begins_pass boolean? whether a loop has just come round
---@param to quiver.Place? by default its counterpart
---@return quiver.MovePlan?
function places.plan(m, from, begins_pass, to)
  to = to or counterpart(m, from)
  if not to then return nil end
  local old, new = m.old, m.new
  local is_vararg = old.body.start > 0
  -- The values of `...` lie below the call, at a distance that depends on the parameters.
  if is_vararg ~= (new.body.start > 0) then return nil end
  if is_vararg and #old.locals ~= #new.locals then return nil end
  if not keeps_order(m, from, to, begins_pass or false) then return nil end

  local alive, known = {}, {}
  local plan = { place = to, locals = locals_at(new, to), origins = {}, taken = {} }
  for _, declared in ipairs(locals_at(old, from)) do
    alive[declared] = true
    local successor = m.new_of[declared]
    local stays = successor and plan.locals[successor.register or 0] == successor
    if is_closed(declared) and not (stays and is_closed(successor)) then return nil end
  end
  local function has(declared)
    return known[declared] or declared.fn ~= new and declared.register ~= nil
  end
  for register, declared in ipairs(plan.locals) do
    local before = m.old_of[declared]
    local origin = origin_of(m, declared, alive[before or declared] or false, has)
    if not origin then return nil end
    plan.origins[register], known[declared] = origin, origin ~= "function"
    if origin ~= "kept" then plan.taken[declared.statement] = true end
  end
  local before = to.block[to.index - 1]
  plan.pc = before and before.stop or to.block.start
  return plan
end

return places
