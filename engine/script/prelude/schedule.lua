-- The waiting tasks, as a binary heap in order of due tick and then of starting.

---@type quiver.Core
local core = ...

---@type quiver.Task[]
local heap = {}

---@param a quiver.Task
---@param b quiver.Task
---@return boolean
local function precedes(a, b) return a.due < b.due or (a.due == b.due and a.id < b.id) end

---Fills the hole at `place` with `task`, moving it up or down until the order holds.
---@param task quiver.Task
---@param place integer
local function settle(task, place)
  while place > 1 and precedes(task, heap[place // 2]) do
    local parent = heap[place // 2]
    heap[place], parent.place, place = parent, place, place // 2
  end
  local count = #heap
  while 2 * place <= count do
    local at = 2 * place
    if at < count and precedes(heap[at + 1], heap[at]) then at = at + 1 end
    local child = heap[at]
    if not precedes(child, task) then break end
    heap[place], child.place, place = child, place, at
  end
  heap[place], task.place = task, place
end

---@class quiver.Schedule
local schedule = {}
core.schedule = schedule

---@param task quiver.Task
function schedule.add(task)
  heap[#heap + 1] = task
  settle(task, #heap)
end

---Does nothing to a task that is not waiting.
---@param task quiver.Task
function schedule.remove(task)
  local place, last = task.place, heap[#heap]
  if not place then return end
  task.place, heap[#heap] = false, nil -- the key stays, so that `settle` needs no memory
  if last ~= task then settle(last, place) end
end

---@return quiver.Task?
function schedule.first() return heap[1] end
