// The shared values that a program was compiled with. A row that Lua runs may change any of them,
// so they are checked before the program goes on.
#pragma once

#include "script/script.h"
#include "sim/program.h"

enum { MAX_GUARDS = 256 };

typedef enum guard_kind {
  GUARD_UPVALUE,   // of the function `from`; the key is its number
  GUARD_ENTRY,     // from[key], raw
  GUARD_METATABLE, // these three are of a table, and have no key
  GUARD_LENGTH,
  GUARD_KEY_COUNT,
  GUARD_FIELD, // of an object
  GUARD_ALIVE,
  GUARD_PROPERTY, // from[key], where the engine has an __index: `game.time`
} guard_kind;

// Lua's stack keeps these values alive.
typedef struct guard {
  guard_kind kind;
  node_id path; // the rows that read it
  vm_value from, key, seen;
} guard;

typedef struct guard_list {
  uint32_t count;
  bool incomplete; // there were too many, so they never hold
  guard items[MAX_GUARDS];
} guard_list;

// Notes what the read gives now. `key` may be NULL.
void guards_add(lua_State *L, guard_list *list, guard_kind kind, node_id path, const vm_value *from,
                const vm_value *key);

// Forgets what only these rows read, since they all go to Lua whatever it is.
void guards_drop(guard_list *list, const program *code, node_id rows);

bool guards_hold(lua_State *L, const guard_list *list);
