---@meta

---@class quiver.Pattern
---@field count? integer
---@field x? number
---@field y? number
---@field speed? number|[number, number] A range gives each object a random one.
---@field speed_scale? number
---@field layers? integer|number[] A list of speeds, or how many to spread over `speed`'s range.
---@field set? table<string, any> Fields for every object.
---@field each? fun(o: quiver.Object, i: integer)

---@class quiver.EdgePattern: quiver.Pattern
---@field radius number
---@field jitter? number The most that a heading misses the centre by.

---@class quiver.RingPattern: quiver.Pattern
---@field angle? number Of the first object.
---@field aim? quiver.Object In place of `angle`.
---@field radius? number

---@class quiver.FanPattern: quiver.Pattern
---@field angle? number Of the fan's middle.
---@field aim? quiver.Object In place of `angle`.
---@field spread? number From the first object to the last.

spawn = {}

---At random points of a circle, heading to its centre.
---@param name string|string[] A type, or types to pick from for each object.
---@param options quiver.EdgePattern
---@return integer made
function spawn.edge(name, options) end

---Evenly spaced, heading outward.
---@param name string|string[]
---@param options quiver.RingPattern
---@return integer made
function spawn.ring(name, options) end

---Evenly across a spread of headings.
---@param name string|string[]
---@param options quiver.FanPattern
---@return integer made
function spawn.fan(name, options) end
