-- Every format, rate and feature of sound within 300 ticks, for comparing the mix between targets.
-- ../make_sounds.py makes the files.
game.config { width = 64, height = 64 }

local EFFECTS = { "tone8k.wav", "tone48k.ogg", "tone44k.mp3", "tone24k.mp3", "tone22k.flac",
  "surround.ogg" }

audio.load(table.unpack(EFFECTS))
pool.define("engine", { lifetime = 1 })

local function effects()
  for _, file in ipairs(EFFECTS) do
    audio.play(file, { volume = 0.5 })
    task.wait(0.1)
  end
  for _ = 1, 60 do -- enough to run out of voices, and to need the limiter
    audio.play(EFFECTS[math.random(#EFFECTS)],
      { volume = math.random(), pitch = 0.5 + math.random() * 1.5, pan = math.random() * 2 - 1 })
    task.wait()
  end
end

local function loops()
  local hum = audio.play("tone22k.flac", { loop = true, volume = 0.3, pitch = 0.75, pan = -0.5 })
  local whine = audio.play("tone44k.mp3", { loop = true, volume = 0.2 })
  audio.play("intro16k.flac", { loop = true, volume = 0.3, pan = 0.5, owner = pool.get("engine") })
  task.wait(1.2)
  audio.stop(whine)
  audio.stop(hum, 0.3)
end

local function music()
  audio.music("intro32k.ogg", { volume = 0.4 })
  task.wait(2)
  audio.music("tone48k.ogg", { volume = 0.4, fade = 1, loop_start = 0.1 })
  task.wait(1.5)
  audio.volume(0.5, "music")
  task.wait(0.5)
  audio.music(nil, { fade = 0.5 })
end

function game.on_start()
  task.start(effects)
  task.start(music)
  task.after(1.8, loops)
end
