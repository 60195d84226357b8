// What the prelude's reloader needs from the engine.
#include "lua/reload.h"
#include "script/module.h"

#include <lualib.h>

#include <string.h>

static int core_serial_mark(lua_State *L) {
  lua_pushinteger(L, script_of(L)->state->last_serial);
  return 1;
}

static int core_can_reload(lua_State *L) {
  lua_pushboolean(L, !script_of(L)->never_reloads);
  return 1;
}

// (function, ...): what the call makes takes no serial numbers from the game, which so plays the
// same with it and without.
static int core_unnumbered(lua_State *L) {
  script_state *state = script_of(L)->state;
  uint32_t serial = state->last_serial;
  lua_call(L, lua_gettop(L) - 1, 1);
  state->last_serial = serial;
  return 1;
}

// (value, mark): whether it is a table, function or coroutine that was made after serial_mark.
// Serials wrap at 31 bits, so their distances from the mark are compared. One with the top bit set
// is from on_draw, which has a count of its own, and is always taken as new.
static int core_made_since(lua_State *L) {
  const script *s = script_of(L);
  const char *block = lua_type(L, 1) >= LUA_TTABLE ? lua_topointer(L, 1) : NULL;
  bool made = false;
  if (arena_contains(s->world->memory, block)) {
    uint32_t serial = arena_tag(block - (lua_isthread(L, 1) ? LUA_EXTRASPACE : 0));
    uint32_t mark = (uint32_t)lua_tointeger(L, 2);
    made = serial >> 31 ||
           ((serial - mark - 1) & INT32_MAX) < ((s->state->last_serial - mark) & INT32_MAX);
  }
  lua_pushboolean(L, made);
  return 1;
}

// What a file's top level sees again on each reload.
typedef struct moment {
  int64_t tick;
  random_stream random;
} moment;

static int core_get_moment(lua_State *L) {
  const world *w = script_of(L)->world;
  moment now = {w->tick, w->random};
  lua_pushlstring(L, (const char *)&now, sizeof now);
  return 1;
}

static int core_set_moment(lua_State *L) {
  world *w = script_of(L)->world;
  moment then;
  memcpy(&then, lua_tostring(L, 1), sizeof then);
  w->tick = then.tick;
  w->random = then.random;
  return 0;
}

// Like core_unnumbered, it must leave no trace in the game.
void reload_keep_locals(lua_State *L) {
  script *s = script_of(L);
  uint32_t serial = s->state->last_serial, draw_serial = s->last_draw_serial;
  vm_keep_locals(L);
  s->state->last_serial = serial;
  s->last_draw_serial = draw_serial;
}

// Names the present tick, by which Lua tells a function that ran once from one that runs often. A
// call from a top level does not count, since that runs again in each reload. The clock does not
// tell paused ticks or frames apart, so a call in one of those counts as many.
uint32_t reload_moment(lua_State *L) {
  const script *s = script_of(L);
  if (s->now.declaring) return 0;
  return s->now.paused || s->now.drawing ? VM_ANY_MOMENT : (uint32_t)s->world->tick + 1;
}

void reload_push_mover(lua_State *L) { script_push_prelude(L, "move_call"); }

// (new, old): the one takes the other's place in the order of `pairs`.
static int core_take_serial(lua_State *L) {
  arena_set_tag((void *)lua_topointer(L, 1), arena_tag(lua_topointer(L, 2)));
  return 0;
}

// The rest are the functions of lua/reload.h.

static int core_outline(lua_State *L) {
  const char *name = lua_pushfstring(L, "@%s", lua_tostring(L, 3));
  return vm_outline(L, lua_tostring(L, 2), lua_rawlen(L, 2), name) == LUA_OK ? 1 : lua_error(L);
}

static int core_mark_chunk(lua_State *L) {
  vm_mark_chunk(L, 1, 2);
  return 0;
}

static int core_take_locals(lua_State *L) {
  vm_push_kept_locals(L, 1);
  return 1;
}

static int core_origin_of(lua_State *L) {
  lua_settop(L, 1);
  lua_pushinteger(L, vm_push_origin(L, 1));
  return 2;
}

static int core_new_closure(lua_State *L) {
  vm_push_closure(L, 1, (int)lua_tointeger(L, 2));
  return 1;
}

static int core_renumber_lines(lua_State *L) {
  vm_renumber_lines(L, 1, 2);
  return 0;
}

static void tell_of_run(lua_State *L, int number, bool often) {
  lua_pushvalue(L, 1);
  lua_insert(L, -2);
  lua_pushinteger(L, number);
  lua_pushboolean(L, often);
  lua_call(L, 3, 0);
}

static int core_each_run(lua_State *L) {
  vm_each_run(L, tell_of_run);
  return 0;
}

static int core_find_outdated(lua_State *L) {
  vm_push_outdated(L, 1, lua_toboolean(L, 2));
  return 2;
}

static int core_replace_values(lua_State *L) {
  script_push(L, REF_MOTION); // decoded bytecode must stay with the function that it came from
  vm_replace_values(L);
  return 1;
}

static void open(lua_State *L) {
  luaopen_debug(L);
  lua_setfield(L, -2, "debug");
  script_push(L, REF_ACTIONS);
  lua_setfield(L, -2, "actions");
}

static const luaL_Reg core[] = {{"serial_mark", core_serial_mark},
                                {"unnumbered", core_unnumbered},
                                {"can_reload", core_can_reload},
                                {"made_since", core_made_since},
                                {"get_moment", core_get_moment},
                                {"set_moment", core_set_moment},
                                {"replace_values", core_replace_values},
                                {"take_serial", core_take_serial},
                                {"outline", core_outline},
                                {"mark_chunk", core_mark_chunk},
                                {"take_locals", core_take_locals},
                                {"origin_of", core_origin_of},
                                {"new_closure", core_new_closure},
                                {"renumber_lines", core_renumber_lines},
                                {"each_run", core_each_run},
                                {"find_outdated", core_find_outdated},
                                {NULL, NULL}};

const module reload_module = {.core = core, .open = open};
