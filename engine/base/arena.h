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

// The state is the arena's first arena_extent bytes, less its gaps.
size_t arena_extent(const arena *a);

// The whole pages inside a large free block. What they hold does not matter.
enum { ARENA_PAGE = 4096 };
typedef struct arena_gap {
  size_t start, end; // in bytes from the arena's start
  uint32_t block;
} arena_gap;

// Steps through the gaps in no fixed order, from a zeroed one. False after the last.
bool arena_next_gap(const arena *a, arena_gap *gap);

// Gives the system back the pages of the gaps and those past the extent, and zeroes the smaller
// free blocks. Call it through mirror_trim, so that a mirror hears of it.
void arena_trim(arena *a);

// Between these, the bytes can be read and written in place, up to the next whole page.
void *arena_begin_access(arena *a);
void arena_end_access(arena *a);

// Where the arena notes which mirror follows its writes. No snapshot holds this.
struct mirror **arena_follower(arena *a);

// A snapshot restores only into the arena that it came from.
size_t arena_snapshot_size(const arena *a);
void arena_save(arena *a, void *snapshot);
void arena_restore(arena *a, const void *snapshot);
