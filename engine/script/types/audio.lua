---@meta

---@class quiver.SoundOptions
---@field volume? number From 0 to 1; default 1.
---@field pitch? number The speed of playing: 2 is an octave up. Default 1.
---@field pan? number From -1 (left) to 1 (right); default 0.
---@field loop? boolean Repeats until it is stopped. Default false.
---@field owner? quiver.Object The sound ends when this object is released.

---@class quiver.MusicOptions
---@field volume? number From 0 to 1; default 1.
---@field loop? boolean Default true.
---@field fade? number Seconds over which the old music fades out and the new fades in. Default 0.
---@field loop_start? number Where each repeat begins, in seconds. Default: as the file says, or 0.

audio = {}

---Reads, checks and decodes files now rather than when they are first played.
---@param ... string
function audio.load(...) end

---@param file string A WAV, Ogg Vorbis, MP3 or FLAC file of the game, or a stock one.
---@param options? quiver.SoundOptions
---@return integer id For audio.stop.
function audio.play(file, options) end

---Ends a sound. One that has ended already is no error.
---@param id integer What audio.play returned.
---@param fade? number Seconds over which it fades out. Default 0.
function audio.stop(id, fade) end

---Replaces the music. The file that is playing already goes on, with the new options.
---@param file string? nil stops the music.
---@param options? quiver.MusicOptions
function audio.music(file, options) end

---Sets a volume, if one is given, and returns it.
---@param volume? number From 0 to 1.
---@param kind? "sounds"|"music" Default: the master volume, which multiplies both.
---@return number
function audio.volume(volume, kind) end
