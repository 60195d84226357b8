-- quiver run scripts/crypt -- [--level 1|2] [--bot] [--immortal]
local options = { level = 1, bot = false, immortal = false }

local args = { table.unpack(game.args) }
while #args > 0 do
  local name = table.remove(args, 1)
  if name == "--level" then
    local level = ({ ["1"] = 1, ["2"] = 2 })[table.remove(args, 1) or ""]
    options.level = level or error("--level needs 1 or 2")
  elseif name == "--bot" or name == "--immortal" then
    options[name:sub(3)] = true
  else
    error(("unknown argument '%s'; use --level N, --bot or --immortal"):format(name))
  end
end

return options
