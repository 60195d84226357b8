-- Reads a map of Tiled's, in XML or JSON.

---@type quiver.Core
local core = ...

local plan = core.part("map/plan")
local objects = core.part("map/tiled_objects")
local new_tiles = core.part("map/tiled_tiles")
local as_json = core.part("map/tiled_xml")

local FARTHEST_CHUNK, MOST_PARALLAX = 1 << 20, 1000
local COMPRESSIONS = { [""] = "base64", zlib = "zlib", gzip = "gzip", zstd = "zstd" }

---@class quiver.TiledMap
---@field document quiver.Document
---@field plan quiver.Plan
---@field tiles quiver.TiledTiles
---@field left integer the editor's column that is the level's first
---@field top integer

---The tiles that an infinite map's chunks cover, with the editor's 0, 0.
---@param document quiver.Document
---@param parent table
---@param box integer[] left, top, right and bottom
local function measure_chunks(document, parent, box)
  for _, node in ipairs(document:list(parent, "layers")) do
    measure_chunks(document, node, box)
    for _, chunk in ipairs(document:list(node, "chunks")) do
      chunk.x = document:whole(chunk, "x", nil, -FARTHEST_CHUNK, FARTHEST_CHUNK)
      chunk.y = document:whole(chunk, "y", nil, -FARTHEST_CHUNK, FARTHEST_CHUNK)
      chunk.width = document:whole(chunk, "width", nil, 1, plan.MAX_SIDE)
      chunk.height = document:whole(chunk, "height", nil, 1, plan.MAX_SIDE)
      box[1], box[2] = math.min(box[1], chunk.x), math.min(box[2], chunk.y)
      box[3] = math.max(box[3], chunk.x + chunk.width)
      box[4] = math.max(box[4], chunk.y + chunk.height)
    end
  end
end

---@param map quiver.TiledMap
---@param node table a tile layer
---@param holder table it, or one of its chunks
---@param count integer
---@return string
local function read_cells(map, node, holder, count)
  local document, data, encoding = map.document, holder.data, "csv"
  if type(data) ~= "table" then data = document:text(holder, "data") end
  if node.encoding == "base64" then
    local compression = document:text(node, "compression", "")
    encoding = COMPRESSIONS[compression]
      or document:fail(node, "the compression '%s' is unknown", compression)
  elseif document:text(node, "encoding", "csv") ~= "csv" then
    document:fail(node, "the encoding '%s' is unknown", node.encoding)
  end
  local cells, cause = core.decode_cells(data, count, encoding)
  return cells or document:fail(holder, "the layer '%s' is damaged: %s", node.name or "", cause)
end

---@param map quiver.TiledMap
---@param node table
---@param layer quiver.PlannedLayer
local function read_tile_layer(map, node, layer)
  local document, columns, rows = map.document, layer.columns or 0, layer.rows or 0
  if document:flag(document.root, "infinite", false) then
    local chunks, left = {}, 2 * columns * rows
    for at, chunk in ipairs(document:list(node, "chunks")) do
      left = left - chunk.width * chunk.height
      if left < 0 then document:fail(chunk, "the chunks of '%s' overlap", layer.name) end
      chunks[at] = { read_cells(map, node, chunk, chunk.width * chunk.height),
        chunk.x - map.left, chunk.y - map.top, chunk.width }
    end
    layer.cells = core.join_chunks(columns, rows, chunks)
  else
    layer.cells = read_cells(map, node, node, columns * rows)
  end
  for number, place in pairs(core.tiles_used(layer.cells)) do
    if not map.tiles:find(number) then
      document:fail(node, "the layer '%s' has tile %d at %d, %d, and no tileset has that tile",
        layer.name, number, place % columns + map.left, place // columns + map.top)
    end
  end
end

---What the game is told of an object, whose box is given in its own frame.
---@param object table
---@param box number[]
---@param place fun(x: number, y: number): number, number
---@param layer quiver.PlannedLayer
---@return table
local function show_object(object, box, place, layer)
  local x, y = place((box[1] + box[3]) / 2, (box[2] + box[4]) / 2)
  local points = object.points and {}
  for at = 1, points and #object.points or 0, 2 do
    local point_x, point_y = place(object.points[at], object.points[at + 1])
    points[#points + 1] = { x = point_x, y = point_y }
  end
  return { id = object.id or 0, type = object.type or "", name = object.name or "",
    layer = layer.name, x = x, y = y, width = box[3] - box[1], height = box[4] - box[2],
    rotation = math.rad(object.rotation or 0), properties = object.properties,
    shape = object.tile and "tile" or object.shape or "rectangle", points = points or nil,
    tile = object.tile and object.tile & plan.TILE_NUMBER or nil, text = object.text or nil }
end

---A tile object is scenery, unless it has a type for the game to make something of.
---@param map quiver.TiledMap
---@param node table
---@param layer quiver.PlannedLayer
---@param scenery table[]
local function read_object(map, node, layer, scenery)
  local object = map.tiles:read_object(map.document, node)
  local number = (object.tile or 0) & plan.TILE_NUMBER
  local box, outlines
  if number == 0 then
    object.tile = false
    box = object.points and objects.box_around(object.points)
      or { 0, 0, object.width or 0, object.height or 0 }
    outlines = objects.outlines(object)
  else
    local tile = map.tiles:find(number)
      or map.document:fail(node, "this object has tile %d, and no tileset has that tile", number)
    objects.inherit(object, { type = tile.type, properties = tile.properties })
    box, outlines = objects.tile_shape(object, tile)
  end
  local place = objects.placer(object, layer.x, layer.y)
  for _, outline in ipairs(outlines) do
    table.insert(layer.outlines, objects.moved(outline, place))
  end
  local shown = show_object(object, box, place, layer)
  table.insert(map.plan.shown.objects, shown)
  if object.tile and not object.type and object.visibility ~= 0 then
    scenery[#scenery + 1] = { object = object, box = shown }
  end
end

---@param map quiver.TiledMap
---@param node table
---@param layer quiver.PlannedLayer
local function read_object_layer(map, node, layer)
  local scenery = {}
  for _, object in ipairs(map.document:list(node, "objects")) do
    read_object(map, object, layer, scenery)
  end
  if node.draworder ~= "index" then
    table.sort(scenery, function(a, b) return (a.object.y or 0) < (b.object.y or 0) end)
  end
  for _, each in ipairs(scenery) do
    local tile = each.object.tile & (plan.TILE_NUMBER | plan.FLIP_X | plan.FLIP_Y | plan.DIAGONAL)
    plan.add_picture(layer, tile, each.box, each.object.opacity or 1)
  end
end

---@param map quiver.TiledMap
---@param node table
---@param layer quiver.PlannedLayer
local function read_image_layer(map, node, layer)
  if map.document:text(node, "image", "") == "" then return end
  local set = map.tiles:add_image(map.document, node)
  layer.repeats_x = map.document:flag(node, "repeatx", false)
  layer.repeats_y = map.document:flag(node, "repeaty", false)
  plan.add_picture(layer, set.first, { x = layer.x + set.width / 2, y = layer.y + set.height / 2,
    width = set.width, height = set.height })
end

---Channel by channel, rounded: a group's tint applies on top of each layer's own.
---@param a integer
---@param b integer
---@return integer
local function multiply_colors(a, b)
  local product = 0
  for shift = 0, 16, 8 do
    product = product | ((a >> shift & 255) * (b >> shift & 255) + 127) // 255 << shift
  end
  return product
end

---@param factor number
---@return number
local function clamp_parallax(factor)
  return math.min(math.max(factor, -MOST_PARALLAX), MOST_PARALLAX)
end

---A layer or group, with what it takes from the groups around it.
---@param document quiver.Document
---@param node table
---@param group table
---@return quiver.PlannedLayer
local function layer_in(document, node, group)
  local name = document:text(node, "name", "")
  local tint, tint_alpha = document:color(node, "tintcolor")
  local names = { table.unpack(group.names) }
  names[#names + 1] = name
  return {
    name = name, names = names, pictures = {}, outlines = {},
    properties = objects.properties(document, node),
    x = group.x + document:number(node, "offsetx", 0),
    y = group.y + document:number(node, "offsety", 0),
    parallax_x = clamp_parallax(group.parallax_x * document:number(node, "parallaxx", 1)),
    parallax_y = clamp_parallax(group.parallax_y * document:number(node, "parallaxy", 1)),
    alpha = group.alpha * document:number(node, "opacity", 1, 0, 1) * tint_alpha,
    color = multiply_colors(group.color, tint or 0xFFFFFF),
    hidden = group.hidden or not document:flag(node, "visible", true),
  }
end

local READERS = { tilelayer = read_tile_layer, objectgroup = read_object_layer,
  imagelayer = read_image_layer }

---@param map quiver.TiledMap
---@param parent table
---@param group table
local function read_layers(map, parent, group)
  local document, into = map.document, map.plan
  local order = document:text(document.root, "renderorder", "")
  for _, node in ipairs(document:list(parent, "layers")) do
    local kind, layer = document:text(node, "type"), layer_in(document, node, group)
    if kind == "tilelayer" then
      local is_finite = not document:flag(document.root, "infinite", false)
      layer.columns = is_finite and document:whole(node, "width", false, 1, 1 << 30) or into.columns
      layer.rows = is_finite and document:whole(node, "height", false, 1, 1 << 30) or into.rows
      layer.leftward, layer.upward = order:find("left") ~= nil, order:find("up") ~= nil
    elseif kind ~= "group" then
      layer.x, layer.y = layer.x - map.left * into.tile_width, layer.y - map.top * into.tile_height
    end
    if kind == "group" then
      read_layers(map, node, layer)
    else
      local read = READERS[kind] or document:fail(node, "a layer of type '%s' is unknown", kind)
      document:fail_if(node, plan.add_layer(into, layer))
      read(map, node, layer)
    end
  end
end

---@param document quiver.Document
---@return integer[] box left, top, right and bottom, in the editor's tiles
local function measure(document)
  local root, box = document.root, { 0, 0, 1, 1 }
  if document:flag(root, "infinite", false) then
    measure_chunks(document, root, box)
  else
    box[3] = document:whole(root, "width", nil, 1, 1 << 30)
    box[4] = document:whole(root, "height", nil, 1, 1 << 30)
  end
  document:fail_if(root, plan.refuse_size(box[3] - box[1], box[4] - box[2]))
  return box
end

---@param document quiver.Document
---@return quiver.Plan
return function(document)
  local root = as_json(document).root
  if (root.type or "map") ~= "map" or not root.orientation then
    document:fail(root, "this is %s of Tiled's or LDtk's",
      (root.type == "tileset" or root.type == "template") and ("a %s, not a map"):format(root.type)
      or "not a map")
  end
  local orientation = document:text(root, "orientation")
  if orientation ~= "orthogonal" then
    document:fail(root,
      "this map is %s; only orthogonal maps, with upright square or oblong tiles, can be used",
      orientation == "staggered" and "isometric (staggered)" or orientation)
  end
  local left, top, right, bottom = table.unpack(measure(document))
  local into = plan.new(right - left, bottom - top,
    document:whole(root, "tilewidth", nil, 1, plan.LARGEST_TILE),
    document:whole(root, "tileheight", nil, 1, plan.LARGEST_TILE))
  into.parallax_x = document:number(root, "parallaxoriginx", 0) - left * into.tile_width
  into.parallax_y = document:number(root, "parallaxoriginy", 0) - top * into.tile_height
  into.shown.properties = objects.properties(document, root)
  into.shown.background = document:color(root, "backgroundcolor")

  local map = { document = document, plan = into, tiles = new_tiles(into), left = left, top = top }
  for _, node in ipairs(document:list(root, "tilesets")) do
    map.tiles:add(document, node, document:whole(node, "firstgid", nil, 1, plan.MAX_TILES))
  end
  read_layers(map, root, { names = {}, x = 0, y = 0, parallax_x = 1, parallax_y = 1, alpha = 1,
    color = 0xFFFFFF })
  return into
end
