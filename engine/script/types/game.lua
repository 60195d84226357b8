---@meta

---@class quiver.Config
---@field title? string The window's title. Default "Quiver".
---@field id? string Names the folder of the game's saves.
---@field icon? string An image for the window, the packed .exe and the web page.
---@field width? integer The width of the game's screen in pixels. Default 1280.
---@field height? integer The height of the game's screen in pixels. Default 720.
---@field background? integer The colour behind everything. Default 0x10131C.
---@field pixels? boolean For pixel art: draws with hard edges, enlarged by a whole number.
---@field interpolate? boolean Draws positions between ticks, for displays faster than 60 Hz.
---@field memory_limit? integer The maximum bytes for Lua and the pools. Default 1 GiB.
---@field time_limit? number The maximum seconds for one load, tick or frame. Default 5.

---@class quiver.game
---@field tick integer Ticks since the last start; 0 in `on_start`.
---@field time number Seconds since the last start: `game.tick / 60`.
---@field paused boolean Read-only. Use `game.pause` to change it.
---@field width integer The configured width of the screen.
---@field height integer The configured height of the screen.
---@field args string[] What followed `--` on the command line.
---@field seed integer The seed of `math.random`: the run's, or the last given to a restart.
---@field on_start? fun() Runs after the game loads, and after each restart.
---@field on_update? fun(dt: number) Runs in each tick before objects move, even while paused.
---@field on_late_update? fun(dt: number) Runs at the end of each tick, unless paused.
---@field on_draw? fun() Runs once for each frame. It must not change the simulation.
---@field on_wave? fun(count: integer, level: quiver.Level) Runs when a wave is due.
---@field on_difficulty? fun(level: quiver.Level, previous: quiver.Level?) Runs as a level begins.
---@field on_reload? fun() Runs after a hot reload.
---@field on_quit? fun() Runs once, when the game ends.
game = {}

---Sets up the screen, the saves and the limits.
---@param config quiver.Config
function game.config(config) end

---Pauses or resumes from the next tick. Input, `on_update` and drawing continue during a pause.
---@param paused boolean
function game.pause(paused) end

---At the end of this tick, releases every object, resets the clock and runs `on_start`.
---@param options? { seed: integer } With a seed, the new run does not depend on earlier play.
function game.restart(options) end

---Sets how fast ticks run in real time, and returns the factor. Each tick's result is unchanged.
---@param factor? number 1 is normal. It must be above 0, and is clamped to between 0.01 and 16.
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

---Returns the local date and time. Replays record it.
---@return quiver.Date
function game.date() end

---@class quiver.Window
---@field fullscreen? boolean
---@field scale? number The window's size as a multiple of the game's, from 0.25 to 16.
---@field cursor? boolean Whether the mouse pointer shows.

---Changes the window settings that you give, and returns the current ones.
---@param changes? quiver.Window
---@return quiver.Window
function game.window(changes) end

---Adds values to the `report` in the run's stats. Repeating a name replaces its value.
---@param values table<string, number|string|boolean>
function game.report(values) end

---Ends the run.
---@param code? integer The exit status, from 0 (the default) to 255.
function game.quit(code) end

---Returns the contents of one of the game's files, or nil and a message.
---@param file string
---@return string? bytes
---@return string? message Why the file cannot be read.
function game.read(file) end
