// One function per module. Each adds its global table, or its functions to the core table on top
// of the stack, which only the prelude sees. Each leaves the stack as it found it.
#pragma once

#include <quiver/engine.h>

#include <lauxlib.h>

void bind_standard_library(lua_State *L);
void bind_pairs(lua_State *L);
void bind_sort(lua_State *L);
void bind_to_text(lua_State *L);
void bind_checks(lua_State *L);
void bind_math(lua_State *L);
void bind_modules(lua_State *L);
void bind_game(lua_State *L, const qv_desc *desc);
void bind_camera(lua_State *L);
void bind_types(lua_State *L);
void bind_objects(lua_State *L);
void bind_pool(lua_State *L);
void bind_spawn(lua_State *L);
void bind_collide(lua_State *L);
void bind_queries(lua_State *L);
void bind_ties(lua_State *L);
void bind_save(lua_State *L);
void bind_bounded(lua_State *L);
void bind_finalizers(lua_State *L);
void bind_interrupts(lua_State *L);
void bind_reload(lua_State *L);
void bind_host(lua_State *L);
void bind_motion(lua_State *L);
void bind_input(lua_State *L);
void bind_audio(lua_State *L);
void bind_draw(lua_State *L);

// Adds functions to a global table, which is made if need be.
static inline void bind_functions(lua_State *L, const char *module, const luaL_Reg *functions) {
  lua_pushglobaltable(L);
  luaL_getsubtable(L, -1, module);
  luaL_setfuncs(L, functions, 0);
  lua_pop(L, 2);
}

// Gives the value on top of the stack a metatable that scripts can neither read nor replace.
static inline void bind_metatable(lua_State *L, const luaL_Reg *methods) {
  lua_newtable(L);
  luaL_setfuncs(L, methods, 0);
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
}

// For the table on top of the stack.
static inline void make_keys_weak(lua_State *L) {
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
}
