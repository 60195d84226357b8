---@meta

---An object, or a task's id.
---@alias quiver.Owner quiver.Object|integer

---Coroutines and timers on the game's clock. A task with an owner receives the owner as its
---first argument, and ends with it. A restart ends all tasks.
task = {}

---Runs `fn` as a task, immediately, until its first `task.wait`.
---@param fn fun(owner: quiver.Object|any, ...: any)
---@param owner? quiver.Owner
---@param ... any Passed on, after the owner.
---@return integer id
function task.start(fn, owner, ...) end

---Returns the id of the running task, or nil. The id can be the owner of other tasks.
---@return integer? id
function task.current() end

---Suspends the current task. Outside a task it is an error.
---@param seconds? number Default one tick.
function task.wait(seconds) end

---Runs `fn` as a task after that time.
---@param seconds number
---@param fn fun(owner: quiver.Object|any)
---@param owner? quiver.Owner
---@return integer id
function task.after(seconds, fn, owner) end

---Runs `fn` as a task repeatedly, at that interval.
---@param seconds number Also the time before the first call.
---@param fn fun(owner: quiver.Object|any)
---@param owner? quiver.Owner
---@return integer id
function task.every(seconds, fn, owner) end

---Ends a task.
---@param id integer
---@return boolean cancelled False if it had ended already.
function task.cancel(id) end

---Returns whether the task has not ended yet.
---@param id integer?
---@return boolean alive False for nil.
function task.alive(id) end
