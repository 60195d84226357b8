// What the prelude's reloader needs from the engine.
#include "script/bindings.h"
#include "script/check.h"
#include "script/objects/lifecycle.h"
#include "script/objects/rules.h"

#include <lualib.h>

#include <string.h>

static int core_serial_mark(lua_State *L) {
  lua_pushinteger(L, script_of(L)->state->last_serial);
  return 1;
}

// (function, ...): calls it only in an engine that can reload. What it makes takes no serial
// numbers from the game, which so plays the same either way.
static int core_if_reloadable(lua_State *L) {
  const script *s = script_of(L);
  if (s->never_reloads) return 0;
  uint32_t serial = s->state->last_serial;
  lua_call(L, lua_gettop(L) - 1, 1);
  s->state->last_serial = serial;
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

static int core_outdate_rules(lua_State *L) {
  rules_outdate(L);
  return 0;
}

static int core_drop_outdated_rules(lua_State *L) {
  rules_drop_outdated(L);
  return 0;
}

static int core_retire_type(lua_State *L) {
  object_type *type = check_type(L, 1, "reload");
  script *s = script_of(L);
  s->clearing = true;
  lifecycle_release_all(L, type->selection);
  s->clearing = false;
  lifecycle_trim(L, type, 0);
  types_retire(L, type);
  return 0;
}

static int core_warn(lua_State *L) {
  script *s = script_of(L);
  lua_pushfstring(L, "%s%s", assets_path_prefix(s->assets), lua_tostring(L, 1));
  script_log(s, QV_LOG_WARNING, lua_tostring(L, -1), lua_rawlen(L, -1));
  return 0;
}

void bind_reload(lua_State *L) {
  static const luaL_Reg functions[] = {{"serial_mark", core_serial_mark},
                                       {"if_reloadable", core_if_reloadable},
                                       {"made_since", core_made_since},
                                       {"get_moment", core_get_moment},
                                       {"set_moment", core_set_moment},
                                       {"outdate_rules", core_outdate_rules},
                                       {"drop_outdated_rules", core_drop_outdated_rules},
                                       {"retire_type", core_retire_type},
                                       {"warn", core_warn},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
  luaopen_debug(L);
  lua_setfield(L, -2, "debug");
  script_push(L, REF_ACTIONS);
  lua_setfield(L, -2, "actions");
  script_push(L, REF_MOTION);
  lua_setfield(L, -2, "bytecodes");
}
