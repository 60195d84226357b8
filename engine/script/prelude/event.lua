-- The `event` module.

---@type quiver.Core
local core = ...

---@class quiver.Subscription
---@field serial integer
---@field owner quiver.Owner?
---@field newer quiver.Subscription? of the same owner
---@field older quiver.Subscription?
---@field channel quiver.Channel
---@field fn function|false only while it is in force
---@field declared boolean by a file, so it outlasts a restart

---@class quiver.Channel
---@field name string
---@field list quiver.Subscription[] in order, with ended ones among them
---@field live integer
---@field by_function table<function, table?> then by owner or by false, with their `count`

---@type table<string, quiver.Channel?>
local channels = {}

local alive, tell_host = pool.alive, core.tell_host

---@type table<quiver.Owner, quiver.Subscription?>
local newest = {}

local last_serial = 0

---Any new key can run out of memory, and a game can catch that, so the order of writes matters.
---@param subscription quiver.Subscription
local function attach(subscription)
  local owner = subscription.owner
  if owner == nil then return end
  local older = newest[owner]
  subscription.older = older
  if older then older.newer = subscription end
  newest[owner] = subscription
end

---Does nothing to one that is not attached.
---@param subscription quiver.Subscription
local function detach(subscription)
  local owner, newer, older = subscription.owner, subscription.newer, subscription.older
  if owner == nil or not (newer or newest[owner] == subscription) then return end
  subscription.newer, subscription.older = nil, nil
  if older then older.newer = newer end
  if newer then
    newer.older = older
  else
    newest[owner] = older
  end
end

---An emit that is under way keeps the old list.
---@param channel quiver.Channel
local function compact(channel)
  local kept = {}
  for _, subscription in ipairs(channel.list) do
    if subscription.fn then kept[#kept + 1] = subscription end
  end
  channel.list = kept
end

---@param subscription quiver.Subscription
local function finish(subscription)
  detach(subscription)
  local channel, fn = subscription.channel, subscription.fn
  if not fn then return end
  local owners = channel.by_function[fn] or {}
  subscription.fn, owners[subscription.owner or false] = false, nil
  owners.count = (owners.count or 1) - 1
  if owners.count == 0 then channel.by_function[fn] = nil end
  channel.live = channel.live - 1
  if channel.live == 0 then
    channels[channel.name] = nil
  elseif channel.live < #channel.list // 2 then
    compact(channel)
  end
end

---@param owner quiver.Owner
function core.end_subscriptions(owner)
  local subscription = newest[owner]
  while subscription do
    finish(subscription)
    subscription = newest[owner]
  end
end

---@param caller string
---@param name any
local function check_name(caller, name)
  core.check_not_drawing(caller)
  if type(name) ~= "string" then core.fail_expected(name, caller .. ": the name", "a string") end
end

local event = {}
_G.event = event

---@param name string
---@param fn function
---@param owner quiver.Owner?
---@param refusal string? pool.get's second result
function event.on(name, fn, owner, refusal)
  check_name("event.on", name)
  core.check_function(fn, "event.on", "the listener")
  if refusal then core.check_owner_was_got("event.on", owner, refusal) end
  if owner ~= nil then core.watch(owner, "event.on: the owner") end
  local channel = channels[name] or { name = name, list = {}, live = 0, by_function = {} }
  local owners = channel.by_function[fn] or { count = 0 }
  if owners[owner or false] then return end
  last_serial = last_serial + 1
  local subscription = { serial = last_serial, channel = channel, fn = false, owner = owner,
    declared = core.is_declaring() }
  if subscription.declared then core.note_declared("event " .. name, fn) end
  attach(subscription)
  channels[name], channel.by_function[fn] = channel, owners
  channel.list[#channel.list + 1] = subscription
  owners[owner or false] = subscription -- the last step that can run out of memory
  subscription.fn, channel.live, owners.count = fn, channel.live + 1, owners.count + 1
end

---@param name string
---@param fn function
---@param owner quiver.Owner? without one, every subscription of `fn` ends
function event.off(name, fn, owner)
  check_name("event.off", name)
  core.check_function(fn, "event.off", "the listener")
  local channel = channels[name]
  local owners = channel and channel.by_function[fn] or {}
  if owner ~= nil then owners = { owners[owner] } end
  for key, subscription in pairs(owners) do
    if key ~= "count" then finish(subscription) end
  end
end

---@param name string
---@param ... any
function event.emit(name, ...)
  check_name("event.emit", name)
  tell_host(name, ...)
  local channel = channels[name]
  if not channel then return end
  local list = channel.list
  for i = 1, #list do
    local fn, owner = list[i].fn, list[i].owner
    -- Inside on_release, an owner can be dead before its subscriptions have ended.
    if fn and (type(owner) ~= "userdata" or alive(owner --[[@as any]])) then core.call(fn, ...) end
  end
end

core.emit = event.emit

---Drops those that files declared, or else those that hooks made.
---@param declared boolean
---@param after integer a serial; those up to it stay
local function drop(declared, after)
  for _, channel in pairs(channels) do
    for _, subscription in ipairs(channel.list) do
      if subscription.declared == declared and subscription.serial > after then
        finish(subscription)
      end
    end
  end
end

---After a reload the files' subscriptions go first again, and their functions are new.
local function reorder()
  for _, channel in pairs(channels) do
    local list, by_function = {}, {}
    for _, declared in ipairs { true, false } do
      for _, subscription in ipairs(channel.list) do
        local fn = subscription.fn
        if fn and subscription.declared == declared then
          local owners = by_function[fn] or { count = 0 }
          owners[subscription.owner or false], owners.count = subscription, owners.count + 1
          list[#list + 1], by_function[fn] = subscription, owners
        end
      end
    end
    channel.list, channel.by_function = list, by_function
  end
end

---@type quiver.Module
return {
  restart = function() drop(false, 0) end,
  mark = function(mark) mark.subscription = last_serial end,
  end_since = function(mark) drop(false, mark.subscription) end,
  before_reload = function() drop(true, 0) end,
  after_reload = reorder,
}
