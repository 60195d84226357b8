// game.report. One table in the registry lists the names in order, and maps each to its value.
#include "script/bind/report.h"

#include "script/check.h"
#include "script/library/key_order.h"
#include "script/module.h"

#include <math.h>

extern const module report_module;

enum { MAX_NAMES = 256, MAX_NAME_LENGTH = 64, MAX_TEXT_LENGTH = 1024 };
enum { GIVEN = 1, KEPT, NAME, VALUE }; // on the stack

static void check_entry(lua_State *L) {
  const char *name = check_name(L, NAME, "game.report: a name");
  if (!*name || lua_rawlen(L, NAME) > MAX_NAME_LENGTH)
    fail_expected(L, NAME, "game.report: a name", "1 to 64 bytes long");
  const char *what = lua_pushfstring(L, "game.report: %s", name);
  if (lua_type(L, VALUE) == LUA_TSTRING) {
    check_name(L, VALUE, what);
    check_length(L, VALUE, what, MAX_TEXT_LENGTH);
  } else if (!lua_isboolean(L, VALUE) &&
             !(lua_isnumber(L, VALUE) && isfinite(lua_tonumber(L, VALUE)))) {
    fail_expected(L, VALUE, what, "a finite number, a string or a boolean");
  }
}

static bool is_new(lua_State *L) {
  return lua_getfield(L, KEPT, lua_tostring(L, NAME)) == LUA_TNIL;
}

// All is checked first, so that a call that fails changes nothing.
static int game_report(lua_State *L) {
  check_not_drawing(L, "game.report");
  check_table(L, GIVEN, "game.report: the argument");
  lua_settop(L, GIVEN);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &report_module) == LUA_TNIL) {
    lua_newtable(L);
    lua_copy(L, -1, KEPT);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &report_module);
  }
  lua_Integer count = (lua_Integer)lua_rawlen(L, KEPT), total = count;
  for (lua_pushnil(L); keys_next(L, GIVEN); lua_settop(L, NAME)) {
    check_entry(L);
    total += is_new(L);
    if (total > MAX_NAMES) script_fail(L, "game.report: a run can report %d names", MAX_NAMES);
  }
  for (lua_pushnil(L); keys_next(L, GIVEN); lua_settop(L, NAME)) {
    if (is_new(L)) {
      lua_pushvalue(L, NAME);
      lua_rawseti(L, KEPT, ++count);
    }
    lua_pushvalue(L, VALUE);
    lua_setfield(L, KEPT, lua_tostring(L, NAME));
  }
  return 0;
}

const char *reported_at(lua_State *L, uint32_t index, qv_value *value) {
  int top = lua_gettop(L);
  const char *name = NULL;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &report_module) == LUA_TTABLE &&
      lua_rawgeti(L, -1, (lua_Integer)index + 1) == LUA_TSTRING) {
    name = lua_tostring(L, -1);
    lua_rawget(L, -2);
    host_value_at(L, -1, value);
  }
  lua_settop(L, top);
  return name;
}

static const luaL_Reg core[] = {{"report", game_report}, {NULL, NULL}};

const module report_module = {.core = core};
