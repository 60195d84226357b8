-- The contents of each file that the running game came from.

---@type quiver.Core
local core = ...

---What game.read gave is under "/NAME", since a script can be read in both ways.
---@type table<string, string>
local sources = {}

---Whether files are being run again, from `sources` as refresh_sources left them.
local reloading = false

function core.is_reloading() return reloading end

---game.read.
---@param file string
---@return string?
---@return string? message
function core.read(file)
  local key = type(file) == "string" and "/" .. file or ""
  if reloading and sources[key] then return sources[key] end
  local bytes, message = core.read_data(file)
  if not bytes then return nil, message end
  if not sources[key] then core.note_loaded(bytes, file) end
  sources[key] = sources[key] or bytes
  return bytes
end

---What compiled code remembers of where it came from: line 0 is the file's name.
---@param file string
---@param text string
---@return string
function core.version_of(file, text) return file .. "\n" .. text end

---The versions of the scripts now.
---@return table<string, boolean?>
function core.versions()
  local versions = {}
  for key, text in core.raw_next, sources do
    if not key:find("^/") then versions[core.version_of(key, text)] = true end
  end
  return versions
end

---@param file string
---@return function?
function core.load_source(file)
  local text = reloading and sources[file] or core.read_script(file)
  if not text then return nil end
  core.note_loaded(text, file)
  local chunk = core.compile(text, file)
  if core.can_reload() then core.mark_chunk(chunk, core.version_of(file, text)) end
  if reloading and not sources[file] then core.part("reload/versions").edit(file, nil, text) end
  sources[file] = text
  return chunk
end

---Also ends a reload.
---@return string
function core.pack_sources()
  reloading = false
  local parts = {}
  for file, text in pairs(sources) do
    parts[#parts + 1] = string.pack("zs", file, text)
  end
  return table.concat(parts)
end

---@param packed string
---@return table<string, string?>
local function unpack_sources(packed)
  local texts, at = {}, 1
  while at <= #packed do
    local file, text, after = string.unpack("zs", packed, at)
    texts[file], at = text, after
  end
  return texts
end

---Begins a reload. A file that is gone keeps its text: an editor may be halfway through a save.
---@param newest string? from pack_sources; by default the files are read
---@return string changed their names, each ended by a NUL
---@return boolean differs whether in more than the comments and spacing of scripts
function core.refresh_sources(newest)
  local given, changed, differs = newest and unpack_sources(newest), {}, false
  for key, old in pairs(sources) do
    local file = key:match("^/?(.*)")
    local read = file == key and core.read_script or core.read_data
    local text = given and given[key] or not given and read(file) or old
    if text ~= old then
      if file == key and not text:find("%S") then error(file .. ":1: the file is empty", 0) end
      differs = file ~= key or core.part("reload/versions").edit(file, old, text) or differs
      sources[key], changed[#changed + 1] = text, file .. "\0"
    end
  end
  reloading = true
  return table.concat(changed), differs
end
