// Coroutines and timers on the game's clock. Times are in ticks, and may have fractions.
#pragma once

#include "script/script.h"

// Coroutines are reused, so that a timer's tick makes no garbage.
enum { SPARE_WORKERS = 64 };

// Zeroed members mean none.
typedef struct task_request {
  int function;      // a stack index
  int arguments;     // how many values on top of the stack follow the owner; only with no delay
  handle owner;      // alive and watched
  task_index parent; // in its place
  double delay, period;
} task_request;

// Returns the task's id.
int64_t tasks_add(lua_State *L, task_request wanted);

// NO_TASK if it has ended.
task_index tasks_find(lua_State *L, int64_t id);
void tasks_push_function(lua_State *L, task_index which);

// Whether `L` is the running task's own coroutine, and can be suspended.
bool tasks_can_wait(lua_State *L);
// To be returned by a C function.
int tasks_wait(lua_State *L, double ticks);

// Their step of a tick.
void tasks_run_due(lua_State *L);

// A task that ends while it runs goes on until it next waits.
bool tasks_cancel(lua_State *L, int64_t id);
void tasks_end_owned(lua_State *L, handle owner);
void tasks_end_since(lua_State *L, int64_t last_id); // those with a later id
