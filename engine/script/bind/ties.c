// What the prelude's tasks and events need from the engine.
#include "script/bindings.h"
#include "script/check.h"
#include "script/objects/fields.h"
#include "script/report.h"

// (owner, what): has the owner's release call the prelude's end_ties.
static int core_watch(lua_State *L) {
  object o = check_object(L, 1, lua_tostring(L, 2));
  type_of(script_of(L), o.pool)->has_watched = true;
  mask_add(o.pool->masks[MASK_WATCHED], o.slot);
  return 0;
}

// (coroutine, error): raises the error that ended a coroutine, with that one's traceback.
static int core_raise_from(lua_State *L) {
  lua_State *failed = lua_tothread(L, 1);
  if (lua_checkstack(failed, 1)) {
    lua_pushvalue(L, 2);
    lua_xmove(L, failed, 1);
    report_trace(failed);
    lua_pop(failed, 1);
  }
  return lua_error(L);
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
  lua_pushboolean(L, script_of(L)->declaring);
  return 1;
}

void bind_ties(lua_State *L) {
  static const luaL_Reg functions[] = {{"watch", core_watch},
                                       {"call", core_call},
                                       {"raise_from", core_raise_from},
                                       {"check_playing", core_check_playing},
                                       {"is_declaring", core_is_declaring},
                                       {NULL, NULL}};
  luaL_setfuncs(L, functions, 0);
}
