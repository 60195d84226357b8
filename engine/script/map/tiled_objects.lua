-- Tiled's properties and objects, and the outlines by which objects block.

---@type quiver.Core
local core = ...

local plan = core.part("map/plan")

local ROUND_CORNERS = 24

local objects = {}

---@param document quiver.Document
---@param property table
---@return any
local function value_of(document, property)
  local kind, value = property.type, property.value
  if kind == "int" or kind == "float" or kind == "object" then
    local number = document:number(property, "value", 0, -math.huge, math.huge)
    return kind == "float" and number + 0.0 or number
  elseif kind == "bool" then
    return document:flag(property, "value", false)
  elseif kind == "color" then
    return (document:color(property, "value"))
  elseif kind == "file" then
    return document:beside(document:text(property, "value", "")) or value
  elseif kind == "class" and document.is_xml then
    return objects.properties(document, property)
  elseif kind == "list" then
    local items = {}
    for at, item in ipairs(document:list(property, "value")) do
      items[at] = value_of(document, item)
    end
    return items
  end
  return value
end

---Early JSON has them by name, and not in a list.
---@param document quiver.Document
---@param node table
---@return table
function objects.properties(document, node)
  local listed = document:list(node, "properties")
  if #listed == 0 and not document.is_xml then return listed end
  local found = {}
  for _, property in ipairs(listed) do
    found[document:text(property, "name")] = value_of(document, property)
  end
  return found
end

---@param document quiver.Document
---@param node table
---@return string|false
function objects.type(document, node)
  local given = document:text(node, "type", "")
  given = given ~= "" and given or document:text(node, "class", "")
  return given ~= "" and given
end

---@param document quiver.Document
---@param node table
---@return string|false shape
---@return number[]|false points x and y by turns
local function shape_of(document, node)
  for _, shape in ipairs { "polygon", "polyline" } do
    local points = node[shape] and {}
    for _, point in ipairs(points and document:list(node, shape) or {}) do
      document.lines[point] = document.lines[node]
      points[#points + 1] = document:number(point, "x")
      points[#points + 1] = document:number(point, "y")
    end
    if points then return shape, points end
  end
  for _, shape in ipairs { "ellipse", "capsule", "point", "text" } do
    if node[shape] then return shape, false end
  end
  return false, false
end

---An object as it is written, with false for what it leaves to its template.
---@param document quiver.Document
---@param node table
---@return table
function objects.written(document, node)
  local shape, points = shape_of(document, node)
  return {
    id = document:whole(node, "id", false, 0, math.maxinteger),
    name = document:text(node, "name", false),
    type = objects.type(document, node),
    x = document:number(node, "x", false),
    y = document:number(node, "y", false),
    width = document:number(node, "width", false),
    height = document:number(node, "height", false),
    rotation = document:number(node, "rotation", false),
    opacity = document:number(node, "opacity", false, 0, 1),
    visibility = node.visible ~= nil and (document:flag(node, "visible", true) and 1 or 0),
    tile = document:whole(node, "gid", false, 0, 0xFFFFFFFF),
    text = shape == "text" and document:text(document:table(node, "text"), "text", ""),
    shape = shape,
    points = points,
    properties = objects.properties(document, node),
  }
end

---Fills in what an object leaves out.
---@param object table
---@param from table
function objects.inherit(object, from)
  for key, value in pairs(from) do
    object[key] = object[key] or value
  end
  for name, value in pairs(from.properties or {}) do
    if object.properties[name] == nil then object.properties[name] = value end
  end
end

---Takes points from an object's own frame to that of its layer, and then by dx, dy.
---@param object table
---@param dx number
---@param dy number
---@return fun(x: number, y: number): number, number
function objects.placer(object, dx, dy)
  local angle = math.rad(object.rotation or 0)
  local cos, sin = math.cos(angle), math.sin(angle)
  dx, dy = dx + (object.x or 0), dy + (object.y or 0)
  return function(x, y) return dx + x * cos - y * sin, dy + x * sin + y * cos end
end

---@param outline quiver.MapOutline
---@param place fun(x: number, y: number): number, number
---@param scale? number of its radius
---@return quiver.MapOutline
function objects.moved(outline, place, scale)
  local moved = { radius = (outline.radius or 0) * (scale or 1) }
  for at = 1, #outline, 2 do
    moved[at], moved[at + 1] = place(outline[at], outline[at + 1])
  end
  return moved
end

---@param object table
---@return quiver.MapOutline[] in the object's own frame
function objects.outlines(object)
  local width, height, shape = object.width or 0, object.height or 0, object.shape
  local points, found = object.points, {}
  if shape == "polygon" then
    found[1] = #points > 0 and points or nil
  elseif shape == "polyline" then
    for at = 1, #points - 3, 2 do
      found[#found + 1] = table.move(points, at, at + 3, 1, {})
    end
  elseif shape == "text" or shape == "point" or width == 0 and height == 0 then
    return found
  elseif shape == "capsule" or shape == "ellipse" and width == height then
    local radius = math.max(math.min(width, height) / 2, 0)
    found[1] = { radius, radius, width - radius, height - radius, radius = radius }
  elseif shape == "ellipse" then
    local corners = {}
    for corner = 1, ROUND_CORNERS do
      local angle = 2 * math.pi * corner / ROUND_CORNERS
      corners[2 * corner - 1] = width / 2 * (1 + math.cos(angle))
      corners[2 * corner] = height / 2 * (1 + math.sin(angle))
    end
    found[1] = corners
  else
    found[1] = { 0, 0, width, 0, width, height, 0, height }
  end
  return found
end

---Where a tile object's own x, y is, as a part of its width and height.
---@param alignment string
---@return number
---@return number
local function anchor_of(alignment)
  if alignment == "unspecified" then return 0, 1 end
  return alignment:find("left") and 0 or alignment:find("right") and 1 or 0.5,
    alignment:find("top") and 0 or alignment:find("bottom") and 1 or 0.5
end

---Its box and outlines, in its own frame.
---@param object table
---@param tile quiver.TiledTile
---@return number[] box left, top, right and bottom
---@return quiver.MapOutline[]
function objects.tile_shape(object, tile)
  local set = tile.set
  local width = (object.width or 0) > 0 and object.width or set.width
  local height = (object.height or 0) > 0 and object.height or set.height
  local across, down = width / set.width, height / set.height
  local anchor_x, anchor_y = anchor_of(tile.alignment)
  local left = (set.x or 0) * across - anchor_x * width
  local top = (set.y or 0) * down - anchor_y * height

  ---@param x number
  ---@param y number
  ---@return number
  ---@return number
  local function place(x, y)
    if object.tile & plan.FLIP_X ~= 0 then x = set.width - x end
    if object.tile & plan.FLIP_Y ~= 0 then y = set.height - y end
    return left + x * across, top + y * down
  end
  local outlines = {}
  for at, outline in ipairs(tile.outlines or objects.outlines(set)) do
    outlines[at] = objects.moved(outline, place, (across + down) / 2)
  end
  return { left, top, left + width, top + height }, outlines
end

---@param points number[] x and y by turns
---@return number[] box left, top, right and bottom
function objects.box_around(points)
  local box = { points[1] or 0, points[2] or 0, points[1] or 0, points[2] or 0 }
  for at = 3, #points, 2 do
    box[1], box[2] = math.min(box[1], points[at]), math.min(box[2], points[at + 1])
    box[3], box[4] = math.max(box[3], points[at]), math.max(box[4], points[at + 1])
  end
  return box
end

return objects
