---@meta

---@class quiver.Pattern
---@field count? integer The number of objects. Default 1.
---@field x? number The centre of the pattern. Default 0.
---@field y? number The centre of the pattern. Default 0.
---@field speed? number|[number, number] A range gives each object a random speed.
---@field speed_scale? number Multiplies the speed. Default 1.
---@field layers? integer|number[] A list of speeds, or how many to spread over `speed`'s range.
---@field set? table<string, any> Fields for every object.
---@field each? fun(o: quiver.Object, i: integer) Runs for each object, after its `on_spawn`.

---@class quiver.EdgePattern: quiver.Pattern
---@field radius number The radius of the circle on which the objects start.
---@field jitter? number The maximum angle by which a heading misses the centre. Default 0.

---@class quiver.RingPattern: quiver.Pattern
---@field angle? number The heading of the first object. Default 0.
---@field aim? quiver.Object An object to point at. `angle` is then added to that direction.
---@field radius? number The distance from the centre at which the objects start. Default 0.

---@class quiver.FanPattern: quiver.Pattern
---@field angle? number The heading of the middle of the fan. Default 0.
---@field aim? quiver.Object An object to point at. `angle` is then added to that direction.
---@field spread? number The angle from the first object to the last. Default 0.
---@field radius? number The distance from the centre at which the objects start. Default 0.

spawn = {}

---Spawns objects at random points on a circle, heading for its centre.
---@param name string|string[] A type, or types to pick from for each object.
---@param options quiver.EdgePattern
---@return integer made
function spawn.edge(name, options) end

---Spawns objects that head outward in evenly spaced directions.
---@param name string|string[]
---@param options quiver.RingPattern
---@return integer made
function spawn.ring(name, options) end

---Spawns objects whose headings are spaced evenly across an angle.
---@param name string|string[]
---@param options quiver.FanPattern
---@return integer made
function spawn.fan(name, options) end
