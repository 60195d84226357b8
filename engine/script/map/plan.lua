-- A level as a reader leaves it, whatever its format. bind/map_plan.c makes the real one from this.

local MAX_LAYERS, MAX_TILES, MAX_CELLS_OF_IMAGE = 1000, 1 << 20, 65535
local MAX_LAYER_CELLS, MAX_LEVEL_CELLS = 1 << 24, 1 << 26

---x and y by turns. Three or more points are a polygon; one or two may have a radius.
---@class quiver.MapOutline
---@field [integer] number
---@field radius? number

---Tiles that differ only in their cell of an image. Without one, they are plain rectangles.
---@class quiver.PlannedTileset
---@field first? integer
---@field count integer
---@field width number as drawn
---@field height number
---@field x? number
---@field y? number
---@field color? integer
---@field image? string
---@field cell_width? integer
---@field cell_height? integer
---@field margin? integer
---@field spacing? integer
---@field has_partial_cells? boolean
---@field color_key? integer
---@field crop? number[] left, top, right and bottom, from 0 to 1

---@class quiver.PlannedLayer
---@field name string
---@field names string[] its groups' and then its own
---@field properties table
---@field columns? integer
---@field rows? integer
---@field cells? string 32-bit words; without it, all are 0
---@field pictures number[] see add_picture
---@field outlines quiver.MapOutline[] that block if the layer is solid
---@field [string] any the rest of `layer` in sim/map/level.h

---@class quiver.Plan
---@field columns integer
---@field rows integer
---@field tile_width integer
---@field tile_height integer
---@field parallax_x? number
---@field parallax_y? number
---@field tilesets quiver.PlannedTileset[] later ones take a number from earlier ones
---@field special_tiles { number: integer, outlines: quiver.MapOutline[]?, frames: integer[]? }[]
---@field last_tile integer
---@field layers quiver.PlannedLayer[]
---@field cell_count integer
---@field shown table what the game is told, beside the sizes

local plan = { MAX_SIDE = 16384, MAX_TILES = MAX_TILES, LARGEST_TILE = 8192,
  TILE_NUMBER = 0x0FFFFFFF, FLIP_X = 0x80000000, FLIP_Y = 0x40000000, DIAGONAL = 0x20000000 }

---@param columns integer
---@param rows integer
---@param tile_width integer
---@param tile_height integer
---@return quiver.Plan
function plan.new(columns, rows, tile_width, tile_height)
  return { columns = columns, rows = rows, tile_width = tile_width, tile_height = tile_height,
    tilesets = {}, special_tiles = {}, last_tile = 0, layers = {}, cell_count = 0,
    shown = { objects = {}, properties = {}, tiles = {} } }
end

---@param columns integer
---@param rows integer
---@return string? why there cannot be a layer of that size
function plan.refuse_size(columns, rows)
  if math.max(columns, rows) <= plan.MAX_SIDE and columns * rows <= MAX_LAYER_CELLS then
    return nil
  end
  return ("%d x %d tiles is too large: a layer has at most %d a side, and %d in all"):format(
    columns, rows, plan.MAX_SIDE, MAX_LAYER_CELLS)
end

---With no `first`, its tiles follow all others.
---@param into quiver.Plan
---@param set quiver.PlannedTileset
---@return string? why not
function plan.add_tileset(into, set)
  set.first = set.first or into.last_tile + 1
  if set.image and set.count > MAX_CELLS_OF_IMAGE then
    return ("'%s' makes %d tiles, and the most is %d"):format(set.image, set.count,
      MAX_CELLS_OF_IMAGE)
  end
  if set.first + set.count > MAX_TILES then
    return ("tiles must be numbered below %d"):format(MAX_TILES)
  end
  into.tilesets[#into.tilesets + 1] = set
  into.last_tile = math.max(into.last_tile, set.first + set.count - 1)
  return nil
end

---@param into quiver.Plan
---@param layer quiver.PlannedLayer
---@return string? why not
function plan.add_layer(into, layer)
  local columns, rows = layer.columns or 0, layer.rows or 0
  into.layers[#into.layers + 1] = layer
  into.cell_count = into.cell_count + columns * rows
  if #into.layers > MAX_LAYERS then return ("a map has at most %d layers"):format(MAX_LAYERS) end
  return plan.refuse_size(columns, rows) or into.cell_count > MAX_LEVEL_CELLS
    and ("a map's layers have at most %d tiles together"):format(MAX_LEVEL_CELLS) or nil
end

---@param layer quiver.PlannedLayer
---@param tile integer with its flips
---@param box { x: number, y: number, width: number, height: number, rotation: number? } centred
---@param alpha? number
---@param cell? integer whose editing removes it, counting from 0
function plan.add_picture(layer, tile, box, alpha, cell)
  local numbers = { tile, box.x, box.y, box.width, box.height, box.rotation or 0, alpha or 1,
    cell or -1 }
  table.move(numbers, 1, #numbers, #layer.pictures + 1, layer.pictures)
end

return plan
