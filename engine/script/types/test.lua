---@meta quiver.test

---What a test is given. A button is one that `input.bind` takes, or an action.
---@class quiver.Test
---@field ticks fun(count: integer?) Runs that many ticks; by default, one.
---@field wait fun(seconds: number) Runs the ticks of that time.
---@field wait_until fun(condition: (fun(): any), seconds: number?): any Fails after 60 by default.
---@field wait_for_quit fun(seconds: number?): integer Gives the code that `game.quit` got.
---@field hold fun(...: string) The buttons are down from the next tick on.
---@field release fun(...: string)
---@field press fun(...: string) Runs one tick with the buttons down.
---@field mouse fun(x: number, y: number) Moves the pointer, in screen pixels.
---@field click fun(x: number, y: number, button: string?) Moves it and presses, for one tick.
---@field stick fun(stick: "left"|"right", x: number, y: number, pad: integer?)
---@field text fun(text: string) Types it, and runs ticks until the game has had it all.
---@field equal fun(actual: any, expected: any, label: string?) Shows both, unless they are `==`.
---@field near fun(actual: number, expected: number, tolerance: number?) By default, 0.001.

---Declares a test, which `quiver test` runs in a fresh game, after `on_start`.
---@param name string
---@param fn fun(t: quiver.Test)
local function test(name, fn) end

return test
