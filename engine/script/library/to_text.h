// Values as text that is the same in every run and on every CPU.
#pragma once

#include <lua.h>

// luaL_tolstring, but with serial numbers for addresses and one spelling of NaN.
const char *push_as_text(lua_State *L, int index, size_t *length);
