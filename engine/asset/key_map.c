#include "asset/key_map.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOT_COUNT = 512 };

typedef struct key_slot {
  uint64_t key;
  uint32_t number; // of the record, counting from 1; 0 in an empty slot
} key_slot;

// The slot that holds the key, or the empty one where it would go.
static key_slot *probe(key_slot *slots, uint32_t slot_count, uint64_t key) {
  uint32_t at = (uint32_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15U >> 32);
  for (;; at++) {
    key_slot *slot = &slots[at & (slot_count - 1)];
    if (!slot->number || slot->key == key) return slot;
  }
}

void *key_map_find(const key_map *map, uint64_t key) {
  if (!map->count) return NULL;
  uint32_t number = probe(map->slots, map->slot_count, key)->number;
  return number ? key_map_at(map, number - 1) : NULL;
}

// Names with one hash take the keys that follow it.
void *key_map_find_name(const key_map *map, const char *name, uint64_t *key) {
  const char **record;
  for (*key = XXH3_64bits(name, strlen(name)); (record = key_map_find(map, *key)); ++*key)
    if (strcmp(*record, name) == 0) break;
  return record;
}

bool key_map_reserve(key_map *map) {
  if (!buffer_reserve(map->system, &map->records, (map->count + 1) * map->record_size))
    return false;
  if (map->count < map->slot_count / 2) return true;
  uint32_t slot_count = map->slot_count ? map->slot_count * 2 : FIRST_SLOT_COUNT;
  key_slot *slots = heap_alloc(map->system, slot_count * sizeof *slots);
  if (!slots) return false;
  for (uint32_t i = 0; i < map->slot_count; i++)
    if (map->slots[i].number) *probe(slots, slot_count, map->slots[i].key) = map->slots[i];
  free(map->slots);
  map->slots = slots;
  map->slot_count = slot_count;
  return true;
}

void *key_map_add(key_map *map, uint64_t key, const void *record) {
  void *copy = memcpy(key_map_at(map, map->count), record, map->record_size);
  *probe(map->slots, map->slot_count, key) = (key_slot){key, ++map->count};
  return copy;
}

void key_map_clear(key_map *map) {
  if (map->count) memset(map->slots, 0, map->slot_count * sizeof *map->slots);
  map->count = 0;
}

void key_map_free(key_map *map) {
  buffer_free(&map->records);
  free(map->slots);
}
