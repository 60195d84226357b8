---@meta

---A handle to a spawned object. It has these built-in fields, and those in its type's `fields`.
---@class quiver.Object
---@field x number The position of the centre.
---@field y number The position of the centre. The y axis points down.
---@field vx number The velocity in pixels per second. Setting it updates `angle` and `speed`.
---@field vy number The velocity in pixels per second. Setting it updates `angle` and `speed`.
---@field angle number The heading, in radians; 0 is along +x.
---@field speed number In pixels per second, along `angle`.
---@field accel number The speed gained per second.
---@field drag number Each tick removes the fraction `drag / 60` of the speed.
---@field min_speed number Default 0. With a negative minimum, the object can reverse.
---@field max_speed number Default `math.huge`.
---@field turn number The change of `angle` per second.
---@field gravity number The change of `vy` per second.
---@field spin number The change of `rotation` per second.
---@field age number Seconds since the object was spawned. Read-only.
---@field lifetime number The age at which the object is released. Default `math.huge`.
---@field sprite string? An image, a sheet, or "sheet.xml#part". Without one, the body is drawn.
---@field frame integer The number of the sprite's cell that is shown, from 1.
---@field animation string? Setting it starts that animation, unless it is already playing.
---@field rotation number Rotates the picture, in radians.
---@field scale number Scales both the sprite and the body. Default 1.
---@field scale_x number Scales only the picture, along the sprite's own x axis. Default 1.
---@field scale_y number Scales only the picture, along the sprite's own y axis. Default 1.
---@field pivot_x number The point of the sprite drawn at `x`, from 0 to 1. Default 0.5.
---@field pivot_y number The point of the sprite drawn at `y`, from 0 to 1. Default 0.5.
---@field flash number Blends the picture toward white, from 0 to 1.
---@field blend quiver.Blend "add" adds light to what is below. Default "alpha".
---@field flip_x boolean Mirrors the sprite left to right.
---@field flip_y boolean Mirrors the sprite top to bottom.
---@field color integer The tint, as 0xRRGGBB. It multiplies the sprite's colours.
---@field alpha number The opacity, from 0 to 1. Default 1.
---@field z number The drawing order. A higher `z` is on top. Default 0.
---@field visible boolean Whether the object is drawn. Default true.
---@field collides boolean If false, collision rules and queries ignore the object. Default true.
---@field radius number The radius of a circular body.
---@field length number Makes the body a capsule: the distance between its ends' centres.
---@field width number The width of a box-shaped body.
---@field height number The height of a box-shaped body.
---@field type string The name of the object's type. Read-only.
---@field target quiver.Object? The object that `homing` steers toward. Nil once that is dead.
---@field owner quiver.Object? An object that this one never collides with. Nil once dead.
---@field parent quiver.Object? The object that this one is attached to and released with.
---@field data any What `on_create` returned for this slot. Read-only.
---@field world_x number The position in the world, even with a parent. Read-only.
---@field world_y number The position in the world, even with a parent. Read-only.
---@field world_angle number The heading in the world, even with a parent. Read-only.
---@field [string] any

---@class quiver.Homing
---@field around_walls? boolean Finds a path around walls. It requires `target`.
---@field target? string A type or group, for objects whose own `target` is nil.
---@field turn_rate number In radians per second.
---@field duration? number The age at which steering ends.

---A circle, a rectangle from its top-left, or the view with a margin.
---@class quiver.Bounds
---@field edge? "release"|"stop"|"bounce"|"wrap" What an object does there. Default "release".
---@field x? number
---@field y? number
---@field radius? number
---@field width? number
---@field height? number
---@field view? number Uses the camera's view, enlarged by this margin, as the area.

---@class quiver.Trail
---@field seconds number How much of the recent path the ribbon covers. At most 10.
---@field sprite? string An image to lay along the ribbon.
---@field collides? boolean Makes the ribbon hit things, as a curved laser.
---@field width? number Default: the width of the body.
---@field color? integer Default: the object's colour.

---The keys of a type. Any writable field of an object is also a key, which sets its default.
---@class quiver.Definition
---@field prewarm? integer The number of slots to create at once. Default 0.
---@field max? integer The maximum number of slots. Default 65,536.
---@field overflow? "drop"|"recycle" A full pool refuses (the default) or releases its oldest.
---@field reuse? "stack"|"queue" Reuses the slot freed last (the default) or first.
---@field extends? string A type to inherit from. Give a key as `false` to remove it.
---@field group? string|string[]|false The type's group, or a list of groups.
---@field sprite? string|false
---@field frames? integer|false The number of cells that lie side by side in the sprite.
---@field fps? number|false Loops through the sprite's cells at this rate.
---@field grid? quiver.Grid|false Cuts the sprite into rows of cells.
---@field animations? table<string, quiver.Animation>|false Named lists of cells.
---@field animation? string|false The animation that a new object plays.
---@field order? "y"|"age"|false Within one `z`, draws the lowest or the newest object on top.
---@field stretch? boolean Stretches the sprite to fit the body.
---@field trail? quiver.Trail|false Draws a ribbon along the recent path.
---@field face? boolean Turns the sprite to point along the heading.
---@field blend? quiver.Blend|false
---@field radius? number|false
---@field speed? number|false
---@field lifetime? number|false
---@field x? number|false
---@field y? number|false
---@field vx? number|false
---@field vy? number|false
---@field angle? number|false
---@field accel? number|false
---@field drag? number|false
---@field min_speed? number|false
---@field max_speed? number|false
---@field turn? number|false
---@field gravity? number|false
---@field spin? number|false
---@field length? number|false
---@field width? number|false
---@field height? number|false
---@field rotation? number|false
---@field scale? number|false
---@field scale_x? number|false
---@field scale_y? number|false
---@field pivot_x? number|false
---@field pivot_y? number|false
---@field flash? number|false
---@field alpha? number|false
---@field z? number|false
---@field frame? integer|false
---@field color? integer|false
---@field flip_x? boolean
---@field flip_y? boolean
---@field visible? boolean
---@field collides? boolean
---@field homing? quiver.Homing|false Steers toward a target.
---@field bounds? quiver.Bounds|false An area. By default, an object that leaves it is released.
---@field walls? "slide"|"bounce"|"release"|false What an object does at a wall.
---@field on_wall? fun(o: quiver.Object, normal_x: number, normal_y: number)|false Runs at a wall.
---@field fields? table<string, any>|false The game's own fields, with their defaults.
---@field update? fun(o: quiver.Object, dt: number)|false Runs in each tick. Compiled where faster.
---@field motion? fun(o: quiver.Object, dt: number)|false Like `update`, but it must compile.
---@field on_spawn? fun(o: quiver.Object)|false Runs when an object is spawned.
---@field on_release? fun(o: quiver.Object, reason: string)|false Runs when an object is released.
---@field on_animation_end? fun(o: quiver.Object, name: string)|false Runs when an animation ends.
---@field on_create? (fun(): any)|false Runs when a slot is created. Its result is `o.data`.
---@field on_dispose? fun(data: any)|false Runs when a slot is destroyed.

---@class quiver.PoolStats
---@field active integer The number of objects that are alive.
---@field free integer The number of unused slots.
---@field capacity integer `active + free`.
---@field max integer The maximum number of slots.
---@field peak integer The highest `active` so far.
---@field dropped integer The number of spawns that the full pool refused.

pool = {}

---Declares a type of object with its own pool, or updates an existing type.
---@param name string
---@param definition quiver.Definition
function pool.define(name, definition) end

---Spawns an object. Omitted values are the type's defaults. On failure, returns nil and a reason.
---@param name string
---@param x? number
---@param y? number
---@param angle? number
---@param speed? number
---@return quiver.Object? object
---@return "full"|"clearing"|nil why
---@overload fun(name: string, fields: table<string, any>): quiver.Object?, string?
function pool.get(name, x, y, angle, speed) end

---Removes an object from play and frees its slot.
---@param o quiver.Object
---@param reason? any Passed to `on_release`; default "released".
---@return boolean released False if it was dead already.
function pool.release(o, reason) end

---Releases all objects of a type or group, and returns how many.
---@param which? string A type or group; default everything.
---@param reason? any For `on_release`; default "cleared".
---@return integer count
function pool.release_all(which, reason) end

---Freezes or unfreezes objects, with their age, `update`, tasks and tweens. They still collide.
---@param which string|quiver.Object|nil A type, a group or one object; nil for every type.
---@param frozen boolean
function pool.freeze(which, frozen) end

---Returns whether the object is frozen.
---@param o quiver.Object
---@return boolean? frozen Nil for a dead object.
function pool.frozen(o) end

---Returns whether the object is alive. Returns false for nil.
---@param o quiver.Object?
---@return boolean
function pool.alive(o) end

---Teleports an object. Nothing between the two positions is tested for collisions.
---@param o quiver.Object
---@param x number
---@param y number
function pool.place(o, x, y) end

---Returns the number of objects that are alive.
---@param which? string A type or group; default everything.
---@return integer
function pool.count(which) end

---Iterates over objects, skipping those that are spawned or released during the loop.
---@param which? string A type or group; default everything.
---@return fun(state: integer, previous: quiver.Object?): quiver.Object? step For a `for` loop.
---@return integer state
function pool.each(which) end

---Returns the counts of a type's pool.
---@param name string
---@return quiver.PoolStats
function pool.stats(name) end

---Disposes of free slots, down to `prewarm`.
---@param name string
---@return integer count
function pool.trim(name) end
