// One engine's simulation state, in memory that never moves. The allocator's own records are
// inside it too, so a copy of its bytes is a complete snapshot.
#pragma once

#include "base/heap.h"

#define ARENA_MAX_LIMIT (8ULL << 30)

typedef struct arena arena;

// Reserves address space; pages are taken from the system as they are needed, counted by `system`.
arena *arena_create(heap *system, size_t limit);
void arena_destroy(arena *a);
size_t arena_capacity(const arena *a); // what the system let it reserve, whatever its limit

// These return NULL, and leave the block as it was, once `limit` bytes would be in use.
// Shrinking never fails. A NULL block counts as an empty one.
void *arena_alloc(arena *a, size_t size);
void *arena_alloc_zeroed(arena *a, size_t size);
void *arena_resize(arena *a, void *block, size_t size);
void *arena_resize_aligned(arena *a, void *block, size_t size); // to a cache line
void arena_free(arena *a, void *block);

// Every block has room for one number of its owner's.
void arena_set_tag(void *block, uint32_t tag);
uint32_t arena_tag(const void *block);

bool arena_contains(const arena *a, const void *address);
void arena_set_limit(arena *a, uint64_t limit);
size_t arena_limit(const arena *a);
size_t arena_used(const arena *a);

// A snapshot is arena_extent bytes long, and restores only into the arena that it came from.
size_t arena_extent(const arena *a);
// The same bytes in place, readable up to the next whole page until arena_end_reading.
const void *arena_begin_reading(arena *a);
void arena_end_reading(arena *a);
void arena_save(arena *a, void *snapshot);
void arena_restore(arena *a, const void *snapshot);
