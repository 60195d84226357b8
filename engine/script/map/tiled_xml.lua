-- Gives Tiled's XML the shape of its JSON, in place, so that one reader serves for both.

local NAME, TEXT = 0, -1

---@param parent table
---@param key string
---@param value any
local function append(parent, key, value)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  table.insert(parent[key], value)
end

---@param key string
---@return fun(parent: table, child: table)
local function listed_in(key)
  return function(parent, child) append(parent, key, child) end
end

---@param kind string
---@return fun(parent: table, child: table)
local function layer_of(kind)
  return function(parent, child)
    child.type = kind
    if parent[NAME] == "tile" then parent.objectgroup = child end
    append(parent, "layers", child)
  end
end

---@param parent table
---@param child table
local function keep(parent, child) parent[child[NAME]] = child end

---@param parent table
---@param child table
local function mark(parent, child) parent[child[NAME]] = true end

---@param parent table
---@param child table
local function list_points(parent, child)
  local points = {}
  for pair in (child.points or ""):gmatch("%S+") do
    points[#points + 1] = { x = pair:match("^[^,]*"), y = pair:match(",(.*)") }
  end
  parent[child[NAME]] = points
end

---What each kind of element means to its parent.
---@type table<string, fun(parent: table, child: table)?>
local MEANINGS = {
  layer = layer_of("tilelayer"),
  objectgroup = layer_of("objectgroup"),
  imagelayer = layer_of("imagelayer"),
  group = layer_of("group"),
  tile = listed_in("tiles"),
  chunk = function(parent, child)
    child.data = child[TEXT] or ""
    append(parent, "chunks", child)
  end,
  tileoffset = keep,
  animation = keep,
  properties = keep,
  ellipse = mark,
  capsule = mark,
  point = mark,
  polygon = list_points,
  polyline = list_points,
  tileset = function(parent, child)
    parent.tileset = child
    append(parent, "tilesets", child)
  end,
  object = function(parent, child)
    parent.object = child
    append(parent, "objects", child)
  end,
  text = function(parent, child) parent.text = { text = child[TEXT] or "" } end,
  image = function(parent, child)
    parent.image, parent.transparentcolor = child.source, child.trans
    parent.embeds_image = child.data ~= nil
  end,
  data = function(parent, child)
    parent.encoding, parent.compression = child.encoding, child.compression
    parent.chunks, parent.data = child.chunks, child[TEXT] or ""
  end,
  property = function(_, child)
    child.value = child.value or child.type == "list" and child or child[TEXT] or ""
  end,
}

---@param element table
local function reshape(element)
  for _, child in ipairs(element) do
    reshape(child)
    local meaning = MEANINGS[child[NAME]]
    if meaning then meaning(element, child) end
  end
end

---@param document quiver.Document
---@return quiver.Document
return function(document)
  if document.is_xml then
    reshape(document.root)
    document.root.type = document.root[NAME]
  end
  return document
end
