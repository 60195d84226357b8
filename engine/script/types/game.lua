---@meta

---@class quiver.Config
---@field title? string The window's title.
---@field id? string Names the folder of the game's saves.
---@field icon? string An image for the window, the packed .exe and the web page.
---@field width? integer Of the screen, in pixels; default 1280.
---@field height? integer Default 720.
---@field background? integer 0xRRGGBB.
---@field pixels? boolean Pixel art: drawn at its own size, then enlarged with no blur.
---@field interpolate? boolean Draw between ticks, for displays faster than 60 Hz.
---@field memory_limit? integer In bytes; default 1 GiB.
---@field time_limit? number Seconds for one tick or load; default 5.

---@class quiver.game
---@field tick integer Ticks since the last start; 0 in `on_start`.
---@field time number `game.tick / 60`.
---@field paused boolean
---@field width integer
---@field height integer
---@field args string[] What followed `--` on the command line.
---@field seed integer Of `math.random`: the run's, or the last that a restart gave.
---@field on_start? fun() After loading, and after each restart.
---@field on_update? fun(dt: number) Each tick before movement, even while paused.
---@field on_late_update? fun(dt: number) At the end of each tick.
---@field on_draw? fun() Between ticks. It must not change the simulation.
---@field on_wave? fun(count: integer, level: quiver.Level)
---@field on_difficulty? fun(level: quiver.Level, previous: quiver.Level?)
---@field on_reload? fun() After a hot reload.
---@field on_quit? fun()
game = {}

---@param config quiver.Config
function game.config(config) end

---From the next tick only input and `on_update` run, and `game.tick` holds.
---@param paused boolean
function game.pause(paused) end

---At the end of this tick, releases every object, resets the clock and runs `on_start`.
---@param options? { seed: integer } With a seed, it plays out the same whatever came before.
function game.restart(options) end

---Sets how many times faster than usual ticks come, and returns that. It changes no result.
---@param factor? number From 0.01 to 16.
---@return number
function game.speed(factor) end

---@class quiver.Date
---@field year integer
---@field month integer From 1.
---@field day integer
---@field hour integer
---@field min integer
---@field sec integer
---@field wday integer Sunday is 1.
---@field yday integer From 1.

---The local date and time. Replays record it.
---@return quiver.Date
function game.date() end

---@class quiver.Window
---@field fullscreen? boolean
---@field scale? number The window's size over the game's.
---@field cursor? boolean Whether the mouse pointer shows.

---Changes the keys that are given, and returns them all.
---@param changes? quiver.Window
---@return quiver.Window
function game.window(changes) end

---Adds these to the `report` in the run's stats. A name that was given before gets the new value.
---@param values table<string, number|string|boolean>
function game.report(values) end

---@param code? integer The exit status; default 0.
function game.quit(code) end

---The contents of one of the game's own files.
---@param file string
---@return string? bytes
---@return string? message Why there are none.
function game.read(file) end
