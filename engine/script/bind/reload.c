// What the prelude's reloader needs from the engine.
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

static void open(lua_State *L) {
  luaopen_debug(L);
  lua_setfield(L, -2, "debug");
  script_push(L, REF_ACTIONS);
  lua_setfield(L, -2, "actions");
  script_push(L, REF_MOTION);
  lua_setfield(L, -2, "bytecodes");
}

static const luaL_Reg core[] = {{"serial_mark", core_serial_mark},
                                {"unnumbered", core_unnumbered},
                                {"can_reload", core_can_reload},
                                {"made_since", core_made_since},
                                {"get_moment", core_get_moment},
                                {"set_moment", core_set_moment},
                                {NULL, NULL}};

const module reload_module = {.core = core, .open = open};
