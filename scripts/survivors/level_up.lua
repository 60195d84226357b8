-- The scene in which the player picks one of three cards. It hands the upgrade to the scene below.
local scene, tween = require("quiver.scene"), require("quiver.tween")
local options = require("options")
local screen = require("screen")
local upgrades = require("upgrades")

---@alias survivors.Card { upgrade: survivors.Upgrade, x: number, y: number }

local TOP, LIFT, SIDE = 252, 12, 260

local cards ---@type survivors.Card[]
local chosen, level = 2, 1
local pointed ---@type integer?

---@param number integer
local function choose(number)
  chosen = number
  for at, card in ipairs(cards) do
    tween.to(card, 0.25, { y = at == chosen and TOP - LIFT or TOP }, { ease = "out_back" })
  end
end

---@return integer?
local function under_pointer()
  local x, y = input.mouse()
  for at, card in ipairs(cards) do
    if math.abs(x - card.x) < SIDE / 2 and y > card.y and y < card.y + SIDE then return at end
  end
end

scene.define("level up", {
  enter = function(reached)
    cards, level = {}, reached
    for at, upgrade in ipairs(upgrades.offer()) do
      cards[at] = { upgrade = upgrade, x = game.width / 2 + (at - 2) * 290, y = TOP + 40 * at }
    end
    pointed = under_pointer()
    choose(2)
    audio.play("level_up.wav")
  end,
  update = function()
    local step = (input.pressed("ui:right") and 1 or 0) - (input.pressed("ui:left") and 1 or 0)
    if step ~= 0 then
      choose((chosen + step - 1) % #cards + 1)
      audio.play("select.wav")
    end
    local was_pointed = pointed
    pointed = under_pointer() or pointed
    if pointed and pointed ~= was_pointed then choose(pointed) end
    local taken = options.bot and math.random(#cards) or input.pressed("ui:confirm") and chosen
      or input.pressed("mouse:left") and under_pointer()
    if taken then scene.pop(cards[taken].upgrade) end
  end,
  draw = function() screen.cards(level, cards, chosen) end,
})
