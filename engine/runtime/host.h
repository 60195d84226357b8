// Carrying out a host's requests, so that its own mistakes never count as the game's.
#pragma once

#include "runtime/engine.h"

// Runs `job`, which calls no script, with `request` as a light userdata. What it returns stays on
// the stack of `L`. An error is the host's: QV_ERROR_USAGE or QV_ERROR_MEMORY.
qv_status host_try(qv_engine *engine, lua_State *L, lua_CFunction job, void *request);

// QV_OK if the host may change the game now. Brings the scripts up to date first.
qv_status host_check_changeable(qv_engine *engine);

// Calls a function of the game's. `prepare` checks `request` and returns that function and its
// arguments. `cause` is for tape_diverge. If the result is an object, it goes in `result`.
qv_status host_act(qv_engine *engine, lua_CFunction prepare, void *request, const char *cause,
                   qv_object *result);

// Pushes a string, or raises an error if it is NULL.
void host_push_name(lua_State *L, const char *name, const char *what);
