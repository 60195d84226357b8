-- Tasks and subscriptions that end with their owner.
-- Any new key can run out of memory, and a game can catch that, so the order of writes matters.

---@type quiver.Core
local core = ...

---A node of its owner's list.
---@class quiver.Tie
---@field owner quiver.Object?
---@field cut fun(tie: quiver.Tie) ends it, and unties it even if it was never completed
---@field newer quiver.Tie?
---@field older quiver.Tie?

---@type table<quiver.Object, quiver.Tie?>
local newest = {}

---@param tie quiver.Tie
---@param what string names the owner, for messages
function core.tie(tie, what)
  local owner = tie.owner
  if owner == nil then return end
  core.watch(owner, what)
  local older = newest[owner]
  tie.older = older
  if older then older.newer = tie end
  newest[owner] = tie
end

---Does nothing to one that is not tied.
---@param tie quiver.Tie
function core.untie(tie)
  local owner, newer, older = tie.owner, tie.newer, tie.older
  if owner == nil or not (newer or newest[owner] == tie) then return end
  tie.newer, tie.older = nil, nil
  if older then older.newer = newer end
  if newer then
    newer.older = older
  else
    newest[owner] = older
  end
end

---@param owner quiver.Object
function core.end_ties(owner)
  local tie = newest[owner]
  while tie do
    tie:cut()
    tie = newest[owner]
  end
end

---Catches `task.start(fn, pool.get(...))` when the get is refused, which would leave no owner.
---@param name string
---@param owner any
---@param refusal any
function core.check_owner_was_got(name, owner, refusal)
  if owner ~= nil or (refusal ~= "full" and refusal ~= "clearing") then return end
  core.fail(("%s: there is no owner, since pool.get refused with '%s'"):format(name, refusal))
end
