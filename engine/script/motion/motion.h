// `motion`: a per-object Lua function, compiled to run over a whole pool. See compiler.h.
#pragma once

#include "script/objects/object_type.h"

// Fails now if the function at `index` is plainly outside what can be compiled for the type.
void motion_check(lua_State *L, object_type *type, int index);

// Has the effect of calling the type's `motion` on each moving object in turn.
void motion_run(lua_State *L, object_type *type);

// Calls the function on top of the stack, which stays there, as an object's own movement.
void motion_call(lua_State *L, object o);
