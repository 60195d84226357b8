-- `pool.define`: works `extends` in, and leaves the rest to the engine.

---@type quiver.Core
local core = ...

---Each type's definition as it was written.
---@type table<string, table?>
local written = {}

---@type string[]
local names = {}

---The types that files define.
---@type table<string, boolean?>
local declared = {}

---During a reload, those of them that have not been defined again yet.
---@type table<string, boolean?>
local outdated = {}

---@param from table
---@param into table
---@return table
local function copy(from, into)
  for key, value in core.raw_next, from do
    into[key] = value
  end
  return into
end

---@param def table
---@return table
local function resolve(def)
  local merged = def.extends and resolve(written[def.extends] or {}) or {}
  if def.radius or def.length then merged.width, merged.height = nil, nil end
  if def.width or def.height then merged.radius, merged.length = nil, nil end
  if def.grid or def.frames then merged.grid, merged.frames = nil, nil end
  for key, value in pairs(def) do
    if key == "fields" and type(value) == "table" then
      value = copy(value, merged.fields or {})
    elseif value == false and not core.is_flag[key] then
      value = nil -- it removes what was inherited
    end
    merged[key] = value
  end
  return merged
end

---@param name string
---@param def table
local function apply(name, def)
  local merged = resolve(def)
  local field_names = {}
  for key in pairs(type(merged.fields) == "table" and merged.fields or {}) do
    if type(key) == "string" then field_names[#field_names + 1] = key end
  end
  table.sort(field_names)
  -- The first load ran on_create for each prewarmed slot. If this one did not, the variables that
  -- the hook changes would look edited.
  local slots = outdated[name] and pool.stats(name).capacity or 0
  core.define(name, merged, field_names)
  for _ = 1, merged.on_create and math.min(slots, merged.prewarm or 0) or 0 do
    merged.on_create()
  end
end

---@param name string
---@param base any
local function check_base(name, base)
  local context = ("type '%s': extends"):format(name)
  if not written[base] then core.fail_unknown(base, context, "type", written) end
  if outdated[base] then core.fail_unknown(base, context, "type", {}) end
  while base do
    if base == name then core.fail(context .. " leads back to the type itself") end
    base = (written[base] or {}).extends
  end
end

---@param base string
local function update_heirs(base)
  for _, name in ipairs(names) do
    local def = written[name]
    if def and def.extends == base and not outdated[name] then
      apply(name, def)
      update_heirs(name)
    end
  end
end

---@param name string
---@param def table
function pool.define(name, def) ---@diagnostic disable-line: duplicate-set-field
  core.check_not_drawing("pool.define")
  if type(name) ~= "string" or name == "" then
    core.fail_expected(name, "pool.define: the name", "a string that is not empty")
  end
  if type(def) ~= "table" then core.fail_expected(def, "pool.define: the definition", "a table") end
  def = copy(def, {})
  if type(def.fields) == "table" then def.fields = copy(def.fields, {}) end
  if def.extends then check_base(name, def.extends) end
  apply(name, def)
  if def.extends then check_base(name, def.extends) end -- an on_create may have changed the base
  local is_new = not written[name]
  written[name], outdated[name] = def, nil
  if core.is_declaring() then
    declared[name] = true
    core.note_declared("type " .. name, def)
  end
  if is_new then
    names[#names + 1] = name
  else
    update_heirs(name)
  end
end

local function retire_outdated()
  for at = #names, 1, -1 do
    local name = names[at]
    if outdated[name] then
      core.retire_type(name)
      written[name], outdated[name] = nil, nil
      table.remove(names, at)
    end
  end
end

---@type quiver.Module
return {
  before_reload = function() outdated, declared = declared, {} end,
  reloaded = retire_outdated,
}
