// One fixed order for the keys of any table: integers, other numbers, strings by their bytes,
// booleans, objects by age, and then tables, functions and threads by serial number.
#pragma once

#include "script/script.h"

// Lua allocates nothing for a plain C function, so those in reach of the globals are numbered here.
void serial_number_builtins(lua_State *L);

typedef struct key_rank {
  uint64_t value; // decides within a kind; of a string, its first eight bytes
  uint32_t kind;
  uint32_t position; // for sorting
  vm_value key;
} key_rank;

key_rank key_rank_of(lua_State *L, int index);
bool key_precedes(const key_rank *a, const key_rank *b);

// Sorts a list of that many keys.
void keys_sort(lua_State *L, int list, uint32_t count);
// Writes the table's keys, in order, into the empty table at `list`. There are at most `count`.
void keys_list(lua_State *L, int table, int list, uint32_t count);

// Replaces the key on top of the stack with the next one in order, where nil is both before the
// first and after the last. Returns how many keys followed it. Reads the whole table.
size_t keys_advance(lua_State *L, int table);

// lua_next in the fixed order. Every step reads the whole table, so this is for small ones.
bool keys_next(lua_State *L, int table);
