---@meta quiver.map

---@class quiver.MapObject
---@field type string Tiled's class, or LDtk's entity; "" for none.
---@field name string
---@field layer string
---@field x number Its centre.
---@field y number
---@field width number
---@field height number
---@field rotation number In radians.
---@field properties table<string, any>
---@field id integer|string What a property that refers to it holds.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field points? {x: number, y: number}[] Of a polygon or polyline, in the world.
---@field tile? integer
---@field text? string

---@class quiver.Level
---@field width integer In tiles.
---@field height integer
---@field tile_width integer In pixels.
---@field tile_height integer
---@field properties table<string, any>
---@field objects quiver.MapObject[]
---@field layers {name: string, properties: table<string, any>}[] From the bottom up.
---@field tiles table<integer, {type: string, properties: table<string, any>}?> Tiled's, by number.
---@field background? integer The colour chosen in the editor.

---@class quiver.MapOptions
---@field solid? string|string[] The layers or groups that are walls.
---@field level? string Which of an LDtk project's; by default, the first.
---@field z? table<string, number> By layer or group. The rest are at -100.

local map = {}

---Reads a map from Tiled or LDtk.
---@param file string
---@param options? quiver.MapOptions
---@return quiver.Level
function map.load(file, options) end

---Makes an empty level with one solid layer, "tiles".
---@param options {width: integer, height: integer, tile_size: integer, tileset: string?}
---@return quiver.Level
function map.new(options) end

---Puts a fresh copy of the level in the world, in place of any other.
---@param level quiver.Level?
---@param options? {z: table<string, number>?}
function map.use(level, options) end

---@param layer string
---@param column integer From 0.
---@param row integer
---@return integer tile 0 for none, and outside the layer.
function map.get(layer, column, row) end

---@param layer string
---@param column integer From 0.
---@param row integer
---@param tile integer 0 for none.
---@param flips? string Any of "x", "y" and "d", which swaps x and y first.
function map.set(layer, column, row, tile, flips) end

---Whether a point is in a wall or a solid object.
---@param x number
---@param y number
---@return boolean
function map.solid_at(x, y) end

---Finds where a segment first meets a wall or a solid object, and the normal there.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? x
---@return number? y
---@return number? normal_x
---@return number? normal_y
function map.ray(x1, y1, x2, y2) end

return map
