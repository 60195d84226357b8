---@meta

---An object, or a task's id.
---@alias quiver.Owner quiver.Object|integer

---Coroutines and timers on the game's clock. One with an owner gets it as its argument and ends
---with it. A restart ends them all.
task = {}

---Runs `fn` at once, up to its first `task.wait`.
---@param fn fun(owner: quiver.Object|any, ...: any)
---@param owner? quiver.Owner
---@param ... any Passed on, after the owner.
---@return integer id
function task.start(fn, owner, ...) end

---The task that is running, to be the owner of others.
---@return integer? id
function task.current() end

---Only inside a task.
---@param seconds? number Default one tick.
function task.wait(seconds) end

---@param seconds number
---@param fn fun(owner: quiver.Object|any)
---@param owner? quiver.Owner
---@return integer id
function task.after(seconds, fn, owner) end

---@param seconds number Also the time before the first call.
---@param fn fun(owner: quiver.Object|any)
---@param owner? quiver.Owner
---@return integer id
function task.every(seconds, fn, owner) end

---@param id integer
---@return boolean cancelled False if it had ended already.
function task.cancel(id) end
