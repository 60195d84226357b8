// A digest of a game's state, Lua's included, to tell whether a piece of code has changed it.
#pragma once

#include "runtime/engine.h"

// It goes by addresses, so compare only two of one job, whose own stack is left out. What it does
// not cover can be changed only by calls that set activity.acted.
uint64_t digest_game(lua_State *L, qv_engine *engine);
