-- Finds the statements that read a value which this reload has edited, such as `config.lives`.

---@type quiver.Core
local core = ...

local values = core.part("reload/values")

local debug = core.debug

---What the merge of the top levels has changed.
---@class quiver.Changes
---@field replaced table<function, function?> old functions, with their new ones
---@field keys table<table, table?> by running table, its edited keys; `true` stands for its rows
---@field variables table<any, boolean?> by debug.upvalueid

---@param closure function?
---@param name string
---@param index integer? if it is known
---@return any value
---@return any id
local function upvalue(closure, name, index)
  if not closure then return nil, nil end
  for at = index or 1, index or debug.getinfo(closure, "u").nups do
    local found, value = debug.getupvalue(closure, at)
    if found == name then return value, debug.upvalueid(closure, at) end
  end
end

---@param declared quiver.Local
---@param call quiver.Call?
---@return any value nil if it is out of reach
---@return any id
local function find_local(declared, call)
  if values.is_file_level(declared) and declared.register then
    return upvalue(core.locals_of(declared.fn.outline.file), declared.name, declared.register)
  end
  local m = call and call.match
  if not (call and m) then return nil, nil end
  if declared.fn ~= m.new then return upvalue(call.closure, declared.name) end
  local old = m.old_of[declared]
  if not (old and old.register) then return nil, nil end
  local name, value = debug.getlocal(call.thread, call.level, old.register)
  return name == old.name and value or nil, nil
end

---@param outline quiver.Outline
---@param at integer a token that names a variable
---@param changes quiver.Changes
---@param call quiver.Call?
---@return boolean
local function is_edited_path(outline, at, changes, call)
  local tokens, named = outline.tokens, outline.names[at]
  local value, id = rawget(_G, tokens[at]), nil
  if named then value, id = find_local(named, call) end
  local is_edited = named and changes.variables[id or false]
    or not named and (changes.keys[_G] or {})[tokens[at]]
  while type(value) == "table" and tokens[at + 1] == "." do
    local key = tokens[at + 2]
    is_edited = is_edited or (changes.keys[value] or {})[key]
    value, at = rawget(value, key), at + 2
  end
  local has_new_rows = type(value) == "table" and (changes.keys[value] or {})[true]
  return tokens[at + 1] ~= "=" and (is_edited or has_new_rows or false)
end

---@param statement quiver.Statement
---@param changes quiver.Changes
---@param call quiver.Call? through which the function's own locals can be seen
---@return boolean
---@return quiver.Statement? loop the `for`, if it reads the value through one's variable
return function(statement, changes, call)
  for _, at in ipairs(statement.head_places) do
    local named = statement.outline.names[at]
    if named ~= nil and is_edited_path(statement.outline, at, changes, call) then
      local declaration = named and named.statement
      return true, declaration and declaration.kind == "for" and declaration or nil
    end
  end
  return false
end
