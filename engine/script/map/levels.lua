-- map.load, map.new and map.use, and keeping the level in use in step with its files.
--
-- A game's level is plain data, whose `source` says how to make it. So a reload merges edited
-- options into it as it would any other table, and what was read stays here, out of its way.

---@type quiver.Core
local core = ...

local plan = core.part("map/plan")

local DEFAULT_Z, PLAIN_TILES, PLAIN_COLOR = -100, 255, 0x59617A

---@class quiver.Reading
---@field plan quiver.Plan
---@field files table<string, string> that it came from
---@field may_be_outdated? boolean

---By file and level.
---@type table<string, quiver.Reading?>
local readings = {}

---An LDtk project, kept while a game's files load its levels.
---@type quiver.Document?
local last_project

---@type { level: table, z: table, plan: quiver.Plan, file: string, signature: string }?
local in_use
local uses = 0 -- how often map.use has been given a level

---@param file string
---@param level_name string?
---@return quiver.Reading
local function read(file, level_name)
  local text, message = core.read(file)
  if not text then return core.fail("map.load: " .. message) end
  local is_known = last_project and last_project.files[file] == text and last_project.name == file
  local document = last_project and is_known and last_project:again()
    or core.part("map/document").parse(file, text, {})
  local root = document.root
  if root.layerInstances then
    document:fail(root, "this is one level's file; load the .ldtk project, with level = \"NAME\"")
  elseif root.levels and not document.is_xml then
    last_project = core.is_declaring() and document or nil
    return { plan = core.part("map/ldtk")(document, level_name), files = document.files }
  elseif level_name then
    core.fail(("map.load: level is for LDtk projects, and '%s' is not one"):format(file))
  end
  return { plan = core.part("map/tiled")(document), files = document.files }
end

---@param source table
---@return quiver.Plan
local function plan_of_new(source)
  local size = source.tile_size
  local into = plan.new(source.width, source.height, size, size)
  local set = { count = PLAIN_TILES, width = size, height = size, color = PLAIN_COLOR }
  if source.tileset then
    local width, height = core.measure_image(source.tileset)
    if not width then core.fail("map.new: tileset: " .. height) end
    set = { count = width // size * (height // size), image = source.tileset, width = size,
      height = size, cell_width = size, cell_height = size }
  end
  local refusal = plan.add_tileset(into, set) or plan.add_layer(into, { name = "tiles",
    names = { "tiles" }, properties = {}, pictures = {}, outlines = {}, columns = source.width,
    rows = source.height })
  return refusal and core.fail("map.new: " .. refusal) or into
end

---@param source table
---@return string
local function file_of(source)
  return source.file and source.file .. "\0" .. (source.level or "") or ""
end

---@param source table
---@return quiver.Plan
local function plan_of(source)
  if not source.file then return plan_of_new(source) end
  local reading = readings[file_of(source)]
  for name, text in pairs(reading and reading.may_be_outdated and reading.files or {}) do
    if core.read(name) ~= text then reading = nil end
  end
  reading = reading or read(source.file, source.level)
  readings[file_of(source)], reading.may_be_outdated = reading, nil
  return reading.plan
end

---@param options any
---@param caller string
---@param known table<string, boolean>
---@return table
local function check_options(options, caller, known)
  if type(options) ~= "table" then core.fail_expected(options, caller .. ": options", "a table") end
  for key in pairs(options) do
    if not known[key] then core.fail_unknown(key, caller, "key", known) end
  end
  return options
end

---@param value any
---@param what string
---@return string
local function check_name(value, what)
  if type(value) ~= "string" or value:find("\0") then core.fail_expected(value, what, "a name") end
  return value
end

---@param solid any
---@param caller string
---@return table<string, boolean>
local function check_solid(solid, caller)
  local what, names = caller .. ": solid", {}
  if type(solid) ~= "table" then solid = { solid } end
  for at, name in pairs(solid) do
    if math.type(at) ~= "integer" then
      core.fail_expected(solid, what, "a name or a list of names")
    end
    names[check_name(name, what)] = true
  end
  return names
end

---@param z any
---@param caller string
---@return table<string, number>
local function check_z(z, caller)
  local what, depths = caller .. ": z", {}
  if z ~= nil and type(z) ~= "table" then
    core.fail_expected(z, what, "a table, such as { Roof = 10 }")
  end
  for name, depth in pairs(z or {}) do
    check_name(name, what .. ": a key")
    if type(depth) ~= "number" or depth ~= depth or math.abs(depth) > 1e30 then
      core.fail_expected(depth, what .. "." .. name, "a number")
    end
    depths[name] = depth
  end
  return depths
end

---@param names table<string, any>
---@param of quiver.Plan
---@param context string
local function check_layers(names, of, context)
  local known = {}
  for _, layer in ipairs(of.layers) do
    for _, name in ipairs(layer.names) do known[name] = true end
  end
  for name in pairs(names) do
    if not known[name] then
      local listed = {}
      for each in pairs(known) do listed[#listed + 1] = ("'%s'"):format(each) end
      core.fail(("%s: there is no layer '%s'; the map has %s"):format(context, name,
        listed[1] and table.concat(listed, ", ") or "none"))
    end
  end
end

---A level's source is the game's to spoil, so it is checked at each use.
---@param given table
---@param caller string
---@return table
local function check_source(given, caller)
  local source = { solid = check_solid(given.solid, caller), z = check_z(given.z, caller) }
  if caller == "map.load" or given.file ~= nil then
    source.file = check_name(given.file, caller .. ": the file")
    source.level = given.level ~= nil and check_name(given.level, caller .. ": level") or nil
    return source
  end
  source.solid.tiles = true
  source.width = core.check_whole(given.width, caller .. ": width", 1, plan.MAX_SIDE)
  source.height = core.check_whole(given.height, caller .. ": height", 1, plan.MAX_SIDE)
  source.tile_size =
    core.check_whole(given.tile_size, caller .. ": tile_size", 1, plan.LARGEST_TILE)
  source.tileset = given.tileset ~= nil and check_name(given.tileset, caller .. ": tileset") or nil
  return source
end

---@param given table
---@param caller string
---@return table source
---@return quiver.Plan
local function resolve(given, caller)
  local source = check_source(given, caller)
  local found = plan_of(source)
  local context = source.file and ("%s: %s"):format(caller, source.file) or caller
  check_layers(source.solid, found, context .. ": solid")
  check_layers(source.z, found, context .. ": z")
  return source, found
end

---@param given table
---@param caller string
---@return table
local function make_level(given, caller)
  core.check_not_drawing(caller)
  local _, found = resolve(given, caller)
  local level = core.deep_copy(found.shown)
  level.width, level.height, level.layers = found.columns, found.rows, {}
  level.tile_width, level.tile_height = found.tile_width, found.tile_height
  for _, layer in ipairs(found.layers) do
    if layer.names[1] then
      local properties = core.deep_copy(layer.properties)
      table.insert(level.layers, { name = layer.name, properties = properties })
    end
  end
  level.source = core.deep_copy(given)
  return level
end

local levels = {}

---@param file string
---@param options? table
---@return table
function levels.load(file, options)
  options = check_options(options == nil and {} or options, "map.load",
    { solid = true, level = true, z = true })
  return make_level({ file = file, level = options.level, solid = options.solid, z = options.z },
    "map.load")
end

---@param options table
---@return table
function levels.new(options)
  return make_level(check_options(options, "map.new",
    { width = true, height = true, tile_size = true, tileset = true }), "map.new")
end

---The plan with the game's choices worked in. An inner name's z wins over its group's.
---@param from quiver.Plan
---@param source table
---@return table plan
---@return table<string, integer> indexes of its tile layers; the first of each name
local function chosen(from, source)
  local made, indexes = setmetatable({ layers = {}, outlines = {} }, { __index = from }), {}
  for at, layer in ipairs(from.layers) do
    local own = setmetatable({ z = DEFAULT_Z }, { __index = layer })
    for _, name in ipairs(layer.names) do
      own.solid, own.z = own.solid or source.solid[name], source.z[name] or own.z
    end
    if own.solid then
      table.move(layer.outlines, 1, #layer.outlines, #made.outlines + 1, made.outlines)
    end
    made.layers[at] = own
    if layer.columns then indexes[layer.name] = indexes[layer.name] or at end
  end
  return made, indexes
end

---@param source table
---@return string
local function signature_of(source)
  return core.encode_json { solid = source.solid, z = source.z, width = source.width,
    height = source.height, tile_size = source.tile_size, tileset = source.tileset }
end

---@param level table
---@param z table<string, number>
---@param before? table what is in use, if this is a reload
local function install(level, z, before)
  local source, found = resolve(type(level.source) == "table" and level.source or {}, "map.use")
  check_layers(z, found, "map.use: z")
  for name, depth in pairs(z) do source.z[name] = depth end
  local now = { level = level, z = z, plan = found, file = file_of(source),
    signature = signature_of(source) }
  if before and before.file ~= now.file then before = nil end
  if before and before.signature == now.signature and (before.plan == found or not source.file) then
    return
  end
  local made, indexes = chosen(found, source)
  local successors = {}
  for name, at in pairs(before and select(2, chosen(before.plan, source)) or {}) do
    if before and indexes[name] then
      successors[#successors + 1] = { indexes[name], at, before.plan.layers[at].cells }
    end
  end
  core.use_level(made, indexes, successors)
  in_use = now
end

---@param level table?
---@param options? table
function levels.use(level, options)
  core.check_playing("map.use")
  if level == nil then
    in_use = nil
    return core.remove_level()
  end
  if type(level) ~= "table" or type(level.source) ~= "table" then
    core.fail_expected(level, "map.use: the level", "from map.load or map.new")
  end
  if type(options) == "table" and options.solid then
    core.fail("map.use: solid is an option of map.load")
  end
  options = check_options(options == nil and {} or options, "map.use", { z = true })
  install(level, check_z(options.z, "map.use"))
  uses = uses + 1
end

function levels.restart() in_use = nil end

---@param mark table
function levels.mark(mark) mark.level = uses end

---@param mark table
function levels.end_since(mark)
  if uses > (mark.level or 0) then levels.use(nil) end
  uses = mark.level or 0
end

function levels.loaded() last_project = nil end

function levels.before_reload()
  for _, reading in pairs(readings) do reading.may_be_outdated = true end
end

function levels.reloaded()
  if in_use then install(in_use.level, in_use.z, in_use) end
  for key, reading in pairs(readings) do
    if reading.may_be_outdated then readings[key] = nil end
  end
end

return levels
