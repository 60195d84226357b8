// A type's per-object functions, `update` and `motion`. See runner.c and compiler.h.
#pragma once

#include "script/objects/object_type.h"

// Fails now if the function at `index` is plainly outside what can be compiled for the type.
void motion_check(lua_State *L, object_type *type, int index);

// Has the effect of calling `update` on each moving object in turn, and then `motion`.
void motion_run(lua_State *L, object_type *type);
