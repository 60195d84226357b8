---@meta quiver.map

---@class quiver.MapObject
---@field type string Tiled's class, or LDtk's entity; "" for none.
---@field name string The name given in the map editor.
---@field layer string The name of the object's layer.
---@field x number Its centre.
---@field y number
---@field width number
---@field height number
---@field rotation number In radians.
---@field properties table<string, any>
---@field id integer|string The editor's id, which properties use to refer to this object.
---@field shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"
---@field points? {x: number, y: number}[] A polygon's or polyline's points, in world coordinates.
---@field tile? integer The tile number of a tile object.
---@field text? string The text of a text object.

---@class quiver.MapLevel
---@field width integer In tiles.
---@field height integer
---@field tile_width integer In pixels.
---@field tile_height integer
---@field properties table<string, any>
---@field objects quiver.MapObject[] The objects placed in the editor. Quiver does not spawn them.
---@field layers {name: string, properties: table<string, any>}[] From the bottom up.
---@field tiles table<integer, {type: string, properties: table<string, any>}?> Tiled's, by number.
---@field background? integer The colour chosen in the editor.
---@field source table How the level was made. `map.use` needs it, so leave it unchanged.

---@class quiver.MapOptions
---@field solid? string|string[] The layers or groups that are walls.
---@field level? string The name of a level in an LDtk project. Default: the first.
---@field z? table<string, number> The drawing order of layers or groups, by name. Default -100.

local map = {}

---Reads a map from Tiled or LDtk.
---@param file string
---@param options? quiver.MapOptions
---@return quiver.MapLevel
function map.load(file, options) end

---Makes an empty level with one solid layer, "tiles".
---@param options {width: integer, height: integer, tile_size: integer, tileset: string?}
---@return quiver.MapLevel
function map.new(options) end

---Puts a fresh copy of the level in the world, in place of any other.
---@param level quiver.MapLevel?
---@param options? {z: table<string, number>?}
function map.use(level, options) end

---Returns the number of a tile in the level in use.
---@param layer string
---@param column integer From 0.
---@param row integer
---@return integer tile 0 for none, and outside the layer.
function map.get(layer, column, row) end

---Changes a tile in the level in use.
---@param layer string
---@param column integer From 0.
---@param row integer
---@param tile integer 0 for none.
---@param flips? string Any of "x", "y" and "d", which swaps x and y first.
function map.set(layer, column, row, tile, flips) end

---Returns whether a point is inside a wall or a solid object.
---@param x number
---@param y number
---@param radius? number Tests a circle instead of the point.
---@return boolean
function map.solid_at(x, y, radius) end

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
