---@meta

---@alias quiver.Align "left"|"center"|"right"
---@alias quiver.Blend "alpha"|"add"

---@class quiver.DrawOptions
---@field color? integer 0xRRGGBB; default white.
---@field alpha? number
---@field z? number Sorts among the objects; default above all.
---@field space? "screen"|"world"
---@field blend? quiver.Blend

---@class quiver.TextOptions: quiver.DrawOptions
---@field size? number Default 24.
---@field font? string A TrueType or OpenType file of the game.
---@field align? quiver.Align

---@class quiver.SpriteOptions: quiver.DrawOptions
---@field rotation? number
---@field scale? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field frames? integer How many frames lie side by side in the image.
---@field frame? integer From 1.

---@class quiver.ShapeOptions: quiver.DrawOptions
---@field thickness? number Of a line; makes a rectangle or circle an outline.

draw = {}

---@param text string UTF-8.
---@param x number
---@param y number The top.
---@param options? quiver.TextOptions
function draw.text(text, x, y, options) end

---@param text string
---@param options? quiver.TextOptions
---@return number width
---@return number height
function draw.measure(text, options) end

---@param name string A PNG file of the game, or a stock one.
---@param x number The centre.
---@param y number
---@param options? quiver.SpriteOptions
function draw.sprite(name, x, y, options) end

---@param x number The left.
---@param y number The top.
---@param width number
---@param height number
---@param options? quiver.ShapeOptions
function draw.rect(x, y, width, height, options) end

---@param x number
---@param y number
---@param radius number
---@param options? quiver.ShapeOptions
function draw.circle(x, y, radius, options) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? quiver.ShapeOptions
function draw.line(x1, y1, x2, y2, options) end
