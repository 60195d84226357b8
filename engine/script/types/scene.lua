---@meta quiver.scene

---@class quiver.Scene
---@field enter? fun(...: any) Gets the further arguments of `go` or `push`.
---@field update? fun(dt: number) Each tick while it is on top, after `game.on_update`.
---@field draw? fun() After `game.on_draw`, and after the scenes below it.
---@field leave? fun() Just before what it made ends.
---@field resume? fun(...: any) When the scene above is popped, with the arguments of `pop`.
---@field menu? quiver.Scene A menu to run and draw as well.

local scene = {}

---@param name string
---@param hooks quiver.Scene
function scene.define(name, hooks) end

---At the end of this tick, leaves every scene and enters that one.
---@param name string
---@param ... any
function scene.go(name, ...) end

---At the end of this tick, pauses the world and enters that scene over the present one.
---@param name string
---@param ... any
function scene.push(name, ...) end

---At the end of this tick, leaves the scene that was pushed last.
---@param ... any
function scene.pop(...) end

---@return string? name Of the scene on top.
function scene.current() end

return scene
