// What the prelude's modules need from the engine. The checks take (value, what).
#include "base/ticks.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/lifecycle.h"
#include "script/report.h"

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

// (value, caller, noun)
static int core_check_function(lua_State *L) {
  check_function(
      L, 1,
      lua_isfunction(L, 1) ? "" : lua_pushfstring(L, "%s: %s", what_of(L), lua_tostring(L, 3)));
  return 0;
}

// (caller, owner, pool.get's second result)
static int core_check_owner_was_got(lua_State *L) {
  check_owner_was_got(L, 2, lua_tostring(L, 1));
  return 0;
}

// (function, ...): calls it from C, where task.wait cannot suspend the caller.
static int core_call(lua_State *L) {
  lua_call(L, lua_gettop(L) - 1, 0);
  return 0;
}

static int core_check_playing(lua_State *L) {
  check_playing(L, lua_tostring(L, 1));
  return 0;
}

static int core_is_declaring(lua_State *L) {
  lua_pushboolean(L, script_of(L)->now.declaring);
  return 1;
}

static int core_is_drawing(lua_State *L) {
  lua_pushboolean(L, script_of(L)->now.drawing);
  return 1;
}

static int core_tick_reaching(lua_State *L) {
  lua_pushnumber(L, tick_reaching(lua_tonumber(L, 1)));
  return 1;
}

// (text, place), where the place is "file:line: " or else that of the game's call.
static int core_warn(lua_State *L) {
  const char *place = lua_isstring(L, 2) ? lua_tostring(L, 2) : report_push_place(L);
  report_warning(L, place, lua_tostring(L, 1));
  return 0;
}

static const luaL_Reg core[] = {{"fail", core_fail},
                                {"fail_expected", core_fail_expected},
                                {"fail_unknown", core_fail_unknown},
                                {"check_size", core_check_size},
                                {"check_whole", core_check_whole},
                                {"check_function", core_check_function},
                                {"check_not_drawing", core_check_not_drawing},
                                {"check_playing", core_check_playing},
                                {"is_declaring", core_is_declaring},
                                {"is_drawing", core_is_drawing},
                                {"call", core_call},
                                {"check_owner_was_got", core_check_owner_was_got},
                                {"tick_reaching", core_tick_reaching},
                                {"warn", core_warn},
                                {NULL, NULL}};

const module prelude_module = {.core = core};
