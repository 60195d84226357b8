---@meta quiver.test

---The `t` that a test receives. A button is a name that `input.bind` takes, or an action.
---@class quiver.Test
---@field ticks fun(count: integer?) Runs that many ticks; by default, one.
---@field wait fun(seconds: number) Runs ticks for that much game time.
---@field wait_until fun(condition: (fun(): any), seconds: number?): any Default limit: 60 s.
---@field wait_for_quit fun(seconds: number?): integer Runs until the game quits. Returns the code.
---@field hold fun(...: string) Holds the buttons from the next tick on.
---@field release fun(...: string) Releases the buttons from the next tick on.
---@field press fun(...: string) Runs one tick with the buttons down.
---@field mouse fun(x: number, y: number) Moves the pointer, in screen pixels.
---@field click fun(x: number, y: number, button: string?) Moves the pointer and clicks.
---@field stick fun(stick: "left"|"right", x: number, y: number, pad: integer?) Tilts a stick.
---@field text fun(text: string) Types the text, and runs ticks until the game has received it.
---@field equal fun(actual: any, expected: any, label: string?) Fails unless they are `==`.
---@field near fun(actual: number, expected: number, tolerance: number?) Default tolerance: 0.001.

---Declares a test, which `quiver test` runs in a fresh game, after `on_start`.
---@param name string
---@param fn fun(t: quiver.Test)
local function test(name, fn) end

return test
