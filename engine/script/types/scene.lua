---@meta quiver.scene

---@class quiver.Scene
---@field enter? fun(...: any) Runs first, with the extra arguments of `go` or `push`.
---@field update? fun(dt: number) Runs after `game.on_update`, while the scene is on top.
---@field draw? fun() Runs after `game.on_draw`, and after the scenes below have drawn.
---@field leave? fun() Runs when the scene ends, while its objects are still alive.
---@field resume? fun(...: any) Runs when the scene above is popped, with `pop`'s arguments.
---@field menu? quiver.Scene A menu that updates and draws after the scene's own hooks.

local scene = {}

---Defines a scene from a table of hooks, or from a menu.
---@param name string
---@param hooks quiver.Scene
function scene.define(name, hooks) end

---At the end of this tick, leaves every scene and enters that one.
---@param name string
---@param ... any
function scene.go(name, ...) end

---At the end of this tick, pauses the game and enters that scene on top of the current one.
---@param name string
---@param ... any
function scene.push(name, ...) end

---At the end of this tick, leaves the scene that was pushed last.
---@param ... any
function scene.pop(...) end

---Returns the name of the top scene, or nil.
---@return string? name Of the scene on top.
function scene.current() end

return scene
