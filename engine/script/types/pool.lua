---@meta

---A handle to one life of a pooled object. Its type's `fields` add to the fields here.
---@class quiver.Object
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field angle number The heading, in radians; 0 is along +x.
---@field speed number
---@field accel number
---@field drag number Each tick takes `drag / 60` of the speed.
---@field min_speed number
---@field max_speed number
---@field turn number Change of `angle` a second.
---@field gravity number
---@field spin number Change of `rotation` a second.
---@field age number Seconds lived. Read-only.
---@field lifetime number
---@field sprite string?
---@field frame integer The cell that shows, from 1.
---@field animation string? Writing it starts it, unless it is playing.
---@field rotation number
---@field scale number Of the sprite and the body.
---@field scale_x number Of the look alone.
---@field scale_y number
---@field pivot_x number The point of the cell that lies on `x`, from 0 to 1.
---@field pivot_y number
---@field flash number From 0 to 1, toward white.
---@field blend quiver.Blend
---@field flip_x boolean
---@field flip_y boolean
---@field color integer 0xRRGGBB, multiplied in.
---@field alpha number
---@field z number
---@field visible boolean
---@field collides boolean
---@field radius number
---@field length number
---@field width number
---@field height number
---@field type string Read-only.
---@field target quiver.Object? What `homing` steers to; nil once dead.
---@field owner quiver.Object? Never collided with; nil once dead.
---@field parent quiver.Object? Whose frame it is in, and with which it is released.
---@field data any What `on_create` returned for this slot. Read-only.
---@field world_x number Read-only.
---@field world_y number Read-only.
---@field world_angle number Read-only.
---@field [string] any

---@class quiver.Homing
---@field around_walls? boolean Finds a way round walls to the nearest `target`.
---@field target? string A type or group, for objects whose own `target` is nil.
---@field turn_rate number Radians a second.
---@field duration? number The age at which steering ends.

---A circle, a rectangle from its top-left, or the view with a margin.
---@class quiver.Bounds
---@field edge? "release"|"stop"|"bounce"|"wrap" What happens to an object that reaches it.
---@field x? number
---@field y? number
---@field radius? number
---@field width? number
---@field height? number
---@field view? number

---@class quiver.Trail
---@field seconds number
---@field sprite? string
---@field collides? boolean Makes it a curved laser.
---@field width? number Default the body's.
---@field color? integer Default the object's.

---Any writable field of an object is also a key, giving its default.
---@class quiver.Definition
---@field prewarm? integer Slots made at once.
---@field max? integer The cap; default 65,536.
---@field overflow? "drop"|"recycle"
---@field reuse? "stack"|"queue"
---@field extends? string A type to start from; `false` for a key removes it.
---@field group? string|string[]|false
---@field sprite? string|false
---@field frames? integer|false
---@field fps? number|false
---@field grid? quiver.Grid|false
---@field animations? table<string, quiver.Animation>|false
---@field animation? string|false
---@field order? "y"|"age"|false Within one `z`.
---@field stretch? boolean Fit the sprite to the body.
---@field trail? quiver.Trail|false
---@field face? boolean Turn the sprite to the heading.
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
---@field homing? quiver.Homing|false
---@field bounds? quiver.Bounds|false
---@field walls? "slide"|"bounce"|"release"|false What happens to an object that meets one.
---@field on_wall? fun(o: quiver.Object, normal_x: number, normal_y: number)|false
---@field fields? table<string, any>|false The game's own fields, with their defaults.
---@field update? fun(o: quiver.Object, dt: number)|false compiled wherever that pays
---@field motion? fun(o: quiver.Object, dt: number)|false like `update`, but must compile
---@field on_spawn? fun(o: quiver.Object)|false
---@field on_release? fun(o: quiver.Object, reason: string)|false
---@field on_animation_end? fun(o: quiver.Object, name: string)|false
---@field on_create? (fun(): any)|false Once per slot; the result is `o.data`.
---@field on_dispose? fun(data: any)|false Once per slot, on a trim or at shutdown.

---@class quiver.PoolStats
---@field active integer
---@field free integer
---@field capacity integer `active + free`.
---@field max integer
---@field peak integer The most that were ever active.
---@field dropped integer Gets refused at the cap.

pool = {}

---Declares a type, or updates it in place.
---@param name string
---@param definition quiver.Definition
function pool.define(name, definition) end

---Starts an object from its type's defaults. Returns nil and why if it cannot.
---@param name string
---@param x? number
---@param y? number
---@param angle? number
---@param speed? number
---@return quiver.Object? object
---@return "full"|"clearing"|nil why
---@overload fun(name: string, fields: table<string, any>): quiver.Object?, string?
function pool.get(name, x, y, angle, speed) end

---@param o quiver.Object
---@param reason? string Passed to `on_release`; default "released".
---@return boolean released False if it was dead already.
function pool.release(o, reason) end

---Releases with the reason "cleared".
---@param which? string A type or group; default everything.
---@param reason? any For `on_release`; default "cleared".
---@return integer count
function pool.release_all(which, reason) end

---Holds objects still, with their age, `update`, tasks and tweens. They still collide.
---@param which string|quiver.Object|nil A type, a group or one object; nil for every type.
---@param frozen boolean
function pool.freeze(which, frozen) end

---@param o quiver.Object
---@return boolean? frozen Nil for a dead object.
function pool.frozen(o) end

---@param o quiver.Object?
---@return boolean
function pool.alive(o) end

---Moves an object with no sweep along the way.
---@param o quiver.Object
---@param x number
---@param y number
function pool.place(o, x, y) end

---@param which? string A type or group; default everything.
---@return integer
function pool.count(which) end

---Visits those that were alive when the loop began and still are.
---@param which string A type or group.
---@return fun(state: integer, previous: quiver.Object?): quiver.Object? step For a `for` loop.
---@return integer state
function pool.each(which) end

---@param name string
---@return quiver.PoolStats
function pool.stats(name) end

---Disposes of free slots, down to `prewarm`.
---@param name string
---@return integer count
function pool.trim(name) end
