// One function per module. Each adds its global table, or its functions to the table of natives
// on top of the stack, which only the prelude sees. Each leaves the stack as it found it.
#pragma once

#include <lua.h>

void bind_draw(lua_State *L);
