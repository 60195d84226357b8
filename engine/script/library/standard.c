// Lua's standard library, less whatever reaches outside the game.
#include "script/bindings.h"
#include "script/library/to_text.h"
#include "script/script.h"

#include <lualib.h>

static int base_print(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&line, '\t');
    push_as_text(L, i, NULL);
    luaL_addvalue(&line);
  }
  script *s = script_of(L);
  script_log(s, QV_LOG_PRINT, luaL_buffaddr(&line), luaL_bufflen(&line));
  return 0;
}

// Takes source text only: crafted bytecode can corrupt memory.
static int base_load(lua_State *L) {
  if (lua_gettop(L) < 3) lua_settop(L, 3);
  lua_pushliteral(L, "t");
  lua_replace(L, 3);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

static void remove_field(lua_State *L, const char *key) {
  lua_pushnil(L);
  lua_setfield(L, -2, key);
}

void bind_standard_library(lua_State *L) {
  static const luaL_Reg libraries[] = {
      {LUA_GNAME, luaopen_base},       {LUA_COLIBNAME, luaopen_coroutine},
      {LUA_TABLIBNAME, luaopen_table}, {LUA_STRLIBNAME, luaopen_string},
      {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8}};
  int top = lua_gettop(L);
  for (size_t i = 0; i < COUNT_OF(libraries); i++)
    luaL_requiref(L, libraries[i].name, libraries[i].func, true);

  luaopen_debug(L);
  lua_newtable(L);
  lua_getfield(L, -2, "traceback");
  lua_setfield(L, -2, "traceback");
  lua_setglobal(L, LUA_DBLIBNAME);

  lua_getglobal(L, LUA_STRLIBNAME);
  remove_field(L, "dump");
  lua_pushglobaltable(L);
  remove_field(L, "dofile");
  remove_field(L, "loadfile");
  lua_register(L, "print", base_print);
  lua_getglobal(L, "load");
  lua_pushcclosure(L, base_load, 1);
  lua_setglobal(L, "load");
  lua_settop(L, top);
}
