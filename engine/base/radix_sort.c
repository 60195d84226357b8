#include "base/radix_sort.h"

#include <stdint.h>
#include <string.h>

enum { DIGITS = 4, DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS, FEW = 24 };

// Inlined so that the copies have a fixed size.
#define SPECIALISED static inline __attribute__((always_inline))

static uint32_t key_at(const char *item, size_t key_offset) {
  uint32_t key;
  memcpy(&key, item + key_offset, sizeof key);
  return key;
}

SPECIALISED void *insertion_sort(const char *items, char *sorted, size_t count, size_t size,
                                 size_t key_offset) {
  for (size_t i = 0; i < count; i++) {
    uint32_t key = key_at(items + i * size, key_offset);
    char *place = sorted + i * size;
    for (; place > sorted && key_at(place - size, key_offset) > key; place -= size)
      memcpy(place, place - size, size);
    memcpy(place, items + i * size, size);
  }
  return sorted;
}

SPECIALISED void *sort(char *items, char *spare, size_t count, size_t size, size_t key_offset) {
  if (count <= FEW) return insertion_sort(items, spare, count, size, key_offset);
  size_t in_order = 1;
  while (in_order < count && key_at(items + (in_order - 1) * size, key_offset) <=
                                 key_at(items + in_order * size, key_offset))
    in_order++;
  if (in_order == count) return items;
  uint32_t tallies[DIGITS][BUCKETS] = {{0}};
  for (size_t i = 0; i < count; i++) {
    uint32_t key = key_at(items + i * size, key_offset);
    for (int digit = 0; digit < DIGITS; digit++)
      tallies[digit][key >> digit * DIGIT_BITS & (BUCKETS - 1)]++;
  }
  for (int digit = 0; digit < DIGITS; digit++) {
    uint32_t *next = tallies[digit];
    int shift = digit * DIGIT_BITS;
    if (next[key_at(items, key_offset) >> shift & (BUCKETS - 1)] == count) continue;
    for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
      uint32_t tally = next[bucket];
      next[bucket] = start;
      start += tally;
    }
    for (const char *item = items; item < items + count * size; item += size)
      memcpy(spare + next[key_at(item, key_offset) >> shift & (BUCKETS - 1)]++ * size, item, size);
    char *sorted = spare;
    spare = items;
    items = sorted;
  }
  return items;
}

void *radix_sort(void *items, void *spare, size_t count, size_t item_size, size_t key_offset) {
  if (count < 2) return items;
  switch (item_size) {
  case 8: return sort(items, spare, count, 8, key_offset);
  case 16: return sort(items, spare, count, 16, key_offset);
  case 24: return sort(items, spare, count, 24, key_offset);
  default: return sort(items, spare, count, item_size, key_offset);
  }
}
