---@meta

---@class quiver.camera
---@field x number The world point at the screen's centre.
---@field y number
---@field zoom number Screen pixels per world pixel.
camera = {}
