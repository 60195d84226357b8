// Maps names to numbers by the address of Lua's one copy of each, with no string compared.
#pragma once

#include "base/arena.h"

#include <lua.h>

enum { NOT_FOUND = -1 };

typedef struct name_entry {
  const void *key;
  int value;
} name_entry;

typedef struct name_table {
  name_entry *entries;
  uint32_t mask, count;
} name_table;

static inline name_entry *name_table_probe(const name_table *table, const void *key) {
  uint32_t at = (uint32_t)((uintptr_t)key * 0x9E3779B97F4A7C15U >> 40);
  while (table->entries[at & table->mask].key != key && table->entries[at & table->mask].key) at++;
  return &table->entries[at & table->mask];
}

int name_table_find_long(lua_State *L, const name_table *table, int index);

// The number for the value at `index`, or NOT_FOUND.
static inline int name_table_find(lua_State *L, const name_table *table, int index) {
  int value = name_table_probe(table, lua_topointer(L, index))->value;
  return value != NOT_FOUND ? value : name_table_find_long(L, table, index);
}

// These raise an error when memory is short. Setting NOT_FOUND removes a name.
void name_table_init(lua_State *L, name_table *table);
void name_table_set(lua_State *L, name_table *table, int index, int value);
