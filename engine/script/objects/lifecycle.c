#include "script/objects/lifecycle.h"

#include "script/check.h"
#include "script/report.h"
#include "script/tasks/tasks.h"
#include "sim/family.h"
#include "sim/freeze.h"

// Adds a free slot. on_create runs first, so that its failure leaves the pool as it was.
static void make_slot(lua_State *L, object_type *type) {
  pool *p = type->pool;
  bool has_data = type_has_hook(type, HOOK_CREATE);
  if (has_data) {
    push_ref(L, type->data);
    push_ref(L, type->hooks[HOOK_CREATE]);
    lua_call(L, 0, 1);
    if (p->capacity >= p->traits.max)
      script_fail(L, "type '%s': on_create filled its own pool", p->name);
  }
  uint32_t slot = slot_make(p);
  if (slot == NO_SLOT) fail_memory(L);
  slot_free(p, slot);
  if (!has_data) return;
  lua_rawseti(L, -2, slot + 1);
  lua_pop(L, 1);
}

void lifecycle_prewarm(lua_State *L, object_type *type) {
  pool *p = type->pool;
  if (p->capacity >= p->traits.prewarm) return;
  if (p->rows < p->traits.prewarm && !pool_resize(p, p->traits.prewarm)) fail_memory(L);
  while (p->capacity < p->traits.prewarm) make_slot(L, type);
  if (!script_of(L)->now.releasing) slots_tidy(p);
}

static void dispose(lua_State *L, const object_type *type, uint32_t slot) {
  push_ref(L, type->data);
  if (lua_rawgeti(L, -1, slot + 1) != LUA_TNIL) {
    lua_pushnil(L);
    lua_rawseti(L, -3, slot + 1);
  }
  if (type_has_hook(type, HOOK_DISPOSE)) {
    push_ref(L, type->hooks[HOOK_DISPOSE]);
    lua_pushvalue(L, -2);
    lua_call(L, 1, 0);
  }
  lua_pop(L, 2);
}

uint32_t lifecycle_trim(lua_State *L, object_type *type, uint32_t keep) {
  pool *p = type->pool;
  uint32_t disposed = 0, most = p->free_count;
  if (p->capacity <= keep) return 0;
  // Taking the highest slots lets the storage shrink.
  if (!script_of(L)->now.releasing) slots_tidy(p);
  for (; disposed < most && p->free_count && p->capacity > keep; disposed++) {
    uint32_t slot = slot_take_last(p);
    slot_unmake(p, slot);
    dispose(L, type, slot);
  }
  slots_shrink(p);
  return disposed;
}

void lifecycle_dispose_all(lua_State *L, const object_type *type) {
  if (!type_has_hook(type, HOOK_DISPOSE)) return;
  FOR_SLOTS (slot, type->pool, MASK_MADE) dispose(L, type, slot);
}

// Not if that would take the new object's parent with it.
static bool may_recycle(const script *s, pool *p, uint32_t mark, handle parent) {
  return p->traits.recycles && p->active && !s->now.releasing &&
         !world_born_since(s->world, p->indexes[INDEX_LIFE][p->oldest], mark) &&
         !family_contains(s->world, (object){p, p->oldest}, world_find(s->world, parent));
}

uint32_t lifecycle_find_slot(lua_State *L, object_type *type, uint32_t mark, handle parent) {
  const script *s = script_of(L);
  pool *p = type->pool;
  if (s->now.clearing) return NO_SLOT;
  // One may take another's place even while a lowered `max` is still exceeded.
  for (bool recycled = false; !parent || world_find(s->world, parent).pool;) {
    bool room = recycled || p->active < p->traits.max;
    if (room && p->free_count) return slot_take(p);
    if (room && p->capacity < p->traits.max) {
      make_slot(L, type);
    } else if (!recycled && may_recycle(s, p, mark, parent)) {
      lifecycle_release(L, (object){p, p->oldest}, REASON_RECYCLED);
      recycled = true;
    } else {
      break;
    }
  }
  p->dropped++;
  return NO_SLOT;
}

handle lifecycle_watch(lua_State *L, int index, const char *what) {
  object o = check_object(L, index, what);
  type_of(script_of(L), o.pool)->has_watched = true;
  mask_add(o.pool->masks[MASK_WATCHED], o.slot);
  return object_handle(o);
}

void check_owner_was_got(lua_State *L, int index, const char *function) {
  static const char *const refusals[] = {"full", "clearing", NULL};
  if (!lua_isnil(L, index) || lua_type(L, index + 1) != LUA_TSTRING) return;
  const char *refusal = lua_tostring(L, index + 1);
  if (name_position(refusals, refusal) != NOT_FOUND)
    script_fail(L, "%s: there is no owner, since pool.get refused with '%s'", function, refusal);
}

static bool has_release_hooks(const script *s, object o) {
  const object_type *type = type_of(s, o.pool);
  return type_has_hook(type, HOOK_RELEASE) ||
         (type->has_watched && mask_has(o.pool->masks[MASK_WATCHED], o.slot));
}

static void free_dead_slot(lua_State *L, const script *s, object o) {
  const object_type *type = type_of(s, o.pool);
  if (type->has_boxed) fields_unbox(L, type, o.slot);
  slot_free(o.pool, o.slot);
}

static int run_release_hooks(lua_State *L) {
  const script *s = script_of(L);
  object o = world_slot(s->world, handle_id(s->now.releasing));
  const object_type *type = type_of(s, o.pool);
  if (mask_has(o.pool->masks[MASK_WATCHED], o.slot)) {
    mask_remove(o.pool->masks[MASK_WATCHED], o.slot);
    freeze_object(s->world, o, false);
    tasks_end_owned(L, s->now.releasing);
    script_push_prelude(L, "end_subscriptions");
    vm_push_handle(L, s->now.releasing);
    lua_call(L, 1, 0);
  }
  if (!type_has_hook(type, HOOK_RELEASE)) return 0;
  push_ref(L, type->hooks[HOOK_RELEASE]);
  vm_push_handle(L, s->now.releasing);
  lua_pushvalue(L, 1);
  lua_call(L, 2, 0);
  return 0;
}

// A failing hook does not cost the others their turn, or any object its slot.
static void drain_released(lua_State *L, script *s) {
  script_push(L, REF_RELEASED);
  int queue = lua_gettop(L);
  while (s->now.released_head < s->now.released_tail) {
    lua_rawgeti(L, queue, ++s->now.released_head);
    s->now.releasing = vm_to_handle(L, -1);
    lua_pop(L, 1);
    lua_pushcfunction(L, run_release_hooks);
    lua_rawgeti(L, queue, ++s->now.released_head);
    if (s->now.released_head == s->now.released_tail)
      s->now.released_head = s->now.released_tail = 0;
    if (!report_pcall(L, 1, 0)) lua_settop(L, queue + 1); // the first error is the one to report
    free_dead_slot(L, s, world_slot(s->world, handle_id(s->now.releasing)));
    s->now.releasing = 0;
  }
  if (lua_gettop(L) > queue) lua_error(L);
  lua_pop(L, 1);
}

static void push_reason(lua_State *L, int reason) {
  static const char *const names[] = {"released", "expired", "bounds", "recycled",
                                      "cleared",  "parent",  "wall"};
  if (reason > 0)
    lua_pushvalue(L, reason);
  else
    lua_pushstring(L, names[-reason]);
}

// Releases `top` and its descendants. Their hooks are queued parents first; then their lives end
// children first; and only then do the hooks run, unless a release further out will run them. So no
// script sees a family that is half released.
static void release_family(lua_State *L, object top, int reason, int children_reason) {
  script *s = script_of(L);
  world *w = s->world;
  reserve_stack(L, 8);
  // Queueing may run out of memory, so it comes before anything is changed.
  script_push(L, REF_RELEASED);
  uint32_t tail = s->now.released_tail;
  for (object o = top; o.pool; o = family_next(w, top, o), reason = children_reason) {
    if (!has_release_hooks(s, o)) continue;
    vm_push_handle(L, object_handle(o));
    lua_rawseti(L, -2, ++tail);
    push_reason(L, reason);
    lua_rawseti(L, -2, ++tail);
  }
  lua_pop(L, 1);
  s->now.released_tail = tail;

  for (object o = top; o.pool;) {
    object child = family_first_child(w, o);
    if (child.pool) {
      o = child;
      continue;
    }
    object parent = object_id(o) == object_id(top) ? (object){0} : family_parent(w, o);
    life_end(w, o);
    if (!has_release_hooks(s, o)) free_dead_slot(L, s, o);
    o = parent;
  }
  if (!s->now.releasing) drain_released(L, s);
}

void lifecycle_release(lua_State *L, object o, int reason) {
  const script *s = script_of(L);
  if (has_release_hooks(s, o) || o.pool->indexes[INDEX_FIRST_CHILD]) {
    release_family(L, o, reason, REASON_PARENT);
    return;
  }
  life_end(s->world, o);
  free_dead_slot(L, s, o);
}

void lifecycle_release_since(lua_State *L, uint32_t mark) {
  const script *s = script_of(L);
  FOR_POOLS (p, s->world, EVERYTHING)
    FOR_SLOTS (slot, p, MASK_ALIVE)
      if (world_born_since(s->world, p->indexes[INDEX_LIFE][slot], mark))
        release_family(L, (object){p, slot}, REASON_CLEARED, REASON_CLEARED);
}

uint32_t lifecycle_release_all(lua_State *L, uint32_t which, int reason) {
  const script *s = script_of(L);
  world *w = s->world;
  uint32_t mark = w->last_life, count = selection_active(w, which);
  int children_reason = which == EVERYTHING ? reason : REASON_PARENT;
  FOR_POOLS (p, w, which) {
    if (!p->active) continue;
    if (w->last_life == mark && !s->now.releasing && lifecycle_ends_quietly(type_of(s, p))) {
      life_end_all(p);
      continue;
    }
    FOR_SLOTS (slot, p, MASK_ALIVE)
      if (!world_born_since(w, p->indexes[INDEX_LIFE][slot], mark))
        release_family(L, (object){p, slot}, reason, children_reason);
    if (!s->now.releasing && !p->traits.reuses_queue) slots_tidy(p);
  }
  return count;
}
