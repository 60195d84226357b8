// The `pool` module, apart from `define`.
#include "script/check.h"
#include "script/module.h"
#include "script/objects/lifecycle.h"
#include "sim/freeze.h"
#include "sim/object.h"
#include "sim/velocity.h"

#include <float.h>

static int refuse(lua_State *L) {
  lua_pushnil(L);
  lua_pushstring(L, script_of(L)->now.clearing ? "clearing" : "full");
  return 2;
}

static int hand_out(lua_State *L, const object_type *type, handle h) {
  lifecycle_run_spawn_hook(L, type, h);
  vm_push_handle(L, h);
  return 1;
}

// Not inlined, to keep its large frame out of the usual form.
__attribute__((noinline)) static int get_with_fields(lua_State *L, object_type *type) {
  world *w = script_of(L)->world;
  assignment fields;
  assignment_check(L, type, 2, &fields);
  uint32_t slot = lifecycle_take_slot(L, type, w->last_life, fields.parent);
  if (slot == NO_SLOT) return refuse(L);
  handle h = life_begin(w, type->pool, slot);
  assignment_apply(L, (object){type->pool, slot}, &fields);
  return hand_out(L, type, h);
}

static float argument_or_default(lua_State *L, const pool *p, field f, int index) {
  return lua_isnoneornil(L, index) ? p->defaults[f]
                                   : check_field_value(L, p->name, f, index) + 0.0f;
}

static int pool_get(lua_State *L) {
  const script *s = script_of(L);
  check_playing(L, "pool.get");
  object_type *type = check_type(L, 1, "pool.get");
  pool *p = type->pool;
  if (lua_istable(L, 2)) return get_with_fields(L, type);
  float start[FIELD_SPEED + 1] = {
      [FIELD_VX] = p->defaults[FIELD_VX], [FIELD_VY] = p->defaults[FIELD_VY]};
  start[FIELD_ANGLE] = argument_or_default(L, p, FIELD_ANGLE, 4);
  start[FIELD_SPEED] = argument_or_default(L, p, FIELD_SPEED, 5);
  if (!lua_isnoneornil(L, 4) || !lua_isnoneornil(L, 5)) velocity_follow_heading(start);
  start[FIELD_X] = argument_or_default(L, p, FIELD_X, 2);
  start[FIELD_Y] = argument_or_default(L, p, FIELD_Y, 3);
  uint32_t slot = lifecycle_take_slot(L, type, s->world->last_life, 0);
  if (slot == NO_SLOT) return refuse(L);
  return hand_out(L, type, life_begin_at(s->world, p, slot, start));
}

// For a free slot, a type with no on_spawn, and arguments that are all numbers.
static int quick_get(lua_State *L, const vm_value *args, int count, vm_value *results) {
  static const field given[] = {FIELD_X, FIELD_Y, FIELD_ANGLE, FIELD_SPEED};
  const script *s = script_of(L);
  const named_selection *named = count ? selection_named(s, args) : NULL;
  if (!named || named->kind != NAME_TYPE || type_has_hook(named->type, HOOK_SPAWN))
    return VM_DECLINE;
  pool *p = named->type->pool;
  if (s->now.drawing || s->now.declaring || !lifecycle_has_free_slot(s, p)) return VM_DECLINE;
  float start[FIELD_SPEED + 1];
  memcpy(start, p->defaults, sizeof start);
#pragma GCC unroll 4
  for (int i = 1; i <= 4; i++) {
    if (i >= count) break;
    double number = vm_number(&args[i]);
    if (!(fabs(number) <= FLT_MAX)) return VM_DECLINE;
    start[given[i - 1]] = (float)number + 0.0f;
  }
  if (count > 3) velocity_follow_heading(start);
  vm_set(results, VM_HANDLE, life_begin_at(s->world, p, slot_take(p), start));
  return 1;
}

static int pool_release(lua_State *L) {
  check_not_drawing(L, "pool.release");
  object o = world_find(script_of(L)->world, check_handle(L, 1, "pool.release: the argument"));
  if (o.pool) lifecycle_release(L, o, lua_isnoneornil(L, 2) ? REASON_RELEASED : 2);
  lua_pushboolean(L, o.pool != NULL);
  return 1;
}

static int quick_release(lua_State *L, const vm_value *args, int count, vm_value *results) {
  const script *s = script_of(L);
  object o = world_find(s->world, count ? vm_handle(args) : 0);
  if (!o.pool || s->now.drawing || !lifecycle_ends_quietly(type_of(s, o.pool))) return VM_DECLINE;
  life_end_and_free(s->world, o);
  vm_set_boolean(results, true);
  return 1;
}

// A lone nil is more likely a mistake than a way to name everything.
static uint32_t check_which_of_two(lua_State *L, const char *function) {
  return lua_isnil(L, 1) && !lua_isnoneornil(L, 2) ? EVERYTHING
                                                   : check_selection_or_all(L, 1, function);
}

static int pool_release_all(lua_State *L) {
  check_not_drawing(L, "pool.release_all");
  uint32_t which = check_which_of_two(L, "pool.release_all");
  lua_pushinteger(L, lifecycle_release_all(L, which, lua_isnoneornil(L, 2) ? REASON_CLEARED : 2));
  return 1;
}

static int pool_freeze(lua_State *L) {
  world *w = script_of(L)->world;
  check_playing(L, "pool.freeze");
  bool frozen = check_flag(L, 2, "pool.freeze: the second argument");
  if (!vm_to_handle(L, 1)) {
    uint32_t which = check_which_of_two(L, "pool.freeze");
    FOR_POOLS (p, w, which) freeze_pool(w, p, frozen);
    return 0;
  }
  if (frozen) lifecycle_watch(L, 1, "pool.freeze: the object");
  object o = world_find(w, vm_to_handle(L, 1));
  if (o.pool) freeze_object(w, o, frozen);
  return 0;
}

static int quick_frozen(lua_State *L, const vm_value *args, int count, vm_value *results) {
  if (!count || args->tag != VM_HANDLE) return VM_DECLINE;
  object o = world_find(script_of(L)->world, vm_handle(args));
  if (o.pool)
    vm_set_boolean(results, is_frozen(o));
  else
    vm_set_nil(results);
  return 1;
}

static int pool_frozen(lua_State *L) {
  vm_value given = vm_of_handle(check_handle(L, 1, "pool.frozen: the argument")), answer = {0};
  quick_frozen(L, &given, 1, &answer);
  vm_push(L, &answer);
  return 1;
}

static int pool_alive(lua_State *L) {
  handle h = lua_toboolean(L, 1) ? check_handle(L, 1, "pool.alive: the argument") : 0;
  lua_pushboolean(L, world_find(script_of(L)->world, h).pool != NULL);
  return 1;
}

static int quick_alive(lua_State *L, const vm_value *args, int count, vm_value *results) {
  if (!count || (args->tag != VM_HANDLE && args->tag != VM_NIL)) return VM_DECLINE;
  vm_set_boolean(results, world_find(script_of(L)->world, vm_handle(args)).pool);
  return 1;
}

static int pool_place(lua_State *L) {
  check_not_drawing(L, "pool.place");
  object o = check_object(L, 1, "pool.place: the object");
  float x = (float)check_number(L, 2, "pool.place: x"),
        y = (float)check_number(L, 3, "pool.place: y");
  note_edit(script_of(L), o);
  object_place(script_of(L)->world, o, x + 0.0f, y + 0.0f);
  return 0;
}

static int pool_count(lua_State *L) {
  uint32_t which = check_selection_or_all(L, 1, "pool.count");
  lua_pushinteger(L, selection_active(script_of(L)->world, which));
  return 1;
}

// The loop's state is one integer, so that it makes no garbage: the selection in the low half and,
// in the high half, the last life born before it began.
static handle next_of_loop(const world *w, uint64_t state, handle previous) {
  uint32_t which = (uint32_t)state, mark = (uint32_t)(state >> 32);
  slot_id from = previous ? handle_id(previous) + 1 : 0;
  if (which >= w->selection_count) return 0;
  FOR_POOLS (p, w, which) {
    if (p->type < id_type(from)) continue;
    uint32_t slot = pool_next(p, MASK_ALIVE, p->type == id_type(from) ? id_slot(from) : 0);
    while (slot != NO_SLOT && world_born_since(w, p->indexes[INDEX_LIFE][slot], mark))
      slot = pool_next(p, MASK_ALIVE, slot + 1);
    if (slot != NO_SLOT) return pool_handle(p, slot);
  }
  return 0;
}

static int each_step(lua_State *L) {
  handle h = next_of_loop(script_of(L)->world, (uint64_t)lua_tointeger(L, 1), vm_to_handle(L, 2));
  vm_push_handle(L, h);
  return h != 0;
}

static int quick_each_step(lua_State *L, const vm_value *args, int count, vm_value *results) {
  if (count < 2 || args->tag != VM_INTEGER) return VM_DECLINE;
  handle h = next_of_loop(script_of(L)->world, (uint64_t)args->integer, vm_handle(args + 1));
  vm_set(results, VM_HANDLE, h);
  return h != 0;
}

static int pool_each(lua_State *L) {
  uint32_t which = check_selection_or_all(L, 1, "pool.each");
  lua_pushcfunction(L, each_step);
  lua_pushinteger(L, (lua_Integer)((uint64_t)script_of(L)->world->last_life << 32 | which));
  return 2;
}

static void set_count(lua_State *L, const char *key, uint64_t count) {
  lua_pushinteger(L, (lua_Integer)count);
  lua_setfield(L, -2, key);
}

static int pool_stats(lua_State *L) {
  const pool *p = check_type(L, 1, "pool.stats")->pool;
  lua_createtable(L, 0, 6);
  set_count(L, "active", p->active);
  set_count(L, "free", p->capacity - p->active);
  set_count(L, "capacity", p->capacity);
  set_count(L, "max", p->traits.max);
  set_count(L, "peak", p->peak);
  set_count(L, "dropped", p->dropped);
  return 1;
}

static int pool_trim(lua_State *L) {
  check_not_drawing(L, "pool.trim");
  object_type *type = check_type(L, 1, "pool.trim");
  // At shutdown every slot is being disposed of already.
  bool clearing = script_of(L)->now.clearing;
  lua_pushinteger(L, clearing ? 0 : lifecycle_trim(L, type, type->pool->traits.prewarm));
  return 1;
}

static int restart(lua_State *L) {
  script *s = script_of(L);
  s->now.clearing = true;
  lifecycle_release_all(L, EVERYTHING, REASON_CLEARED);
  s->now.clearing = false;
  FOR_POOLS (p, s->world, EVERYTHING) freeze_pool(s->world, p, false);
  return 0;
}

// Which slot an object gets decides the order of hits and updates, so the pools begin anew. Lives
// are not numbered anew, or an old handle would come back to life.
static int reseed(lua_State *L) {
  script *s = script_of(L);
  world *w = s->world;
  s->now.clearing = true;
  FOR_POOLS (p, w, EVERYTHING) {
    lifecycle_trim(L, type_of(s, p), 0);
    pool_forget_objects(p);
  }
  w->first_life = w->last_life;
  w->random = random_seeded(s->game->random_seed);
  FOR_POOLS (p, w, EVERYTHING) lifecycle_prewarm(L, type_of(s, p));
  s->now.clearing = false;
  return 0;
}

static int mark(lua_State *L) {
  mark_put(L, "life", script_of(L)->world->last_life);
  mark_put(L, "freeze", script_of(L)->world->last_freeze);
  return 0;
}

static int end_since(lua_State *L) {
  script *s = script_of(L);
  uint32_t life = (uint32_t)mark_get(L, "life"), freeze = (uint32_t)mark_get(L, "freeze");
  bool was_clearing = s->now.clearing;
  s->now.clearing = true;
  lifecycle_release_since(L, life);
  s->now.clearing = was_clearing;
  FOR_POOLS (p, s->world, EVERYTHING)
    if (p->frozen_by > freeze) freeze_pool(s->world, p, false);
  return 0;
}

static void open(lua_State *L) { vm_add_shortcut(L, each_step, quick_each_step); }

static const luaL_Reg functions[] = {
    {"get", pool_get},       {"release", pool_release}, {"release_all", pool_release_all},
    {"alive", pool_alive},   {"place", pool_place},     {"count", pool_count},
    {"each", pool_each},     {"stats", pool_stats},     {"trim", pool_trim},
    {"freeze", pool_freeze}, {"frozen", pool_frozen},   {NULL, NULL}};
static const shortcut shortcuts[] = {{"get", quick_get},
                                     {"release", quick_release},
                                     {"alive", quick_alive},
                                     {"frozen", quick_frozen},
                                     {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart},
                                  {"reseed", reseed},
                                  {"mark", mark},
                                  {"end_since", end_since},
                                  {NULL, NULL}};
// The host's calls use these, whatever a game does to `pool`.
static const luaL_Reg core[] = {{"get", pool_get}, {"release", pool_release}, {NULL, NULL}};

const module pool_module = {"pool",       .functions = functions, .shortcuts = shortcuts,
                            .core = core, .events = events,       .open = open};
