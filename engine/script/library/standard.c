// Lua's standard library, less whatever reaches outside the game.
#include "script/module.h"

#include <lualib.h>

static int base_print(lua_State *L) {
  int count = lua_gettop(L);
  luaL_Buffer line;
  luaL_buffinit(L, &line);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&line, '\t');
    luaL_tolstring(L, i, NULL);
    luaL_addvalue(&line);
  }
  host_log(&services_of(L)->host, QV_LOG_PRINT, luaL_buffaddr(&line), luaL_bufflen(&line));
  script_poll(L);
  return 0;
}

static void remove_field(lua_State *L, const char *key) {
  lua_pushnil(L);
  lua_setfield(L, -2, key);
}

static void open(lua_State *L) {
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
  script_push(L, REF_CALLBACKS);
  make_keys_weak(L);
  lua_settop(L, top);
}

const module standard_module = {.open = open};
