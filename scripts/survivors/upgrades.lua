-- What the level-up menu offers.
local weapons = require("weapons")

---@class survivors.Upgrade
---@field name string
---@field detail string
---@field icon string
---@field apply fun(player: quiver.Object)

---@type survivors.Upgrade[]
local ALL = {
  { name = "Split shot", detail = "One more bolt a volley", icon = "sprites/bolt.png",
    apply = function(p) p.barrels = p.barrels + 1 end },
  { name = "Rapid fire", detail = "Reload 20% sooner", icon = "arrow_fast.png",
    apply = function(p) p.reload = math.max(0.05, p.reload * 0.8) end },
  { name = "Overcharge", detail = "Every weapon hits harder", icon = "arrow_large.png",
    apply = function(p) p.damage = p.damage + 0.5 end },
  { name = "Nova", detail = "16 more bolts in a ring", icon = "player.png",
    apply = function(p) p.nova = p.nova + 16 end },
  { name = "Blade", detail = "One more circles you", icon = "sprites/blade.png",
    apply = weapons.add_blade },
  { name = "Magnet", detail = "Draw orbs from further", icon = "arrow_homing.png",
    apply = function(p) p.magnet.radius = p.magnet.radius + 50 end },
  { name = "Second wind", detail = "Heal fully, run faster", icon = "arrow.png",
    apply = function(p) p.health, p.pace = 1, math.min(p.pace + 15, 320) end },
}

local upgrades = {}

---Three different ones, at random.
---@return survivors.Upgrade[]
function upgrades.offer()
  local deck = { table.unpack(ALL) }
  while #deck > 3 do table.remove(deck, math.random(#deck)) end
  return deck
end

return upgrades
