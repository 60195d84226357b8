// The `pool` module, apart from `define`.
#include "script/check.h"
#include "script/module.h"
#include "script/objects/lifecycle.h"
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

static inline float argument_or_default(lua_State *L, const pool *p, field f, int index,
                                        int given) {
  if (given <= LUA_TNIL) return p->defaults[f];
  double value = given == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
  if (!(fabs(value) <= FLT_MAX)) check_field_value(L, p->name, f, index);
  return (float)value + 0.0f;
}

// check_type, with the usual case in line.
static inline object_type *type_named(lua_State *L, const script_state *state) {
  int which = name_table_probe(&state->selection_names, lua_topointer(L, 1))->value;
  if (which != NOT_FOUND && state->named[which].kind == NAME_TYPE) return state->named[which].type;
  return check_type(L, 1, "pool.get");
}

static int pool_get(lua_State *L) {
  const script *s = script_of(L);
  if (s->now.drawing || s->now.declaring) check_playing(L, "pool.get");
  object_type *type = type_named(L, s->state);
  pool *p = type->pool;
  int second = lua_type(L, 2);
  if (second == LUA_TTABLE) return get_with_fields(L, type);
  // These two come first, so that the CPU works on the direction while the rest is read.
  int fourth = lua_type(L, 4), fifth = lua_type(L, 5);
  float start[FIELD_SPEED + 1] = {
      [FIELD_VX] = p->defaults[FIELD_VX], [FIELD_VY] = p->defaults[FIELD_VY]};
  start[FIELD_ANGLE] = argument_or_default(L, p, FIELD_ANGLE, 4, fourth);
  start[FIELD_SPEED] = argument_or_default(L, p, FIELD_SPEED, 5, fifth);
  if (fourth > LUA_TNIL || fifth > LUA_TNIL) velocity_follow_heading(start);
  start[FIELD_X] = argument_or_default(L, p, FIELD_X, 2, second);
  start[FIELD_Y] = argument_or_default(L, p, FIELD_Y, 3, lua_type(L, 3));
  uint32_t slot = lifecycle_take_slot(L, type, s->world->last_life, 0);
  if (slot == NO_SLOT) return refuse(L);
  return hand_out(L, type, life_begin_at(s->world, p, slot, start));
}

static int pool_release(lua_State *L) {
  const script *s = script_of(L);
  if (s->now.drawing) check_not_drawing(L, "pool.release");
  object o = world_find(s->world, vm_to_handle(L, 1));
  if (!o.pool)
    check_handle(L, 1, "pool.release: the argument");
  else if (lifecycle_ends_quietly(type_of(s, o.pool)))
    life_end_and_free(s->world, o);
  else
    lifecycle_release(L, o, lua_isnoneornil(L, 2) ? REASON_RELEASED : 2);
  lua_pushboolean(L, o.pool != NULL);
  return 1;
}

static int pool_release_all(lua_State *L) {
  check_not_drawing(L, "pool.release_all");
  lua_pushinteger(L, lifecycle_release_all(L, check_selection_or_all(L, 1, "pool.release_all")));
  return 1;
}

static int pool_alive(lua_State *L) {
  handle h = lua_toboolean(L, 1) ? check_handle(L, 1, "pool.alive: the argument") : 0;
  lua_pushboolean(L, world_find(script_of(L)->world, h).pool != NULL);
  return 1;
}

static int pool_place(lua_State *L) {
  check_not_drawing(L, "pool.place");
  object o = check_object(L, 1, "pool.place: the object");
  float x = (float)check_number(L, 2, "pool.place: x"),
        y = (float)check_number(L, 3, "pool.place: y");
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
static int each_step(lua_State *L) {
  const world *w = script_of(L)->world;
  uint64_t state = (uint64_t)lua_tointeger(L, 1);
  uint32_t which = (uint32_t)state, mark = (uint32_t)(state >> 32);
  handle previous = vm_to_handle(L, 2);
  slot_id from = previous ? handle_id(previous) + 1 : 0;
  if (which >= w->selection_count) return 0;
  FOR_POOLS (p, w, which) {
    if (p->type < id_type(from)) continue;
    uint32_t slot = pool_next(p, MASK_ALIVE, p->type == id_type(from) ? id_slot(from) : 0);
    while (slot != NO_SLOT && world_born_since(w, p->indexes[INDEX_LIFE][slot], mark))
      slot = pool_next(p, MASK_ALIVE, slot + 1);
    if (slot == NO_SLOT) continue;
    vm_push_handle(L, pool_handle(p, slot));
    return 1;
  }
  return 0;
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
  script_of(L)->now.clearing = true;
  lifecycle_release_all(L, EVERYTHING);
  script_of(L)->now.clearing = false;
  return 0;
}

static const luaL_Reg functions[] = {
    {"get", pool_get},     {"release", pool_release}, {"release_all", pool_release_all},
    {"alive", pool_alive}, {"place", pool_place},     {"count", pool_count},
    {"each", pool_each},   {"stats", pool_stats},     {"trim", pool_trim},
    {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart}, {NULL, NULL}};
// The host's calls use these, whatever a game does to `pool`.
static const luaL_Reg core[] = {{"get", pool_get}, {"release", pool_release}, {NULL, NULL}};

const module pool_module = {"pool", .functions = functions, .core = core, .events = events};
