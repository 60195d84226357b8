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

---@param id integer From `collide.on`, `collide.separate` or `collide.solid`.
---@return boolean ended False if it had ended already.
function collide.off(id) end

---Makes these objects push each other apart.
---@param which string A type or group.
---@param options? {strength: number?} Above 0 and at most 1, the default.
---@return integer id
function collide.separate(which, options) end

---Makes these objects' bodies walls, for types that have `walls`.
---@param which string A type or group.
---@return integer id
function collide.solid(which) end

---@param which string A type or group.
---@param x number
---@param y number
---@param range? number
---@return quiver.Object? object
---@return number? distance To its centre.
function collide.nearest(which, x, y, range) end

---Visits the bodies that touch a circle.
---@param which string A type or group.
---@param x number
---@param y number
---@param radius number
---@return fun(): quiver.Object?
function collide.within(which, x, y, radius) end

---Finds the first body along a segment, and where the segment meets it.
---@param which string A type or group.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return quiver.Object? object
---@return number? x
---@return number? y
function collide.ray(which, x1, y1, x2, y2) end
