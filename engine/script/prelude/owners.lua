-- Tasks and subscriptions that end with their owner.
-- Any new key can run out of memory, and a game can catch that, so the order of writes matters.

---@type quiver.Core
local core = ...

---A node of its owner's list.
---@class quiver.Owned
---@field owner quiver.Object?
---@field finish fun(owned: quiver.Owned) ends it, and detaches it even if it was never completed
---@field newer quiver.Owned?
---@field older quiver.Owned?

---@type table<quiver.Object, quiver.Owned?>
local newest = {}

---@param owned quiver.Owned
---@param what string names the owner, for messages
function core.attach(owned, what)
  local owner = owned.owner
  if owner == nil then return end
  core.watch(owner, what)
  local older = newest[owner]
  owned.older = older
  if older then older.newer = owned end
  newest[owner] = owned
end

---Does nothing to one that is not attached.
---@param owned quiver.Owned
function core.detach(owned)
  local owner, newer, older = owned.owner, owned.newer, owned.older
  if owner == nil or not (newer or newest[owner] == owned) then return end
  owned.newer, owned.older = nil, nil
  if older then older.newer = newer end
  if newer then
    newer.older = older
  else
    newest[owner] = older
  end
end

---@param owner quiver.Object
function core.end_owned(owner)
  local owned = newest[owner]
  while owned do
    owned:finish()
    owned = newest[owner]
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
