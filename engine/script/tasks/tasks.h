// Coroutines and timers on the game's clock. Times are in ticks, and may have fractions.
#pragma once

#include "script/script.h"

// Coroutines are reused, so that a timer's tick makes no garbage.
enum { SPARE_WORKERS = 64 };

// Adds a task for the function at `index`, which first runs after `delay`, or at once for 0. It
// repeats if it has a `period`. The owner, if any, is alive and watched. Returns the task's id.
int64_t tasks_add(lua_State *L, int index, handle owner, double delay, double period);

// Whether `L` is the running task's own coroutine, and can be suspended.
bool tasks_can_wait(lua_State *L);
// To be returned by a C function.
int tasks_wait(lua_State *L, double ticks);

// Their step of a tick.
void tasks_run_due(lua_State *L);

// A task that ends while it runs goes on until it next waits.
bool tasks_cancel(lua_State *L, int64_t id);
void tasks_end_owned(lua_State *L, handle owner);
void tasks_end_all(lua_State *L);
