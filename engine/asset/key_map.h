// A hash table from 64-bit keys to records of one size. Records are only ever dropped all at once.
#pragma once

#include "base/heap.h"

typedef struct key_map {
  heap *system;
  size_t record_size;
  buffer records; // in order of addition
  struct key_slot *slots;
  uint32_t count, slot_count;
} key_map;

// Adding a record may move the others.
static inline void *key_map_at(const key_map *map, uint32_t index) {
  return (char *)map->records.data + index * map->record_size;
}

void *key_map_find(const key_map *map, uint64_t key); // NULL if absent

// For records that begin with a pointer to their name. If it is absent, `*key` is the one to use.
void *key_map_find_name(const key_map *map, const char *name, uint64_t *key);

// Makes room for one more record, or returns false when memory is short.
bool key_map_reserve(key_map *map);

// Copies the record into the room reserved. The key must be absent.
void *key_map_add(key_map *map, uint64_t key, const void *record);

void key_map_clear(key_map *map); // keeps the memory
void key_map_free(key_map *map);
