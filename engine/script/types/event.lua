---@meta

event = {}

---Subscribes once for each function and owner. The subscription ends with the owner.
---@param name string
---@param fn function
---@param owner? quiver.Owner
function event.on(name, fn, owner) end

---@param name string
---@param fn function
---@param owner? quiver.Owner Without one, every subscription of `fn` ends.
function event.off(name, fn, owner) end

---Calls the listeners at once, in order of subscription.
---@param name string
---@param ... any
function event.emit(name, ...) end
