#include "script/objects/name_table.h"

#include "script/script.h"

// Lua keeps one copy of a short string only. The table of names keeps ours alive, and leads from
// any other copy of a long string to it.
int name_table_find_long(lua_State *L, const name_table *table, int index) {
  index = lua_absindex(L, index);
  script_push(L, REF_NAMES);
  lua_pushvalue(L, index);
  lua_rawget(L, -2);
  int value = name_table_probe(table, lua_topointer(L, -1))->value;
  lua_pop(L, 2);
  return value;
}

static void rehash(lua_State *L, name_table *table, uint32_t size) {
  arena *memory = script_of(L)->world->memory;
  name_table grown = {arena_alloc(memory, size * sizeof(name_entry)), size - 1, table->count};
  if (!grown.entries) fail_memory(L);
  for (uint32_t i = 0; i < size; i++) grown.entries[i] = (name_entry){NULL, NOT_FOUND};
  for (uint32_t i = 0; table->entries && i <= table->mask; i++)
    if (table->entries[i].key) *name_table_probe(&grown, table->entries[i].key) = table->entries[i];
  arena_free(memory, table->entries);
  *table = grown;
}

void name_table_init(lua_State *L, name_table *table) {
  *table = (name_table){0};
  rehash(L, table, 64);
}

void name_table_set(lua_State *L, name_table *table, int index, int value) {
  index = lua_absindex(L, index);
  script_push(L, REF_NAMES);
  lua_pushvalue(L, index);
  if (lua_rawget(L, -2) == LUA_TNIL) {
    lua_pushvalue(L, index);
    lua_copy(L, index, -2);
    lua_pushvalue(L, index);
    lua_rawset(L, -4);
  }
  const void *key = lua_topointer(L, -1);
  lua_pop(L, 2);
  if (table->count * 3 > table->mask) rehash(L, table, 2 * (table->mask + 1));
  name_entry *entry = name_table_probe(table, key);
  table->count += !entry->key;
  *entry = (name_entry){key, value};
}
