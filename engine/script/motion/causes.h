// Why rows are handed back to Lua, and how to say so.
#pragma once

#include "script/script.h"
#include "sim/program.h"

// Lua's stack keeps its values alive.
typedef struct cause {
  node_id rows;
  int line;
  int boxed_key;    // of a declared field that was read, and held a Lua value; or 0
  const char *what; // follows "cannot"; a %s in it stands for the subject
  vm_value function;
  vm_value subject; // a field's name, or a function that was called
} cause;

typedef struct cause_text {
  char place[LUA_IDSIZE + 16]; // "file:line"
  char what[128];
} cause_text;

cause_text cause_describe(lua_State *L, const cause *why);

// Fails with "file:line: motion cannot <what>; use update".
_Noreturn void cause_fail(lua_State *L, const cause *why, const char *type_name);
