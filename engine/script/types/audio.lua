---@meta

---@class quiver.SoundOptions
---@field volume? number From 0 to 1; default 1.
---@field pitch? number The speed of playing: 2 is an octave up. Default 1.
---@field pan? number From -1 (left) to 1 (right); default 0.

---@class quiver.MusicOptions
---@field volume? number From 0 to 1; default 1.
---@field loop? boolean Default true.

audio = {}

---Reads and checks files now rather than when they are first played.
---@param ... string
function audio.load(...) end

---@param file string A WAV or Ogg Vorbis file of the game, or a stock one.
---@param options? quiver.SoundOptions
function audio.play(file, options) end

---Replaces the music. The file that is playing already goes on, with the new options.
---@param file string? nil stops the music.
---@param options? quiver.MusicOptions
function audio.music(file, options) end

---Sets a volume, if one is given, and returns it.
---@param volume? number From 0 to 1.
---@param kind? "sounds"|"music" Default: the master volume, which multiplies both.
---@return number
function audio.volume(volume, kind) end
