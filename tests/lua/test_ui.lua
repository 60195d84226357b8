-- Mistakes in making a menu. unit/test_menus.c goes through menus as a player does.
local t = require("harness")
local scene, ui = require("quiver.scene"), require("quiver.ui")

game.config { id = "ui-mistakes" }

t.test("rows need ui.menu", function()
  t.fails("needs ui.menu", scene.define, "a", { ui.button("Play", print) })
  t.fails("needs ui.menu", scene.define, "a", { menu = { ui.button("Play", print) } })
  t.fails("row 1", ui.menu, { "Play" })
  t.fails({ "titel", "title" }, ui.menu, { titel = "A" })
end)

t.test("a row's value must be one that it can show", function()
  t.fails("from 0 to 1", ui.slider, "Lives", { value = 50 })
  t.fails("one of them", ui.choice, "Ship", { "Dart" }, { value = "Wedge" })
  t.fails("a text, a value and a color", ui.label, "A", { color = 1 })
end)

t.test("two rows cannot be saved under one key", function()
  t.fails("key 'volume'", ui.options, { ui.slider("Brightness", { key = "volume" }) })
end)

t.test("a language that is missing is named", function()
  ui.words = nil
  t.fails("ui.words", ui.translate, "Back")
  ui.words = { Back = "Zurück" }
  t.equal({ ui.translate("Back"), ui.translate("Play") }, { "Zurück", "Play" })
end)
