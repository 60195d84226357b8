// A Lua function's instructions, in a form that hides how Lua 5.4 encodes them.
#pragma once

#include <lua.h>

#include <stdbool.h>
#include <stdint.h>

typedef enum action {
  DO_NOTHING,
  DO_COPY,       // a = b
  DO_SET_NIL,    // `count` registers from a
  DO_GET,        // a = b[c]
  DO_GET_METHOD, // a + 1 = b; a = b[c]
  DO_SET,        // register a[b] = c
  DO_ARITHMETIC, // a = b `how` c, where `how` is one of lua_arith's
  DO_NOT,
  DO_LENGTH,
  // These go to `jump` if the outcome is `expected`.
  DO_COMPARE,  // b `how` c, where `how` is one of lua_compare's
  DO_TEST,     // b
  DO_TEST_SET, // b, which is copied to a on the jump
  DO_CALL,     // a, with `count` arguments after it and `how` results
  DO_RETURN,   // `count` values from a
  DO_REFUSE,
} action;

// For `count` and a call's `how`: all that there are.
enum { OPEN = -1 };

typedef enum source_kind { FROM_NOWHERE, FROM_REGISTER, FROM_CONSTANT, FROM_UPVALUE } source_kind;

typedef struct source {
  source_kind kind;
  int index; // constants and upvalues count from 1
} source;

typedef struct instruction {
  action action;
  int a, count, how;
  source b, c;
  bool expected;
  int next, jump; // always forward
  int line;
  const char *refusal; // what it is that cannot be compiled
} instruction;

typedef struct bytecode {
  int parameter_count, register_count, count;
  const instruction *refused; // the first DO_REFUSE, if any
  instruction instructions[];
} bytecode;

// Decodes the Lua function at `index`, and pushes a userdata that holds the result. Its user value
// is the list of constants.
const bytecode *bytecode_push(lua_State *L, int index);
