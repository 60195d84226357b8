-- quiver run scripts/boss -- [--phase 1|2|3] [--bot] [--immortal]
local options = { phase = 1, bot = false, immortal = false }

local args = { table.unpack(game.args) }
while #args > 0 do
  local name = table.remove(args, 1)
  if name == "--phase" then
    local phase = table.remove(args, 1) or ""
    if not phase:match("^[123]$") then error("--phase needs 1, 2 or 3") end
    options.phase = math.floor(tonumber(phase) or 1)
  elseif name == "--bot" or name == "--immortal" then
    options[name:sub(3)] = true
  else
    error(("unknown argument '%s'; use --phase NUMBER, --bot or --immortal"):format(name))
  end
end

return options
