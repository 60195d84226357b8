-- Moves a call that is under way into its function's new version.
--
-- A waiting call first finishes its statement in the old code. From then on lua/trace.c asks here
-- before each instruction, and the call moves at the first gap between statements for which there
-- is a plan: usually at once, and otherwise further on, or as its loop comes round.

---@type quiver.Core
local core = ...

local places, statements = core.part("reload/places"), core.part("reload/statements")
local values = core.part("reload/values")

local debug, LOOPS = core.debug, statements.LOOPS

local calls = {}

---What has been worked out for a match, by the pcs in question.
---@type table<quiver.Match, table?>
local caches = setmetatable({}, { __mode = "k" })

---@param m quiver.Match
---@param key any
---@param work fun(): any
---@return any
local function cached(m, key, work)
  caches[m] = caches[m] or {}
  if caches[m][key] == nil then caches[m][key] = work() or false end
  return caches[m][key]
end

---The innermost statement that an instruction belongs to.
---@param fn quiver.Function
---@param pc integer
---@return quiver.Statement?
function calls.statement_at(fn, pc)
  local found
  for _, statement in ipairs(fn.statements) do
    if statement.start <= pc and pc < statement.stop then found = statement end
  end
  return found
end

---@param statement quiver.Statement
---@return quiver.Place
local function after(statement) return { block = statement.block, index = statement.index + 1 } end

---@param m quiver.Match
---@param loop quiver.Statement
---@return quiver.MovePlan?
local function plan_next_pass(m, loop)
  local new = m.new_of[loop]
  if loop.kind == "for" or not new or new.kind == "for" then
    return places.plan(m, { block = loop.blocks[1], index = 1 }, true)
  end
  local place = { block = loop.block, index = loop.index }
  return places.plan(m, place, true, { block = new.block, index = new.index })
end

---Jumps are chained, so a pc alone does not tell which gap a call is in: it takes the step to it.
---@param m quiver.Match
---@param from integer
---@param to integer
---@return quiver.MovePlan?
local function plan_step(m, from, to)
  local last = calls.statement_at(m.old, from)
  if not last then return places.plan(m, { block = m.old.body, index = 1 }) end
  local is_inside = from < to and to < last.stop
  if not last.blocks[1] and is_inside then return nil end
  local plan = not last.blocks[1] and places.plan(m, after(last))
  if plan then return plan end
  for _, statement in ipairs(m.old.statements) do
    local pass = statement.kind == "for" and statement.blocks[1] or statement
    if LOOPS[statement.kind] and pass.start == to and places.holds(statement, last) then
      return plan_next_pass(m, statement)
    end
  end
  for _, statement in ipairs(m.old.statements) do
    if statement.start == to and statement.stop > to then
      return places.plan(m, { block = statement.block, index = statement.index })
    end
  end
end

---How a call that waits at `pc` is going to move, if it ever can. From its statement outwards,
---it tries a loop's next pass, and then each later gap in the block.
---@param m quiver.Match
---@param pc integer
---@return quiver.MovePlan|false
function calls.foresee(m, pc)
  return cached(m, pc, function()
    local waiting = calls.statement_at(m.old, pc)
    if not waiting then return plan_step(m, pc, pc) end
    local plan, is_late
    while waiting do
      plan = LOOPS[waiting.kind] and plan_next_pass(m, waiting)
      if plan or places.is_endless(waiting) then break end
      is_late = is_late or LOOPS[waiting.kind]
      for index = waiting.index + 1, #waiting.block + 1 do
        plan = plan or places.plan(m, { block = waiting.block, index = index })
      end
      waiting = not plan and waiting.block.owner or nil
    end
    if plan then plan.is_late = is_late end
    return plan
  end)
end

---The four registers of a numeric `for` that is at `index`. An integer loop holds the number of
---passes left in place of its limit.
---@param loop quiver.Statement
---@param index any
---@param read quiver.Reader
---@return any index
---@return any limit
---@return any step
local function loop_state(loop, index, read)
  local limit = values.get(loop.values[2], read)
  local step = not loop.values[3] and 1 or values.get(loop.values[3], read)
  if not (math.type(index) and math.type(limit) and math.type(step)) or step == 0 then
    error(("%s:%d: 'for' needs numbers, and a step that is not zero")
      :format(loop.outline.file, loop.line), 0)
  end
  if math.type(index) == "float" or math.type(step) == "float" then
    return index + 0.0, limit + 0.0, step + 0.0
  end
  local left = limit == limit and math.max((limit + 0.0 - index) / step, 0) or 0
  return index, left < 2 ^ 62 and math.floor(left) or 1 << 62, step
end

---Works out the registers that the call has after its move. They are filled in order, each as the
---plan's `origins` say, so an initial value can read the locals before it.
---@param m quiver.Match
---@param plan quiver.MovePlan
---@param successor function
---@param held any[] the call's registers
---@param is_stale fun(value: any): boolean whether it is a closure left with its old code
---@return any ... as lua/trace.c takes them
function calls.carry_out(m, plan, successor, held, is_stale)
  local registers, origins, shared, closures = {}, {}, {}, {}
  local function read(declared)
    if declared.fn == m.new and plan.locals[declared.register or 0] == declared then
      return true, registers[declared.register]
    end
    for index = 1, declared.register and debug.getinfo(successor, "u").nups or 0 do
      local name, value = debug.getupvalue(successor, index)
      if name == declared.name then return true, value end
    end
    return false, nil
  end

  for register, declared in ipairs(plan.locals) do
    local origin, old = plan.origins[register], m.old_of[declared]
    local statement = declared.statement --[[@as quiver.Statement]]
    local goes_on = origin == "kept" or origin == "restarted" or origin == "new bounds"
    local value = nil
    if goes_on then value = held[old.register] end
    if registers[register] then -- its loop has filled it
      value = registers[register]
    elseif origin == "new loop" or origin == "new bounds" then
      local index = value or values.get(statement.values[1], read)
      value, registers[register + 1], registers[register + 2] = loop_state(statement, index, read)
      registers[register + 3] = origin == "new loop" and value or nil
    elseif origin == "computed" and statement.kind == "for" then
      value = registers[register - 3]
    elseif origin == "restarted" then
      value = values.restart(value, old, declared, read)
    elseif origin == "computed" then
      value = declared.value and values.get(declared.value, read)
    elseif origin == "function" or places.function_of(declared) and is_stale(value) then
      closures[register] = places.function_of(declared).number
    end
    registers[register], origins[register] = value, goes_on and old.register or 0
    shared[register] = core.raw_next(declared.capturers) and origins[register] or 0
  end
  return successor, plan.pc, registers, string.char(table.unpack(origins)),
    string.char(table.unpack(shared)), closures
end

---The answer to one step of a call: where it moves, or else whether to ask again.
---@param m quiver.Match
---@param from integer
---@param to integer
---@return quiver.MovePlan|boolean
function calls.step(m, from, to)
  local plan = cached(m, from .. ">" .. to, function() return plan_step(m, from, to) end)
  return plan or calls.foresee(m, from) and true
end

return calls
