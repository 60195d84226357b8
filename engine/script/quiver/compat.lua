-- require("quiver.compat"): stand-ins for the parts of Lua that reach outside a game, so that
-- libraries written for plain Lua or LÖVE load. They give the same results in every replay.

---@type quiver.Core
local core = ...
local print = print

---@return nil
---@return string
local function refuse() return nil, "a game cannot do this" end

local DAY = 24 * 60 * 60
local DAY_NAMES = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" }
local MONTH_NAMES = { "January", "February", "March", "April", "May", "June", "July", "August",
  "September", "October", "November", "December" }
local SHORTHANDS = { c = "%a %b %e %H:%M:%S %Y", F = "%Y-%m-%d", D = "%m/%d/%y", x = "%m/%d/%y",
  R = "%H:%M", T = "%H:%M:%S", X = "%H:%M:%S" }

---Days since 1970. The year is counted from March, so that a leap day comes last.
---@param year integer
---@param month integer may overflow into other years
---@return integer
local function days_before(year, month)
  year, month = year + (month - 3) // 12, (month - 3) % 12
  return 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 - 719468
end

local os = { remove = refuse, rename = refuse, execute = refuse, tmpname = refuse }

function os.getenv() return nil end
function os.setlocale() return "C" end
function os.clock() return game.time end
function os.difftime(later, earlier) return later - earlier + 0.0 end
function os.exit(code) game.quit(code == false and 1 or math.tointeger(code) or 0) end

---The seed picks the start, so that math.randomseed(os.time()) still varies from run to run.
---@param date table?
---@return integer
function os.time(date)
  if not date then return days_before(2000, 1) * DAY + game.seed % (1 << 29) + game.tick // 60 end
  for _, key in ipairs { "year", "month", "day" } do
    core.check_whole(date[key], "os.time: " .. key, -1000000, 1000000)
  end
  local days = days_before(date.year, date.month) + date.day - 1
  return days * DAY + (date.hour or 12) * 3600 + (date.min or 0) * 60 + (date.sec or 0)
end

---@param format string?
---@param time integer?
---@return string|table
function os.date(format, time)
  format, time = (format or "%c"):gsub("^!", ""), time or os.time()
  local days, month = time // DAY, time // DAY * 4800 // 146097 - 1 -- a month or two short
  while days_before(1970, month + 1) <= days do
    month = month + 1
  end
  local year = 1970 + (month - 1) // 12
  local t = {
    year = year, month = (month - 1) % 12 + 1, day = days - days_before(1970, month) + 1,
    hour = time // 3600 % 24, min = time // 60 % 60, sec = time % 60, isdst = false,
    wday = (days + 4) % 7 + 1, yday = days - days_before(year, 1) + 1,
  }
  if format == "*t" then return t end
  local day_name, month_name = DAY_NAMES[t.wday], MONTH_NAMES[t.month]
  local parts = {
    Y = year, y = year % 100, m = t.month, d = t.day, H = t.hour, M = t.min, S = t.sec, ["%"] = "%",
    A = day_name, a = day_name:sub(1, 3), B = month_name, b = month_name:sub(1, 3),
    I = (t.hour + 11) % 12 + 1, p = t.hour < 12 and "AM" or "PM", w = tostring(t.wday - 1),
    j = ("%03d"):format(t.yday), e = ("%2d"):format(t.day),
  }
  return (format:gsub("%%(.)", SHORTHANDS):gsub("%%(.)", function(letter)
    return math.type(parts[letter]) and ("%02d"):format(parts[letter]) or parts[letter]
  end))
end

---@class quiver.File
---@field text string what there is to read, or the unfinished line of output
---@field at integer? where reading goes on
local File = { close = function() return true end }
File.__index, File.setvbuf = File, File.close

---@param ... string|number
function File:write(...)
  if getmetatable(self) ~= File then core.fail("write: call it as file:write(...)") end
  if self.at then return refuse() end
  self.text = (self.text .. table.concat { ... }):gsub("([^\n]*)\n", function(line)
    print(line)
    return ""
  end)
  return self
end

function File:flush() return not self.at and self.text ~= "" and self:write("\n") or self end

---@param whence string?
---@param offset integer?
function File:seek(whence, offset)
  if not self.at then return refuse() end
  self.at = math.max(1, (whence == "set" and 1 or whence == "end" and #self.text + 1 or self.at)
    + (offset or 0))
  return self.at - 1
end

local PATTERNS = { a = "^(.*)()", l = "^([^\n]*)\n?()", L = "^([^\n]*\n?)()", n = "^%s*(%S*)()" }

---@param format string|integer?
---@param ... string|integer
function File:read(format, ...)
  local at, kind = self.at or 1, tostring(format or "l"):match("^%*?(.)")
  if at > #self.text and kind ~= "a" then return nil end
  local value
  if type(format) == "number" then
    value, self.at = self.text:sub(at, at + format - 1), at + format
  else
    value, self.at = self.text:match(PATTERNS[kind] or core.fail("read: invalid format"), at)
  end
  if kind == "n" then value = tonumber(value) end
  if ... then return value, self:read(...) end
  return value
end

---@param format string|integer?
function File:lines(format)
  return function() return self:read(format) end
end

local output = setmetatable({ text = "" }, File)
local io = { stdout = output, stderr = output, close = File.close }
io.stdin = setmetatable({ text = "", at = 1 }, File)

function io.write(...) return output:write(...) end
function io.flush() return output:flush() end
function io.output(file) return not file and output or core.fail("io.output: use save.write") end
function io.read(...) return io.stdin:read(...) end
function io.lines(file, format) return assert(io.open(file)):lines(format) end
function io.type(value) return getmetatable(value) == File and "file" or nil end

---@param file string one of the game's own
---@param mode string?
function io.open(file, mode)
  if mode and mode:find("[wa+]") then return nil, file .. ": use save.write to keep data" end
  local text, message = core.read(file)
  if not text then return nil, message end
  return setmetatable({ text = text, at = 1 }, File)
end

---@param file string
---@param ... any as for `load`
local function loadfile(file, ...)
  local found, message = core.read(file) -- so that it is watched, and noted in replays
  if not found then return nil, message end
  return load(assert(core.read_script(file)), "@" .. file, ...)
end

local debug = { sethook = refuse }
function debug.gethook() return nil end
function debug.setmetatable(of, new) return type(of) == "table" and setmetatable(of, new) end

---It leaves out `func`, which would lead into the engine's own code.
---@param level integer|function
function debug.getinfo(level)
  local info = core.debug.getinfo(type(level) == "number" and level + 1 or level, "Slnu")
  return info -- no tail call, which would change the level
end

for name, stand_in in pairs(debug) do
  rawset(_G.debug, name, stand_in)
end
for name, stand_in in pairs {
  io = io, os = os, unpack = table.unpack, loadstring = load, loadfile = loadfile,
  dofile = function(file) return assert(loadfile(file))() end,
} do
  rawset(_G, name, rawget(_G, name) or stand_in)
end
rawset(_G, "print", function(...) -- it finishes the line that io.write began
  local begun = output.text
  output.text = ""
  if select("#", ...) == 0 then return print(begun) end
  print(begun .. tostring((...)), select(2, ...))
end)
package.loaded.io, package.loaded.os = io, os
