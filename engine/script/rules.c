#include "script/rules.h"

#include "script/check.h"
#include "script/fields.h"
#include "sim/collide.h"

static _Noreturn void fail_crowded(lua_State *L, const rule *r) {
  lua_Debug callback;
  push_ref(L, r->callback);
  lua_getinfo(L, ">S", &callback);
  script_fail(L, "%s:%d: this collision rule has over %d contacts in one tick", callback.short_src,
              callback.linedefined, MAX_CONTACTS);
}

// Hits come in order of time, so their objects lie all over memory.
enum { LOOK_AHEAD = 6 };
static void prefetch_life(object o) { __builtin_prefetch(o.pool->indexes[INDEX_LIFE] + o.slot); }

void rules_run(lua_State *L) {
  script *s = script_of(L);
  world *w = s->world;
  hit_list found;
  collide_result result = collide_find_hits(w, &s->scratch, &found);
  if (result == COLLIDE_NO_MEMORY) fail_memory(L);
  if (result == COLLIDE_TOO_MANY) fail_crowded(L, &w->rules[found.crowded_rule]);
  for (size_t i = 0; i < found.count && !s->state->restarting; i++) {
    const hit *h = &found.hits[i];
    if (i + LOOK_AHEAD < found.count) {
      prefetch_life(world_slot(w, h[LOOK_AHEAD].a));
      prefetch_life(world_slot(w, h[LOOK_AHEAD].b));
    }
    const rule *r = &w->rules[h->rule];
    object a = world_slot(w, h->a), b = world_slot(w, h->b);
    if (!r->id || !collide_still_counts(a) || !collide_still_counts(b)) continue;
    push_ref(L, r->callback);
    push_handle(L, object_handle(a));
    push_handle(L, object_handle(b));
    lua_pushnumber(L, h->x);
    lua_pushnumber(L, h->y);
    lua_call(L, 4, 0);
  }
}

void rules_drop(lua_State *L, rule *r) {
  luaL_unref(L, LUA_REGISTRYINDEX, r->callback);
  rule_remove(script_of(L)->world, r);
}

void rules_drop_all(lua_State *L, bool declared) {
  world *w = script_of(L)->world;
  for (uint32_t i = 0; i < w->rule_count; i++)
    if (w->rules[i].id && w->rules[i].declared == declared) rules_drop(L, &w->rules[i]);
  rules_compact(w);
}
