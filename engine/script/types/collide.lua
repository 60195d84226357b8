---@meta

---@class quiver.RuleOptions
---@field margin? number An extra distance that counts as touching. Default 0.
---@field every? number Repeats the call at this interval, in seconds, while the objects touch.

collide = {}

---Adds a collision rule: `fn` receives two objects that begin to touch, and their contact point.
---@param a string A type or group.
---@param b string A type or group.
---@param fn fun(a: quiver.Object, b: quiver.Object, x: number, y: number)
---@param options? quiver.RuleOptions
---@return integer id
function collide.on(a, b, fn, options) end

---Removes a rule, a crowd or a set of solid objects.
---@param id integer From `collide.on`, `collide.separate` or `collide.solid`.
---@return boolean ended False if it had ended already.
function collide.off(id) end

---Makes these objects push each other apart.
---@param which string A type or group.
---@param options? {strength: number?} `strength` is above 0 and at most 1, the default.
---@return integer id
function collide.separate(which, options) end

---Makes these objects' bodies act as walls for types that have the key `walls`.
---@param which string A type or group.
---@return integer id
function collide.solid(which) end

---Finds the object whose centre is nearest to a point. Returns nil if there is none.
---@param which string A type or group.
---@param x number
---@param y number
---@param range? number The maximum distance. Default: unlimited.
---@return quiver.Object? object
---@return number? distance To its centre.
function collide.nearest(which, x, y, range) end

---Iterates over the objects whose bodies touch a circle.
---@param which string A type or group.
---@param x number
---@param y number
---@param radius number
---@return fun(): quiver.Object?
function collide.within(which, x, y, radius) end

---Finds the first object along a line segment, and the point where the segment hits it.
---@param which string A type or group.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return quiver.Object? object
---@return number? x
---@return number? y
function collide.ray(which, x1, y1, x2, y2) end
