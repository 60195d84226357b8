-- Reads one level of an LDtk project.

---@type quiver.Core
local core = ...

local plan = core.part("map/plan")

local LARGEST_VALUE, UNNAMED_VALUE_COLOR = 65535, 0x808080

---@class quiver.LdtkLevel
---@field project quiver.Document
---@field document quiver.Document the project, or the level's own file
---@field plan quiver.Plan

---@param project quiver.Document
---@param name string?
---@return table
local function find_level(project, name)
  local by_name, worlds = {}, project:list(project.root, "worlds")
  for _, world in ipairs(table.move(worlds, 1, #worlds, 2, { project.root })) do
    for _, node in ipairs(project:list(world, "levels")) do
      if not name or node.identifier == name then return node end
      by_name[project:text(node, "identifier")] = true
    end
  end
  if name then core.fail_unknown(name, "map.load: " .. project.name, "level", by_name) end
  return project:fail(project.root, "the project has no levels")
end

---@param level quiver.LdtkLevel
---@param kind string "layers" or "tilesets"
---@param uid any
---@return table?
local function find_definition(level, kind, uid)
  local project = level.project
  for _, node in ipairs(project:list(project:table(project.root, "defs", {}), kind)) do
    if uid and node.uid == uid then return node end
  end
  return nil
end

---@param level quiver.LdtkLevel
---@param node table
---@param set quiver.PlannedTileset
---@return integer first
local function add_tileset(level, node, set)
  level.document:fail_if(node, plan.add_tileset(level.plan, set))
  return set.first
end

---@param level quiver.LdtkLevel
---@param field table
---@param holder table
---@param key string|integer of the value in `holder`
---@param layer table with the grid that points are on
---@return any
local function read_value(level, field, holder, key, layer)
  local document, value = level.document, holder[key]
  local kind = document:text(field, "__type", ""):gsub("^Array<(.*)>$", "%1")
  if kind == "Color" then
    return (document:color(holder, key))
  elseif kind == "FilePath" and type(value) == "string" then
    return level.project:beside(value) or value
  elseif kind == "EntityRef" and type(value) == "table" then
    return value.entityIid
  elseif kind == "Point" and type(value) == "table" then
    local column, row = document:number(value, "cx"), document:number(value, "cy")
    return { x = layer.x + (column + 0.5) * layer.tile_width,
      y = layer.y + (row + 0.5) * layer.tile_height, column = column, row = row }
  end
  return value
end

---@param level quiver.LdtkLevel
---@param node table
---@param layer table
---@return table
local function read_fields(level, node, layer)
  local document, found = level.document, {}
  for _, field in ipairs(document:list(node, "fieldInstances")) do
    local value
    if document:text(field, "__type", ""):find("^Array<") then
      local items = document:table(field, "__value", {})
      value = {}
      for at in pairs(items) do value[at] = read_value(level, field, items, at, layer) end
    else
      value = read_value(level, field, field, "__value", layer)
    end
    found[document:text(field, "__identifier")] = value
  end
  return found
end

---@param document quiver.Document
---@param node table
---@param key string
---@return number
---@return number
local function read_pair(document, node, key)
  local pair = document:table(node, key)
  return document:number(pair, 1), document:number(pair, 2)
end

---@param level quiver.LdtkLevel
---@param node table
---@param layer quiver.PlannedLayer
local function read_entities(level, node, layer)
  local document = level.document
  for _, entity in ipairs(document:list(node, "entityInstances")) do
    local x, y = read_pair(document, entity, "px")
    local pivot_x, pivot_y = read_pair(document, entity, "__pivot")
    local width, height = document:number(entity, "width"), document:number(entity, "height")
    x, y = layer.x + x - pivot_x * width, layer.y + y - pivot_y * height
    local properties = read_fields(level, entity, layer)
    local name = properties.name or properties.Name
    table.insert(layer.outlines, { x, y, x + width, y, x + width, y + height, x, y + height })
    table.insert(level.plan.shown.objects, { id = document:text(entity, "iid", ""),
      type = document:text(entity, "__identifier"), name = type(name) == "string" and name or "",
      layer = layer.name, x = x + width / 2, y = y + height / 2, width = width, height = height,
      rotation = 0, shape = "rectangle", properties = properties })
  end
end

---Each value is a plain tile of its colour.
---@param level quiver.LdtkLevel
---@param node table
---@param definition table
---@param layer quiver.PlannedLayer
local function read_int_grid(level, node, definition, layer)
  local document, project, size = level.document, level.project, layer.tile_width
  local cells, cause =
    core.decode_cells(document:table(node, "intGridCsv"), layer.columns * layer.rows, "csv")
  layer.cells = cells or document:fail(node, "the layer '%s' is damaged: %s", layer.name, cause)
  local colors, last = {}, 1
  for _, entry in ipairs(project:list(definition, "intGridValues")) do
    local value = project:whole(entry, "value", nil, 1, LARGEST_VALUE)
    colors[value], last = project:color(entry, "color"), math.max(last, value)
  end
  for value in pairs(core.tiles_used(layer.cells)) do last = math.max(last, value) end
  layer.last_tile = last
  add_tileset(level, node,
    { count = last, width = size, height = size, color = UNNAMED_VALUE_COLOR })
  for value, color in pairs(colors) do
    add_tileset(level, node,
      { first = layer.base + value, count = 1, width = size, height = size, color = color })
  end
end

---@param level quiver.LdtkLevel
---@param node table a layer
---@return quiver.PlannedTileset? set nil if it has none, or only the editor's own icons
---@return integer? columns
local function read_tileset(level, node)
  local project = level.project
  local definition = find_definition(level, "tilesets", node.__tilesetDefUid)
  if not definition or not definition.relPath then return nil end
  local size = project:whole(definition, "tileGridSize", nil, 1, plan.LARGEST_TILE)
  local margin = project:whole(definition, "padding", 0, 0, plan.LARGEST_TILE)
  local spacing = project:whole(definition, "spacing", 0, 0, plan.LARGEST_TILE)
  local image, width, height = project:image(definition, "relPath")
  local columns = math.max(width - margin + size + spacing - 1, 0) // (size + spacing)
  local rows = math.max(height - margin + size + spacing - 1, 0) // (size + spacing)
  local set = { count = columns * rows, image = image, width = size, height = size,
    cell_width = size, cell_height = size, margin = margin, spacing = spacing,
    has_partial_cells = true }
  add_tileset(level, node, set)
  return set, columns
end

---Tiles can be stacked, and rules can move them off the grid, so all are pictures. Unless the layer
---has values, each cell also gets its top tile.
---@param level quiver.LdtkLevel
---@param node table
---@param definition table
---@param layer quiver.PlannedLayer
local function read_tiles(level, node, definition, layer)
  local document, size = level.document, layer.tile_width
  local set, image_columns = read_tileset(level, node)
  if not set then return end
  local pitch, tops = set.width + set.spacing, {}
  local shift_x = level.project:number(definition, "tilePivotX", 0) * (size - set.width)
  local shift_y = level.project:number(definition, "tilePivotY", 0) * (size - set.height)
  local entries = document:list(node, node.__type == "Tiles" and "gridTiles" or "autoLayerTiles")
  for _, entry in ipairs(entries) do
    local x, y = read_pair(document, entry, "px")
    local source_x, source_y = read_pair(document, entry, "src")
    local image_column = math.floor((source_x - set.margin) / pitch)
    local index = math.floor((source_y - set.margin) / pitch) * image_columns + image_column
    if image_column < 0 or image_column >= image_columns or index < 0 or index >= set.count then
      document:fail(entry, "this tile lies outside '%s'", set.image)
    end
    local flips = document:whole(entry, "f", 0, 0, 3)
    local tile = (set.first - layer.base + index)
      | (flips & 1) * plan.FLIP_X | (flips >> 1) * plan.FLIP_Y
    local column, row = math.floor(x / size + 0.5), math.floor(y / size + 0.5)
    local cell = column >= 0 and column < layer.columns and row >= 0 and row < layer.rows
      and row * layer.columns + column or nil
    if cell then tops[cell + 1] = tile end
    plan.add_picture(layer, tile, { x = layer.x + x + shift_x + set.width / 2,
      y = layer.y + y + shift_y + set.height / 2, width = set.width, height = set.height },
      document:number(entry, "a", 1, 0, 1), cell)
  end
  layer.hides_cells = true
  if layer.cells then return end
  local dense = {}
  for at = 1, layer.columns * layer.rows do dense[at] = tops[at] or 0 end
  layer.cells, layer.last_tile = core.decode_cells(dense, #dense, "csv"), set.count
end

---@param level quiver.LdtkLevel
---@param node table
local function read_layer(level, node)
  local document, project = level.document, level.project
  local definition = find_definition(level, "layers", node.layerDefUid) or {}
  local name, kind = document:text(node, "__identifier"), document:text(node, "__type")
  local size = document:whole(node, "__gridSize", nil, 1, plan.LARGEST_TILE)
  local layer = {
    name = name, names = { name }, properties = {}, pictures = {}, outlines = {},
    tile_width = size, tile_height = size, base = level.plan.last_tile, last_tile = 0,
    x = document:number(node, "__pxTotalOffsetX", 0),
    y = document:number(node, "__pxTotalOffsetY", 0),
    parallax_x = 1 - project:number(definition, "parallaxFactorX", 0, -1e3, 1e3),
    parallax_y = 1 - project:number(definition, "parallaxFactorY", 0, -1e3, 1e3),
    alpha = document:number(node, "__opacity", 1, 0, 1),
    hidden = not document:flag(node, "visible", true),
  }
  if kind ~= "Entities" then
    layer.columns = document:whole(node, "__cWid", nil, 1, 1 << 30)
    layer.rows = document:whole(node, "__cHei", nil, 1, 1 << 30)
  end
  document:fail_if(node, plan.add_layer(level.plan, layer))
  if kind == "Entities" then return read_entities(level, node, layer) end
  if kind == "IntGrid" then read_int_grid(level, node, definition, layer) end
  read_tiles(level, node, definition, layer)
end

---The level's colour, and its image over that.
---@param level quiver.LdtkLevel
---@param node table
---@param width number
---@param height number
local function read_background(level, node, width, height)
  local document, color = level.document, level.document:color(node, "__bgColor")
  local layer = { name = "", names = {}, properties = {}, pictures = {}, outlines = {} }
  plan.add_layer(level.plan, layer)
  level.plan.shown.background = color
  if color then
    local tile = add_tileset(level, node, { count = 1, width = 1, height = 1, color = color })
    plan.add_picture(layer, tile, { x = width / 2, y = height / 2, width = width, height = height })
  end
  if not node.bgRelPath or not node.__bgPos then return end
  local place = document:table(node, "__bgPos")
  local image, image_width, image_height = level.project:image(node, "bgRelPath")
  local x, y = read_pair(document, place, "topLeftPx")
  local scale_x, scale_y = read_pair(document, place, "scale")
  local part = document:table(place, "cropRect")
  local left = document:number(part, 1, nil, 0, image_width - 1)
  local top = document:number(part, 2, nil, 0, image_height - 1)
  local across = math.min(document:number(part, 3, nil, 1), image_width - left)
  local down = math.min(document:number(part, 4, nil, 1), image_height - top)
  local tile = add_tileset(level, node, { count = 1, image = image, width = across, height = down,
    crop = { left / image_width, top / image_height, (left + across) / image_width,
      (top + down) / image_height } })
  across, down = across * scale_x, down * scale_y
  plan.add_picture(layer, tile,
    { x = x + across / 2, y = y + down / 2, width = across, height = down })
end

---Walls are quickest on the level's own grid, so that is its IntGrid's.
---@param document quiver.Document
---@param layers table[]
---@return integer
local function grid_size(document, layers)
  local chosen = layers[1] or {}
  for _, node in ipairs(layers) do
    if node.__type == "IntGrid" and chosen.__type ~= "IntGrid" then chosen = node end
  end
  return document:whole(chosen, "__gridSize", 16, 1, plan.LARGEST_TILE)
end

---@param project quiver.Document
---@param name string? by default, the first level
---@return quiver.Plan
return function(project, name)
  local document, node = project, find_level(project, name)
  if node.externalRelPath and not node.layerInstances then
    document = project:open(node, "externalRelPath")
    node = document.root
  end
  local layers = document:list(node, "layerInstances")
  local size = grid_size(document, layers)
  local width = document:whole(node, "pxWid", nil, 1, 1 << 24)
  local height = document:whole(node, "pxHei", nil, 1, 1 << 24)
  local into = plan.new((width + size - 1) // size, (height + size - 1) // size, size, size)
  document:fail_if(node, plan.refuse_size(into.columns, into.rows))
  into.parallax_x, into.parallax_y = width / 2, height / 2

  local level = { project = project, document = document, plan = into }
  into.shown.properties =
    read_fields(level, node, { x = 0, y = 0, tile_width = size, tile_height = size })
  read_background(level, node, width, height)
  for at = #layers, 1, -1 do read_layer(level, layers[at]) end
  return into
end
