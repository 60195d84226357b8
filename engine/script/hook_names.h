// The names of the game's hooks, and the mistakes that scripts make with them.
#pragma once

#include <lua.h>

// Fails unless the string at `index` names a hook.
void check_hook_name(lua_State *L, int index);

// Warns of functions that look meant as hooks, under names that the engine never calls.
void warn_of_misnamed_hooks(lua_State *L);
