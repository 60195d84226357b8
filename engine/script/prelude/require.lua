-- `require` and `package`, confined to the game's folder.

---@type quiver.Core
local core = ...

local DEFAULT_PATH = "?.lua;?/init.lua"

local loaded, preload = {}, {}
local package = { loaded = loaded, preload = preload, path = DEFAULT_PATH, cpath = "",
  config = "/\n;\n?\n!\n-\n" }
_G.package = package
for name in ("_G coroutine debug math package string table utf8"):gmatch("%S+") do
  loaded[name] = _G[name]
end

---The chunks whose top level is running, by file or else by name.
---@type table<string, boolean?>
local loading = {}

---The name under which each file was required, so that `a.b` and `a/b` run it once.
---@type table<string, string?>
local module_names = {}

---The modules that only on_draw has required so far.
---@type table<string, boolean?>
local only_drawn = {}

---The files that a path offers for a module, less those outside the game's folder.
---@param stem string
---@param path string
---@return string[]
local function files_for(stem, path)
  local files, seen = {}, {}
  for template in path:gsub("\\", "/"):gmatch("[^;]+") do
    local file = template:gsub("^%./", ""):gsub("%?", { ["?"] = stem })
    if not (seen[file] or template:find("^/") or template:find("..", 1, true)) then
      files[#files + 1], seen[file] = file, true
    end
  end
  return files
end

---@param name string
---@param path string
---@return string?
---@return string? message
function package.searchpath(name, path)
  local files = files_for(name:gsub("%.", "/"), path)
  for _, file in ipairs(files) do
    if core.read_data(file) then return file end
  end
  return nil, "no " .. table.concat(files, " or ")
end

---@param name string
---@return function|string chunk or why there is none
---@return string? file
local function search_files(name)
  local stem = name:gsub("[.\\]", "/")
  local files = files_for(stem, ("%s;%s"):format(package.path or "", DEFAULT_PATH))
  for _, file in ipairs(files) do
    local first_name = module_names[file]
    if first_name and loaded[first_name] ~= nil then
      return function() return core.require(first_name) end
    end
    local chunk = core.load_source(file)
    if chunk then
      module_names[file] = name
      return chunk, file
    end
  end
  local own = stem:find("^quiver/") and core.compile_embedded(stem .. ".lua")
  return own and function() return own(core) end or "no " .. table.concat(files, " or ")
end

package.searchers = { function(name) return preload[name], ":preload:" end, search_files }

---@param name string
---@param chunk function
---@param file any
---@return any
local function run(name, chunk, file)
  local key = module_names[file] and file or name
  if loading[key] then core.fail(("require: '%s' ends up requiring itself"):format(name)) end
  local _ <close> = setmetatable({}, { __close = function() loading[key] = nil end })
  loading[key] = true
  local result = core.declare(chunk, name, file)
  core.note_locals(file, core.take_locals(chunk))
  if result == nil then result = loaded[name] end
  return result == nil or result
end

---@param name string
---@return any
local function find(name)
  local reasons = {}
  for _, searcher in ipairs(package.searchers) do
    local found, file = searcher(name)
    if type(found) == "function" then return run(name, found, file) end
    reasons[#reasons + 1] = type(found) == "string" and found or nil
  end
  core.fail(("require: module '%s' not found: %s"):format(name, table.concat(reasons, "; ")))
end

---Gives whatever holds the first result of a module, or a part of it, the second instead.
---@param first any
---@param second any
local function hand_over(first, second)
  if type(first) ~= type(second) or rawequal(first, second) then return end
  local replacements = { [first] = second }
  for key, old in core.raw_next, type(first) == "table" and first or {} do
    local new = rawget(second, key)
    if old == old and type(old) == type(new) then replacements[old] = new end
  end
  core.replace_everywhere(replacements)
end

---A run that draws nothing must play the same, so a tick loads afresh what on_draw loaded first.
---@param name string
---@return any
function core.require(name)
  if type(name) ~= "string" then core.fail_expected(name, "require: the name", "a string") end
  local drawn
  if only_drawn[name] and not core.is_drawing() and not core.is_reloading() then
    drawn, loaded[name] = loaded[name], nil
  end
  if loaded[name] ~= nil then return loaded[name] end
  core.load(name, function() loaded[name] = find(name) end)
  if not core.is_reloading() then only_drawn[name] = core.is_drawing() or nil end
  if drawn then core.unnumbered(hand_over, drawn, loaded[name]) end
  return loaded[name]
end

_G.require = core.require

---@param file string
function core.run_main(file)
  local name = file:gsub("%.lua$", "")
  core.load(file, function()
    module_names[file] = name
    run(name, core.load_source(file) or core.fail("the file is missing"), file)
  end)
end
