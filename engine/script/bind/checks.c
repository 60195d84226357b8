// The checks of check.h for the prelude, each as (value, what).
#include "script/bindings.h"
#include "script/check.h"

static const char *what_of(lua_State *L) { return lua_tostring(L, 2); }

static int core_fail(lua_State *L) { script_fail(L, "%s", lua_tostring(L, 1)); }

static int core_fail_expected(lua_State *L) { fail_expected(L, 1, what_of(L), lua_tostring(L, 3)); }

static int core_fail_unknown(lua_State *L) {
  fail_unknown_key(L, 1, what_of(L), lua_tostring(L, 3), 4);
}

static int core_check_size(lua_State *L) {
  lua_pushnumber(L, check_size(L, 1, what_of(L)));
  return 1;
}

static int core_check_whole(lua_State *L) {
  lua_pushinteger(L, check_whole(L, 1, what_of(L), lua_tointeger(L, 3), lua_tointeger(L, 4)));
  return 1;
}

static int core_check_not_drawing(lua_State *L) {
  check_not_drawing(L, lua_tostring(L, 1));
  return 0;
}

void bind_checks(lua_State *L) {
  static const luaL_Reg functions[] = {{"fail", core_fail},
                                       {"fail_expected", core_fail_expected},
                                       {"fail_unknown", core_fail_unknown},
                                       {"check_size", core_check_size},
                                       {"check_whole", core_check_whole},
                                       {"check_not_drawing", core_check_not_drawing},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
