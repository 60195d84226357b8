---@meta

event = {}

---Subscribes a listener, at most once for each owner. The subscription ends with the owner.
---@param name string
---@param fn function
---@param owner? quiver.Owner
function event.on(name, fn, owner) end

---Ends a subscription.
---@param name string
---@param fn function
---@param owner? quiver.Owner Without one, every subscription of `fn` ends.
function event.off(name, fn, owner) end

---Calls the listeners immediately, in the order in which they subscribed.
---@param name string
---@param ... any
function event.emit(name, ...) end
