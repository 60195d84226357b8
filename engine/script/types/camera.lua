---@meta

---@class quiver.camera
---@field x number The point of the world that is at the centre of the screen.
---@field y number The point of the world that is at the centre of the screen.
---@field zoom number The magnification: screen pixels per world pixel. Default 1.
camera = {}
