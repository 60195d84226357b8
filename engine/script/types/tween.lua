---@meta quiver.tween

---@class quiver.TweenOptions
---@field ease? string|fun(t: number): number A name in `tween.ease`; default "linear".
---@field wait? boolean Makes the current task wait for the tween's duration.
---@field on_end? fun(target: any) Runs at the end of the tick in which the tween finishes.

---@class quiver.tween
---@field ease table<string, fun(t: number): number> Easing functions by name, such as `out_cubic`.
local tween = {}

---Moves number fields smoothly to new values. It takes over those fields from any earlier tween.
---@param target quiver.Object|table An object, `camera` or any table.
---@param seconds number
---@param fields table<any, number>
---@param options? quiver.TweenOptions
---@return any tween For `tween.cancel`; with `wait`, whether it finished.
function tween.to(target, seconds, fields, options) end

---Stops one tween, or all tweens of a target. The fields keep their current values.
---@param which any
function tween.cancel(which) end

return tween
