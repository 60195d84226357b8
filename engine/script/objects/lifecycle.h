// Getting and releasing objects, with the hooks that go with that.
#pragma once

#include "script/objects/fields.h"
#include "sim/family.h"
#include "sim/life.h"

// The engine's own reasons for a release. A positive number is the stack index of the caller's.
typedef enum release_reason {
  REASON_RELEASED = 0,
  REASON_EXPIRED = -1,
  REASON_BOUNDS = -2,
  REASON_RECYCLED = -3,
  REASON_CLEARED = -4,
  REASON_PARENT = -5,
  REASON_WALL = -6,
} release_reason;

// Makes slots until the pool has `prewarm` of them.
void lifecycle_prewarm(lua_State *L, object_type *type);

// Disposes of free slots until the capacity is down to `keep`. Returns how many.
uint32_t lifecycle_trim(lua_State *L, object_type *type, uint32_t keep);

// At shutdown: runs on_dispose for every slot, live or free, and leaves the objects as they are.
void lifecycle_dispose_all(lua_State *L, const object_type *type);

// The slow path of lifecycle_take_slot.
uint32_t lifecycle_find_slot(lua_State *L, object_type *type, uint32_t mark, handle parent);

static inline bool lifecycle_has_free_slot(const script *s, const pool *p) {
  return p->free_count && p->active < p->traits.max && !s->now.clearing;
}

// Takes a slot for a new life, growing or recycling if need be, or returns NO_SLOT.
// Objects born since world.last_life was `mark` are not recycled.
// It also refuses if `parent`, unless that is 0, has died.
static inline uint32_t lifecycle_take_slot(lua_State *L, object_type *type, uint32_t mark,
                                           handle parent) {
  if (!parent && lifecycle_has_free_slot(script_of(L), type->pool)) return slot_take(type->pool);
  return lifecycle_find_slot(L, type, mark, parent);
}

static inline void lifecycle_run_spawn_hook(lua_State *L, const object_type *type, handle h) {
  if (!type_has_hook(type, HOOK_SPAWN)) return;
  push_ref(L, type->hooks[HOOK_SPAWN]);
  vm_push_handle(L, h);
  lua_call(L, 1, 0);
}

// Has the release of the object at `index` end its tasks and subscriptions.
handle lifecycle_watch(lua_State *L, int index, const char *what);

// Catches `task.start(fn, pool.get(...))` when the get is refused, which would leave no owner.
void check_owner_was_got(lua_State *L, int index, const char *function);

// Whether releasing one of the type's objects touches nothing else.
static inline bool lifecycle_ends_quietly(const object_type *type) {
  return !type_has_hook(type, HOOK_RELEASE) && !type->has_watched && !type->has_boxed &&
         !pool_has_family(type->pool);
}

// Releases a live object and its children.
void lifecycle_release(lua_State *L, object o, int reason);

// Releases what is alive now. Returns how many of the selection that was.
uint32_t lifecycle_release_all(lua_State *L, uint32_t which, int reason);

// Releases, as "cleared", what has been spawned since world.last_life was `mark`.
void lifecycle_release_since(lua_State *L, uint32_t mark);
