---@meta

---@alias quiver.Align "left"|"center"|"right"
---@alias quiver.Blend "alpha"|"add"

---@class quiver.DrawOptions
---@field color? integer 0xRRGGBB; default white.
---@field alpha? number The opacity, from 0 to 1. Default 1.
---@field z? number Sorts the drawing among the objects. Default: above them all.
---@field space? "screen"|"world" "world" follows the camera. Default "screen".
---@field blend? quiver.Blend "add" adds light to what is below. Default "alpha".

---@class quiver.TextOptions: quiver.DrawOptions
---@field size? number The font size in pixels. Default 24.
---@field font? string A TrueType or OpenType file. Default: the stock font.
---@field align? quiver.Align Which point of each line is at `x`. Default "left".
---@field width? number The width at which lines wrap.
---@field line_height? number The pixels from one line to the next.
---@field outline? number The thickness of the outline. Default 0.
---@field outline_color? integer Default black.

---A cell's width and height, in that order or by name.
---@class quiver.Grid
---@field [integer] integer
---@field width? integer
---@field height? integer
---@field margin? integer The pixels around the edge of the image. Default 0.
---@field spacing? integer The pixels between cells. Default 0.

---A list of cells, by number or by name. With no cells, it changes the sheet's tag of that name.
---@class quiver.Animation
---@field [integer] integer|string
---@field fps? number Default: the sheet's durations, the type's `fps`, or 10.
---@field loop? boolean Default true.

---@class quiver.CellOptions: quiver.DrawOptions
---@field frames? integer The number of cells that lie side by side in the image.
---@field grid? quiver.Grid Cuts the image into rows of cells.
---@field frame? integer The cell to show, from 1.
---@field fps? number Loops through the cells at this rate.
---@field animations? table<string, quiver.Animation> Named lists of cells.
---@field animation? string The name of the animation to show.
---@field age? number Seconds into the animation; default `game.time`.

---@class quiver.SpriteOptions: quiver.CellOptions
---@field rotation? number In radians.
---@field scale? number Default 1.
---@field scale_x? number Scales along the sprite's own x axis. Default 1.
---@field scale_y? number Scales along the sprite's own y axis. Default 1.
---@field pivot_x? number The point drawn at `x`, from 0 (left) to 1 (right). Default 0.5.
---@field pivot_y? number The point drawn at `y`, from 0 (top) to 1 (bottom). Default 0.5.
---@field flip_x? boolean
---@field flip_y? boolean
---@field flash? number Blends the picture toward white, from 0 to 1.
---@field width? number With `height`, a box to stretch the sprite to.
---@field height? number
---@field radius? number A circle to stretch the sprite to.
---@field length? number With `radius`, a capsule to stretch the sprite to.
---@field stretch? boolean Default true if a size is given.

---@class quiver.PanelOptions: quiver.CellOptions
---@field border? number|number[] In image pixels: one number, or left, top, right and bottom.
---@field scale? number Enlarges the borders. Default 1.

---@class quiver.Layer
---@field z? number[]|number The inclusive range { from, to }, or one number. Default: everything.
---@field clip? number[]|table<string, number> The visible rectangle: x, y, width and height.
---@field space? "screen"|"world" The coordinates of `clip`. Default "screen".
---@field shader? string A GLSL file of the game, or "bloom.glsl".
---@field values? table<string, number|boolean|number[]> The shader's uniforms, by name.

---@class quiver.ShapeOptions: quiver.DrawOptions
---@field thickness? number Draws a rectangle or circle as an outline. For a line, default 1.

draw = {}

---Draws text. Call it in `on_draw`.
---@param text string|number UTF-8.
---@param x number
---@param y number The top.
---@param options? quiver.TextOptions
function draw.text(text, x, y, options) end

---Returns the size that the text would have. It also works outside `on_draw`.
---@param text string|number
---@param options? quiver.TextOptions
---@return number width
---@return number height
function draw.measure(text, options) end

---Draws an image. Call it in `on_draw`.
---@param name string An image, a sheet, or "sheet.xml#part".
---@param x number The position of the pivot, which is the centre by default.
---@param y number
---@param options? quiver.SpriteOptions
function draw.sprite(name, x, y, options) end

---Draws a rectangle. Call it in `on_draw`.
---@param x number The left.
---@param y number The top.
---@param width number
---@param height number
---@param options? quiver.ShapeOptions
function draw.rect(x, y, width, height, options) end

---Draws a circle around `x, y`. Call it in `on_draw`.
---@param x number
---@param y number
---@param radius number
---@param options? quiver.ShapeOptions
function draw.circle(x, y, radius, options) end

---Draws a line. Call it in `on_draw`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? quiver.ShapeOptions
function draw.line(x1, y1, x2, y2, options) end

---Draws a nine-slice: the image's corners keep their size while the rest stretches.
---@param name string
---@param x number The left.
---@param y number The top.
---@param width number
---@param height number
---@param options? quiver.PanelOptions
function draw.panel(name, x, y, width, height, options) end

---Draws a triangle for every three vertices.
---@param name string? An image, or nil for plain colours.
---@param vertices (number[]|table<string, number>)[] Each is x, y, u, v, color and alpha.
---@param options? quiver.CellOptions
function draw.mesh(name, vertices, options) end

---Clips everything in a range of `z`, or applies a shader to it, for this frame.
---@param layer quiver.Layer
function draw.layer(layer) end

---Returns where this frame shows an object in the world, which in slow motion is between two ticks.
---@param o quiver.Object
---@return number x
---@return number y
function draw.position(o) end

---Returns `game.time` as this frame shows it, which in slow motion is between two ticks.
---@return number seconds
function draw.time() end
