-- `require`, confined to the game's folder.

---@type quiver.Core
local core = ...

---@type table<string, any>
local loaded = {}
for _, name in ipairs { "_G", "coroutine", "debug", "math", "string", "table", "utf8" } do
  loaded[name] = _G[name]
end

---@type table<string, function>
local preload = {}

---The files whose top level is running.
---@type table<string, boolean?>
local loading = {}

---The name under which each file was required, so that `a.b` and `a/b` run it once.
---@type table<string, string?>
local module_names = {}

---@param name string
---@param file string
---@param chunk function
---@return any
local function run(name, file, chunk)
  if loading[file] then core.fail(("require: '%s' ends up requiring itself"):format(name)) end
  local _ <close> = setmetatable({}, { __close = function() loading[file] = nil end })
  loading[file] = true
  local result = core.declare(chunk, name, file)
  if result == nil then result = loaded[name] end
  if result == nil then result = true end
  return result
end

---@param name string
---@return any
local function find(name)
  if preload[name] then return run(name, ":preload:" .. name, preload[name]) end
  local path = name:gsub("[.\\]", "/")
  for _, file in ipairs { path .. ".lua", path .. "/init.lua" } do
    local first_name = module_names[file]
    if first_name and loaded[first_name] ~= nil then return loaded[first_name] end
    local chunk = core.load_source(file)
    if chunk then
      module_names[file] = name
      return run(name, file, chunk)
    end
  end
  core.fail(("require: module '%s' not found: no %s.lua or %s/init.lua"):format(name, path, path))
end

_G.package = {
  loaded = loaded, preload = preload, path = "?.lua;?/init.lua", cpath = "",
  config = "/\n;\n?\n!\n-\n",
}

---@param name string
---@return any
function _G.require(name)
  if type(name) ~= "string" then core.fail_expected(name, "require: the name", "a string") end
  if loaded[name] == nil then core.load(name, function() loaded[name] = find(name) end) end
  return loaded[name]
end

---@param file string
function core.run_main(file)
  core.load(file, function()
    local chunk = core.load_source(file) or core.fail("the file is missing")
    run((file:gsub("%.lua$", "")), file, chunk)
  end)
end
