-- quiver run scripts/dodge -- [--start SECONDS] [--bot] [--immortal] [--once]
local options = { start = 0, bot = false, immortal = false, once = false }

local args = { table.unpack(game.args) }
while #args > 0 do
  local name = table.remove(args, 1)
  if name == "--start" then
    local seconds = tonumber(table.remove(args, 1) or "")
    if not seconds or seconds < 0 then error("--start needs a number of seconds, 0 or more") end
    options.start = seconds
  elseif name == "--bot" or name == "--immortal" or name == "--once" then
    options[name:sub(3)] = true
  else
    error(("unknown argument '%s'; use --start SECONDS, --bot, --immortal or --once"):format(name))
  end
end

return options
