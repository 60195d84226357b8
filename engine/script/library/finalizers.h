// See finalizers.c.
#pragma once

#include <lua.h>

// Runs the __gc of each table that the collector has found so far. Call it only where a hook could
// run.
void run_finalizers(lua_State *L);
