// Stopping a script that runs too long. A standing hook would slow Lua down by half or more, so one
// is set only when the time has come, on whichever coroutine is running.
#pragma once

#include "script/script.h"

// Safe in a signal handler on the engine's own thread.
void script_interrupt(script *s);

// lua_resume, keeping track of the running coroutine. `from` is NULL for the engine's own.
int script_resume(script *s, lua_State *thread, lua_State *from, int arguments, int *results);

// lua_pcall on the main thread, outside any job.
int script_pcall(script *s, int arguments, int results);

_Noreturn void raise_interruption(lua_State *L);

// For loops in C.
static inline void check_interruption(lua_State *L) {
  if (script_of(L)->interruption != NOT_INTERRUPTED) raise_interruption(L);
}
