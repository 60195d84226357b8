---@meta

---@class quiver.SoundOptions
---@field volume? number From 0 to 1; default 1.
---@field pitch? number The playback speed, from 1/8 to 8. 2 is an octave up. Default 1.
---@field pan? number From -1 (left) to 1 (right); default 0.
---@field loop? boolean Repeats until it is stopped. Default false.
---@field owner? quiver.Object The sound ends when this object is released.

---@class quiver.MusicOptions
---@field volume? number From 0 to 1; default 1.
---@field loop? boolean Whether the music repeats. Default true.
---@field fade? number Seconds over which the old music fades out and the new fades in. Default 0.
---@field loop_start? number The second at which repeats begin. Default: the file's own, or 0.

audio = {}

---Checks and decodes sound files now, instead of when they are first played.
---@param ... string
function audio.load(...) end

---Plays a sound.
---@param file string A WAV, Ogg Vorbis, MP3 or FLAC file of the game, or a stock one.
---@param options? quiver.SoundOptions
---@return integer id For audio.stop.
function audio.play(file, options) end

---Stops a sound. It is not an error if the sound has already ended.
---@param id integer What audio.play returned.
---@param fade? number Seconds over which it fades out. Default 0.
function audio.stop(id, fade) end

---Replaces the music. If that file is already playing, it continues with the new options.
---@param file string? nil stops the music.
---@param options? quiver.MusicOptions
function audio.music(file, options) end

---Sets a volume, if one is given, and returns it.
---@param volume? number From 0 to 1.
---@param kind? "sounds"|"music" Default: the master volume, which multiplies both.
---@return number
function audio.volume(volume, kind) end
