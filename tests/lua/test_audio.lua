-- What scripts see of audio and rebinding. What is heard is in ../e2e/test_sound.py.
local t = require("harness")

t.test("each volume is its own, and stays from 0 to 1", function()
  t.equal({ audio.volume(), audio.volume(0.3), audio.volume(0.1, "music") }, { 1, 0.3, 0.1 })
  t.equal({ audio.volume(), audio.volume(nil, "sounds"), audio.volume(nil, "music") },
    { 0.3, 1, 0.1 })
  t.equal({ audio.volume(-2), audio.volume(2) }, { 0, 1 })
end)

t.test("wrong arguments are named", function()
  t.fails({ "audio.play", "missing.wav" }, audio.play, "missing.wav")
  t.fails({ "audio.load", "missing.wav" }, audio.load, "hit.wav", "missing.wav")
  t.fails("not a WAV", audio.music, "player.png")
  t.fails({ "volme", "volume" }, audio.play, "hit.wav", { volme = 1 })
  t.fails("pan", audio.play, "hit.wav", { pan = 0 / 0 })
  t.fails("loop", audio.music, "music.ogg", { loop = 1 })
  t.fails({ "sounds", "music" }, audio.volume, 1, "voice")
end)

t.test("on_draw may read a volume and nothing more", function()
  local volume
  function game.on_draw()
    t.fails("on_draw", audio.play, "hit.wav")
    t.fails("on_draw", audio.music, nil)
    t.fails("on_draw", audio.volume, 0)
    volume = audio.volume()
  end
  t.wait()
  t.equal(volume, 1)
end)

t.test("binding again replaces, and bindings lists what holds", function()
  input.bind("fire", "pad:a", "mouse:left", "space")
  t.equal(input.bindings("fire"), { "space", "mouse:left", "pad:a" })
  input.bind("fire", "pad:lefttrigger")
  t.equal(input.bindings("fire"), { "pad:lefttrigger" })
  t.fails({ "fier", "fire" }, input.bindings, "fier")
  t.fails("pad:start", input.bind, "fire", "pad:strat")
  t.equal(input.any_pressed(), nil)
end)
