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
---@field width? number At which lines wrap.
---@field line_height? number In pixels.
---@field outline? number Its thickness.
---@field outline_color? integer Default black.

---A cell's width and height, in that order or by name.
---@class quiver.Grid
---@field [integer] integer
---@field width? integer
---@field height? integer
---@field margin? integer Around the image's edge.
---@field spacing? integer Between cells.

---A list of cells. With none, it changes the sheet's tag of that name.
---@class quiver.Animation
---@field [integer] integer|string
---@field fps? number
---@field loop? boolean Default true.

---@class quiver.CellOptions: quiver.DrawOptions
---@field frames? integer How many frames lie side by side in the image.
---@field grid? quiver.Grid
---@field frame? integer From 1.
---@field fps? number
---@field animations? table<string, quiver.Animation>
---@field animation? string
---@field age? number Seconds into the animation; default `game.time`.

---@class quiver.SpriteOptions: quiver.CellOptions
---@field rotation? number
---@field scale? number
---@field scale_x? number
---@field scale_y? number
---@field pivot_x? number From 0 to 1; default 0.5.
---@field pivot_y? number
---@field flip_x? boolean
---@field flip_y? boolean
---@field flash? number From 0 to 1, toward white.
---@field width? number With `height`, a size to stretch it to.
---@field height? number
---@field radius? number With any `length`, a circle or capsule to stretch it to.
---@field length? number
---@field stretch? boolean Default true where a size is given.

---@class quiver.PanelOptions: quiver.CellOptions
---@field border? number|number[] In the image's pixels: one, or left, top, right and bottom.
---@field scale? number Of the borders.

---@class quiver.Layer
---@field z? number[]|number From and to; default everything.
---@field clip? number[]|table<string, number> x, y, width and height.
---@field space? "screen"|"world" Of the clip.
---@field shader? string A GLSL file of the game, or "bloom.glsl".
---@field values? table<string, number|boolean|number[]> For the shader's uniforms.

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

---@param name string An image, a sheet, or "sheet.xml#part".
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

---Draws a nine-slice: the image's corners keep their size.
---@param name string
---@param x number The left.
---@param y number The top.
---@param width number
---@param height number
---@param options? quiver.PanelOptions
function draw.panel(name, x, y, width, height, options) end

---Draws a triangle for each three vertices.
---@param name string? Nil for colours alone.
---@param vertices (number[]|table<string, number>)[] Each is x, y, u, v, color and alpha.
---@param options? quiver.CellOptions
function draw.mesh(name, vertices, options) end

---Clips or shades all that lies in a range of `z`, in this frame.
---@param layer quiver.Layer
function draw.layer(layer) end
