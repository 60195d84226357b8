-- Compiles a line of the console to a function. Each local of a file that the line names becomes an
-- upvalue, joined to the game's own variable, so a function that the line leaves behind is like any
-- other.

---@type quiver.Core, string, string, quiver.Object?
local core, code, main_file, it = ...

local debug = core.debug

---@alias quiver.FileLocal { file: string, name: string, fn: function, index: integer }

local words = {}
for word in code:gmatch("[%a_][%w_]*") do
  words[word] = true
end

---The game's files in order of loading, each with the last local of each name that the line has.
---@type string[], table<string, table<string, quiver.FileLocal?>?>
local files, locals_of = {}, {}
for _, variable in ipairs(core.file_locals()) do
  local file = variable.file
  if not file:find("^%[engine%]") then
    if not locals_of[file] then files[#files + 1], locals_of[file] = file, {} end
    if words[variable.name] then locals_of[file][variable.name] = variable end
  end
end

---@param name string a file's, or what `require` calls it
---@return string
local function file_named(name)
  local path = name:gsub("%.", "/")
  for _, file in ipairs { name, path .. ".lua", path .. "/init.lua" } do
    if locals_of[file] then return file end
  end
  error(("@%s: the files with locals are %s"):format(name, table.concat(files, ", ")), 0)
end

local chosen, rest = code:match("^%s*@(%S*)(.*)")
local home = chosen and file_named(chosen) or main_file
code = rest or code

---A name means what it would at the end of the home file, or else another file's local.
---@type table<string, quiver.FileLocal>
local meanings = {}
for _, file in ipairs(files) do
  for name, variable in pairs(locals_of[file]) do
    if file == home or not meanings[name] and rawget(_G, name) == nil then
      meanings[name] = variable
    end
  end
end
if it then meanings.it = { file = "", name = "it", fn = function() return it end, index = 1 } end

---Tells of files in which a name that the line uses has another value.
---@param used quiver.FileLocal
local function warn_of_namesakes(used)
  local _, value = debug.getupvalue(used.fn, used.index)
  local others = {}
  for _, file in ipairs(files) do
    local other = file ~= used.file and locals_of[file][used.name]
    if other and not rawequal(value, (select(2, debug.getupvalue(other.fn, other.index)))) then
      others[#others + 1] = "@" .. file:gsub("%.lua$", "")
    end
  end
  if #others == 0 then return end
  core.warn(("'%s' is that of %s; for another, begin the line with %s"):format(
    used.name, used.file, table.concat(others, " or ")), "")
end

local names = { "_ENV" }
for name in pairs(meanings) do
  names[#names + 1] = name
end

---@param body string
---@return function?, string?
local function compile(body)
  local alone, mistake = load(body, "=console") -- so that a message is about the line itself
  if not alone then return nil, mistake end
  local wrapper = "local %s = ... return function(...) %s\nend"
  return load(wrapper:format(table.concat(names, ","), body), "=console")
end

local maker, not_an_expression = compile("return " .. code)
if not maker then
  local mistake
  maker, mistake = compile(code)
  -- Of `1 +`, Lua would say only that no statement begins so.
  local is_statement = not tostring(not_an_expression):find("<eof>$") or code:find("[^=~<>]=[^=]")
  if not maker then error(is_statement and mistake or not_an_expression, 0) end
end

local line = maker(_G)
for index = 1, debug.getinfo(line, "u").nups do
  local variable = meanings[debug.getupvalue(line, index)]
  if variable then
    debug.upvaluejoin(line, index, variable.fn, variable.index)
    if not chosen and variable.file ~= "" then warn_of_namesakes(variable) end
  end
end
return line
