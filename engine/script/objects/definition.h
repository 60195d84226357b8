// Reading the table given to pool.define. All of it is checked before any of it takes effect.
#pragma once

#include "script/objects/object_type.h"

typedef struct definition {
  pool_traits traits;
  float defaults[FIELD_COUNT];
  // Stack indexes, or 0 for what was left out.
  int hooks[HOOK_COUNT];
  int fields; // a table
  int groups; // a list of names
} definition;

// `name` and `table` are stack indexes. What the definition refers to stays on the stack.
definition definition_read(lua_State *L, int name, int table);
