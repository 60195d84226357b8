---@meta quiver.tween

---@class quiver.TweenOptions
---@field ease? string|fun(t: number): number A name in `tween.ease`; default "linear".
---@field wait? boolean In a task: returns when the tween's time is up.
---@field on_end? fun(target: any) Runs at the end of the tick in which it arrives.

---@class quiver.tween
---@field ease table<string, fun(t: number): number> Such as `out_cubic`.
local tween = {}

---Moves number fields to new values. It takes those fields over from any earlier tween.
---@param target quiver.Object|table An object, `camera` or any table.
---@param seconds number
---@param fields table<any, number>
---@param options? quiver.TweenOptions
---@return any tween For `tween.cancel`; with `wait`, whether it arrived.
function tween.to(target, seconds, fields, options) end

---Stops a tween, or all those of a target, where they are.
---@param which any
function tween.cancel(which) end

return tween
