// What game.report has been given.
#pragma once

#include "script/script.h"

// The name of that entry, or NULL past the last. It allocates nothing.
const char *reported_at(lua_State *L, uint32_t index, qv_value *value);
