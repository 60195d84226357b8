-- Tiled's tilesets and templates.

---@type quiver.Core
local core = ...

local plan = core.part("map/plan")
local objects = core.part("map/tiled_objects")
local as_json = core.part("map/tiled_xml")

local MAX_TILESETS, MAX_SHAPE_REACH = 1000, 64

---@class quiver.TiledTile
---@field set quiver.PlannedTileset
---@field alignment string of its objects
---@field type? string|false
---@field properties? table
---@field outlines? quiver.MapOutline[]

---What the reading of one map has found so far.
---@class quiver.TiledTiles
---@field plan quiver.Plan
---@field special table<integer, quiver.TiledTile?> by number
---@field plain quiver.TiledTile[] one for each tileset with one image
---@field firsts table<string, integer?> the first number of each tileset's file
---@field templates table<string, table?> by file
---@field tileset_count integer
local Tiles = {}
Tiles.__index = Tiles

---@param number integer
---@return quiver.TiledTile?
function Tiles:find(number)
  if self.special[number] then return self.special[number] end
  for at = #self.plain, 1, -1 do
    local set = self.plain[at].set
    if number >= set.first and number < set.first + set.count then return self.plain[at] end
  end
  return nil
end

---The tileset of a template's tile is loaded only if the object may be drawn.
---@param document quiver.Document
---@param node table
---@param is_shape? boolean of a tile's
---@return table object as objects.written gives it
function Tiles:read_object(document, node, is_shape)
  local object = objects.written(document, node)
  if not node.template then return object end
  local name = document:path(node, "template")
  if not self.templates[name] then
    local source = as_json(document:open(node, "template"))
    local written = objects.written(source, source:table(source.root, "object"))
    written.id = false
    self.templates[name] = { source = source, object = written }
  end
  local source, written = self.templates[name].source, self.templates[name].object
  if written.tile and not object.tile and not is_shape then
    local reference = source:table(source.root, "tileset")
    local first = self.firsts[source:path(reference, "source")]
      or self:add(source, reference, self.plan.last_tile + 1)
    local own_first = source:whole(reference, "firstgid", 1, 1, plan.MAX_TILES)
    local id = (written.tile & plan.TILE_NUMBER) - own_first
    object.tile = written.tile & ~plan.TILE_NUMBER | (first + id) & plan.TILE_NUMBER
  end
  objects.inherit(object, written)
  return object
end

---@param document quiver.Document
---@param node table a tileset
---@param width number
---@param height number
---@return quiver.PlannedTileset set with all but its image
---@return number scale_x
---@return number scale_y
function Tiles:sized(document, node, width, height)
  local across, down = 1, 1
  local offset = document:table(node, "tileoffset", {})
  local x, y = document:number(offset, "x", 0), document:number(offset, "y", 0)
  if node.tilerendersize == "grid" then
    across, down = self.plan.tile_width / width, self.plan.tile_height / height
    if node.fillmode == "preserve-aspect-fit" then
      across = math.min(across, down)
      down = across
    end
    x = x * across + (self.plan.tile_width - width * across) / 2
    y = y * down - (self.plan.tile_height - height * down) / 2
  end
  return { count = 1, width = width * across, height = height * down, x = x, y = y }, across, down
end

---@param document quiver.Document
---@param node table with an image
---@return string name
---@return integer width
---@return integer height
---@return integer? color_key
local function read_image(document, node)
  local key = document:color(node, "transparentcolor")
  local name, width, height = document:image(node, "image")
  return name, width, height, key and 0xFF000000 | key
end

---@param document quiver.Document
---@param node table an image layer
---@return quiver.PlannedTileset
function Tiles:add_image(document, node)
  local name, width, height, key = read_image(document, node)
  local set = { count = 1, image = name, width = width, height = height, color_key = key }
  document:fail_if(node, plan.add_tileset(self.plan, set))
  return set
end

---@param document quiver.Document
---@param node table a tileset
---@return quiver.PlannedTileset
---@return number scale_x
---@return number scale_y
function Tiles:cut_image(document, node)
  local width = document:whole(node, "tilewidth", nil, 1, plan.LARGEST_TILE)
  local height = document:whole(node, "tileheight", nil, 1, plan.LARGEST_TILE)
  local margin = document:whole(node, "margin", 0, 0, plan.LARGEST_TILE)
  local spacing = document:whole(node, "spacing", 0, 0, plan.LARGEST_TILE)
  local set, across, down = self:sized(document, node, width, height)
  local image_width, image_height
  set.image, image_width, image_height, set.color_key = read_image(document, node)
  set.cell_width, set.cell_height, set.margin, set.spacing = width, height, margin, spacing
  set.count = math.max(image_width - margin + spacing, 0) // (width + spacing)
    * (math.max(image_height - margin + spacing, 0) // (height + spacing))
  return set, across, down
end

---A tile of a collection may be a part of its image.
---@param document quiver.Document
---@param node table a tileset
---@param entry table one of its tiles
---@return quiver.PlannedTileset
---@return number scale_x
---@return number scale_y
function Tiles:own_image(document, node, entry)
  local name, image_width, image_height, key = read_image(document, entry)
  local x = document:whole(entry, "x", 0, 0, image_width - 1)
  local y = document:whole(entry, "y", 0, 0, image_height - 1)
  local width = math.min(document:whole(entry, "width", image_width, 1, 1 << 20), image_width - x)
  local height =
    math.min(document:whole(entry, "height", image_height, 1, 1 << 20), image_height - y)
  local set, across, down = self:sized(document, node, width, height)
  set.image, set.color_key = name, key
  set.crop = { x / image_width, y / image_height, (x + width) / image_width,
    (y + height) / image_height }
  return set, across, down
end

---@param document quiver.Document
---@param entry table a tile
---@param across number its scale
---@param down number
---@return quiver.MapOutline[]?
function Tiles:read_shapes(document, entry, across, down)
  local outlines = {}
  for _, node in ipairs(document:list(document:table(entry, "objectgroup", {}), "objects")) do
    local object = self:read_object(document, node, true)
    local place = objects.placer(object, 0, 0)
    for _, outline in ipairs(objects.outlines(object)) do
      outlines[#outlines + 1] = objects.moved(outline, function(x, y)
        x, y = place(x, y)
        return x * across, y * down
      end, (across + down) / 2)
    end
  end
  return outlines[1] and outlines
end

---What the engine is to block by. A rectangle that just fills the cell is quicker as no shape.
---@param document quiver.Document
---@param entry table
---@param tile quiver.TiledTile
---@return quiver.MapOutline[]?
function Tiles:blocking_outlines(document, entry, tile)
  local set, width, height = tile.set, self.plan.tile_width, self.plan.tile_height
  for _, outline in ipairs(tile.outlines or {}) do
    local box = objects.box_around(outline)
    local reach = math.max(-box[1], -box[2], box[3], box[4], set.width, set.height)
      + outline.radius + math.abs(set.x) + math.abs(set.y)
    if reach > MAX_SHAPE_REACH * math.min(width, height) then
      document:fail(entry, "a tile's collision shape must lie within %d tiles of it",
        MAX_SHAPE_REACH)
    end
    local full, fills = objects.outlines(set)[1], #tile.outlines == 1 and #outline == 8
    for at = 1, 8 do fills = fills and outline[at] == full[at] end
    if fills and set.width == width and set.height == height and set.x == 0 and set.y == 0 then
      return nil
    end
  end
  return tile.outlines
end

---Early JSON has them by id, and not in a list.
---@param document quiver.Document
---@param node table a tileset
---@return table[]
local function entries_of(document, node)
  local entries = document:list(node, "tiles")
  if #entries > 0 then return entries end
  local listed, properties = {}, document:table(node, "tileproperties", {})
  for id in pairs(properties) do entries[id] = entries[id] or {} end
  for id in pairs(entries) do
    local entry = document:table(entries, id)
    entry.id, entry.properties, listed[#listed + 1] = id, properties[id], entry
  end
  return listed
end

---@param document quiver.Document
---@param entry table a tile
---@param first integer
---@return integer[] frames tiles and milliseconds by turns
function Tiles:read_frames(document, entry, first)
  local frames, total = {}, 0
  for _, frame in ipairs(document:list(entry, "animation")) do
    local number = first + document:whole(frame, "tileid", nil, 0, plan.MAX_TILES)
    if not self:find(number) then document:fail(frame, "there is no tile %d", number - first) end
    frames[#frames + 1] = number
    frames[#frames + 1] = document:whole(frame, "duration", nil, 0, 1 << 30)
    total = total + frames[#frames]
  end
  if total >= 1 << 31 then document:fail(entry, "the animation is too long") end
  return total > 0 and frames or {}
end

---@param document quiver.Document
---@param node table a tileset, or a reference to one's file
---@param first integer
---@return integer first
function Tiles:add(document, node, first)
  self.tileset_count = self.tileset_count + 1
  if self.tileset_count > MAX_TILESETS then
    document:fail(node, "a map has at most %d tilesets", MAX_TILESETS)
  end
  if node.source then
    self.firsts[document:path(node, "source")] = first
    document = as_json(document:open(node, "source"))
    node = document.root
    if (node.type or "tileset") ~= "tileset" then document:fail(node, "this is not a tileset") end
  end
  if node.embeds_image then
    document:fail(node, "the image is inside the file; save it as a PNG, and use that")
  end
  local alignment = document:text(node, "objectalignment", "unspecified")
  local shared, across, down
  if node.image then
    shared, across, down = self:cut_image(document, node)
    shared.first = first
    document:fail_if(node, plan.add_tileset(self.plan, shared))
    self.plain[#self.plain + 1] = { set = shared, alignment = alignment }
  end

  local kept = {}
  for _, entry in ipairs(entries_of(document, node)) do
    local id = document:whole(entry, "id", nil, 0, plan.MAX_TILES)
    local set = shared and id < shared.count and shared
    if not shared and entry.image then
      set, across, down = self:own_image(document, node, entry)
      set.first = first + id
      document:fail_if(entry, plan.add_tileset(self.plan, set))
    end
    if set then
      local tile = { set = set, alignment = alignment, type = objects.type(document, entry),
        properties = objects.properties(document, entry),
        outlines = self:read_shapes(document, entry, across, down) }
      self.special[first + id], kept[first + id] = tile, entry
      self.plan.shown.tiles[first + id] = { type = tile.type or "", properties = tile.properties }
    end
  end
  for number, entry in pairs(kept) do
    table.insert(self.plan.special_tiles, { number = number,
      outlines = self:blocking_outlines(document, entry, self.special[number]),
      frames = self:read_frames(document, entry, first) })
  end
  return first
end

---@param into quiver.Plan
---@return quiver.TiledTiles
return function(into)
  return setmetatable({ plan = into, special = {}, plain = {}, firsts = {}, templates = {},
    tileset_count = 0 }, Tiles)
end
