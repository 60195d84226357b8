// All that the engine knows of a module. Each is listed once, in setup.c; see docs/extending.md.
#pragma once

#include "script/script.h"

// A quick way to do the usual work of one of a module's functions; see vm_shortcut.
typedef struct shortcut {
  const char *name;
  vm_shortcut run;
} shortcut;

// Any member may be left out. The lists end with {NULL, NULL}.
typedef struct module {
  const char *global;          // the table that games see, which is made if need be
  const luaL_Reg *functions;   // of that table
  const luaL_Reg *metamethods; // of that table
  const luaL_Reg *core;        // functions that only the prelude sees
  const luaL_Reg *events;      // by the names that quiver.Module in prelude/core.d.lua lists
  size_t state_size;           // of module_state, which starts zeroed
  void (*open)(lua_State *L);  // any other setting up; the core table is on top, and stays there
  const shortcut *shortcuts;   // for functions of the global table
} module;

// It lies in the arena, so snapshots and the history cover it.
static inline void *module_state(lua_State *L, const module *m) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, m);
  void *state = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return state;
}

// Calls that event of each module that has it.
static inline void modules_send(lua_State *L, const char *event) {
  script_push_prelude(L, "send");
  lua_pushstring(L, event);
  lua_call(L, 1, 0);
}

// For the events `mark` and `end_since`, whose argument is a table of how far each count had come.
static inline void mark_put(lua_State *L, const char *name, lua_Integer count) {
  lua_pushinteger(L, count);
  lua_setfield(L, 1, name);
}

static inline lua_Integer mark_get(lua_State *L, const char *name) {
  lua_getfield(L, 1, name);
  return lua_tointeger(L, -1);
}

// Compiles one of the engine's own Lua files, such as "prelude/task.lua". Nil if there is none.
void push_embedded_chunk(lua_State *L, const char *name);

// Lua calls the first in place of a table's __gc. The second runs those that wait; call it only
// where a hook could run.
int finalizers_defer(lua_State *L);
void finalizers_run(lua_State *L);

// Lua's hooks for hot reload.
void reload_keep_locals(lua_State *L);
uint32_t reload_moment(lua_State *L);
void reload_push_mover(lua_State *L);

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
