// Running a per-object function over a pool, compiled for as long as that pays.
//
// The result is always that of calling the function on each moving object in turn. A run of rows is
// evaluated ahead, but stored only up to the first row that was handed back. Lua then runs that
// row. If it wrote to another row, the rest of the run is evaluated again. If it changed what the
// program was compiled with, the function is compiled again.
#pragma once

#include "script/objects/object_type.h"

// `function` is a stack index. With `strict`, what cannot be compiled is an error.
void runner_run(lua_State *L, object_type *type, int function, bool strict, verdict *record);
