---@meta

---@class quiver.RuleOptions
---@field margin? number Extra distance that counts as touching.
---@field every? number Seconds between repeats while touching.

collide = {}

---Calls `fn`, with the contact point, when two objects begin to touch.
---@param a string A type or group.
---@param b string A type or group.
---@param fn fun(a: quiver.Object, b: quiver.Object, x: number, y: number)
---@param options? quiver.RuleOptions
---@return integer id
function collide.on(a, b, fn, options) end

---@param id integer From `collide.on`.
function collide.off(id) end
