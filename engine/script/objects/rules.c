#include "script/objects/rules.h"

#include "script/check.h"
#include "script/objects/lifecycle.h"
#include "script/report.h"
#include "sim/collision/broad.h"
#include "sim/collision/collide.h"

#include <string.h>

enum { MAX_RULES = 1 << 16 };

static void check_result(lua_State *L, collide_result result, uint32_t crowded_rule) {
  if (result == COLLIDE_NO_MEMORY) fail_memory(L);
  if (result != COLLIDE_TOO_MANY) return;
  push_ref(L, script_of(L)->world->rules[crowded_rule].place);
  script_fail(L,
              "%stoo many objects are on top of each other: a rule can have %d contacts, and %d "
              "near pairs, in one tick",
              lua_tostring(L, -1), MAX_CONTACTS, MAX_PAIRS);
}

void rules_separate(lua_State *L) {
  script *s = script_of(L);
  uint32_t crowded_rule = 0;
  collide_result result = crowds_separate(s->world, &s->services->scratch, &crowded_rule);
  check_result(L, result, crowded_rule);
}

// Hits come in order of time, so their objects lie all over memory.
enum { LOOK_AHEAD = 12 };
static void prefetch_life(object o) { __builtin_prefetch(o.pool->indexes[INDEX_LIFE] + o.slot); }

// Reports the walls that were met before that time in the tick.
static void report_wall_hits(lua_State *L, float before) {
  script *s = script_of(L);
  for (wall_hits *left = &s->now.wall_hits;
       left->count && left->hits->time < before && !s->game->restarting; left->count--) {
    const wall_hit *h = left->hits++;
    object o = world_slot(s->world, h->id);
    if (o.slot >= o.pool->rows || !mask_has(o.pool->masks[MASK_MOVING], o.slot)) continue;
    const object_type *type = type_of(s, o.pool);
    handle met = object_handle(o);
    if (type_has_hook(type, HOOK_WALL)) {
      vm_value call[] = {*vm_ref(L, type->hooks[HOOK_WALL]), vm_of_handle(met),
                         vm_of_float(h->normal_x), vm_of_float(h->normal_y)};
      vm_call(L, call, 3);
    }
    if (o.pool->traits.walls == WALLS_RELEASE && world_find(s->world, met).pool)
      lifecycle_release(L, o, REASON_WALL);
  }
}

void rules_run(lua_State *L) {
  script *s = script_of(L);
  world *w = s->world;
  hit_list found;
  collide_result result = collide_find_hits(w, &s->services->scratch, &found);
  check_result(L, result, found.crowded_rule);
  for (size_t i = 0; i < found.count; i++) {
    const hit *h = &found.hits[i];
    if (i + LOOK_AHEAD < found.count) {
      prefetch_life(world_slot(w, h[LOOK_AHEAD].a));
      prefetch_life(world_slot(w, h[LOOK_AHEAD].b));
    }
    if (s->now.wall_hits.count) report_wall_hits(L, h->time);
    if (s->game->restarting) break;
    const rule *r = &w->rules[h->rule];
    object a = world_slot(w, h->a), b = world_slot(w, h->b);
    if (!r->id || !collide_still_counts(a) || !collide_still_counts(b)) continue;
    vm_value call[] = {*vm_ref(L, r->callback), vm_of_handle(object_handle(a)),
                       vm_of_handle(object_handle(b)), vm_of_float(h->x), vm_of_float(h->y)};
    vm_call(L, call, 4);
  }
  report_wall_hits(L, INFINITY);
}

void rules_drop(lua_State *L, rule *r) {
  luaL_unref(L, LUA_REGISTRYINDEX, r->callback);
  luaL_unref(L, LUA_REGISTRYINDEX, r->place);
  rule_remove(script_of(L)->world, r);
}

static bool can_take_over(const rule *added, const rule *old) {
  return old->outdated && old->a == added->a && old->b == added->b && old->kind == added->kind &&
         (old->repeat_ticks > 0) == (added->repeat_ticks > 0);
}

uint32_t rules_add(lua_State *L, rule wanted) {
  world *w = script_of(L)->world;
  if (w->rule_count >= MAX_RULES)
    script_fail(L, "a game can have at most %d collision rules at once", MAX_RULES);
  report_push_place(L);
  wanted.place = luaL_ref(L, LUA_REGISTRYINDEX);
  rule *added = rule_add(w, wanted), *old = w->rules;
  if (!added) fail_memory(L);
  if (!script_of(L)->state->replacing_rules) return added->id;
  while (old < added && !can_take_over(added, old)) old++;
  if (old == added) return added->id;
  added->id = old->id;
  added->contacts = old->contacts;
  added->contact_capacity = old->contact_capacity;
  old->contacts = (contact_list){0};
  rules_drop(L, old);
  return added->id;
}

int rules_outdate(lua_State *L) {
  script_of(L)->state->replacing_rules = true;
  world *w = script_of(L)->world;
  for (uint32_t i = 0; i < w->rule_count; i++) w->rules[i].outdated = w->rules[i].declared;
  return 0;
}

// The files' rules go first again, as they were before any hook ran.
int rules_drop_outdated(lua_State *L) {
  script_of(L)->state->replacing_rules = false;
  world *w = script_of(L)->world;
  for (uint32_t i = 0, first = 0; i < w->rule_count; i++) {
    rule r = w->rules[i];
    if (r.outdated) rules_drop(L, &w->rules[i]);
    if (r.outdated || !r.declared) continue;
    memmove(w->rules + first + 1, w->rules + first, (i - first) * sizeof r);
    w->rules[first++] = r;
  }
  rules_compact(w);
  return 0;
}
