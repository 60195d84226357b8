// A two-level segregated-fit allocator: free blocks are filed by size, found in constant time
// through bit maps, and merged with their neighbours.
#include "base/arena.h"

#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1 // NOLINT(bugprone-reserved-identifier)
#endif
#endif

// Under AddressSanitizer everything but the blocks in use is poisoned, the headers too.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define UNCHECKED __attribute__((no_sanitize_address))
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#else
#define UNCHECKED
#define POISON(start, size) ((void)(start), (void)(size))
#define UNPOISON(start, size) ((void)(start), (void)(size))
#endif

enum {
  UNIT = 16,  // positions and sizes are counted in these
  HEADER = 8, // the bytes of a block that come before its contents
  MIN_UNITS = 2,
  LINE_UNITS = 4,
  FINE_BITS = 4,
  FINE_COUNT = 1 << FINE_BITS,
  COARSE_COUNT = 28,
  COMMIT_STEP = 2 << 20,            // a huge page
  SLACK = ARENA_PAGE + COMMIT_STEP, // reserved besides: for the mapping, and for alignment
  LEAST_GAP = 32 << 10,             // bytes of a free block
};

enum { FREE = 1, AFTER_FREE = 2, FLAG_BITS = 2 };

#define MAX_RESERVE (2 * ARENA_MAX_LIMIT - COMMIT_STEP)

// A free block also ends with its size, so that the next block can find its start.
typedef struct header {
  uint32_t units_and_flags;
  uint32_t tag;
  uint32_t next_free, previous_free; // these overlay the contents
} header;

// What the system has given us. It lies before the arena, as a snapshot must not turn it back.
typedef struct mapping {
  heap *system;
  size_t reserved, committed;
  struct mirror *follower;
} mapping;

struct arena {
  mapping *map;
  size_t used, limit;
  uint32_t top; // nothing is at or above this position, and the block just below is in use
  uint32_t coarse_map;
  uint16_t fine_maps[COARSE_COUNT];
  uint32_t lists[COARSE_COUNT * FINE_COUNT];
};

_Static_assert(sizeof(arena) <= ARENA_PAGE, "the first page tells a state's extent");

static const uint32_t first_position = (sizeof(arena) + HEADER + UNIT - 1) / UNIT;

// A block's position is that of its contents.
static char *contents_at(const arena *a, uint32_t at) { return (char *)a + (size_t)at * UNIT; }
static header *header_at(const arena *a, uint32_t at) {
  return (header *)(contents_at(a, at) - HEADER);
}
static uint32_t position_of(const arena *a, const void *block) {
  return (uint32_t)(((const char *)block - (const char *)a) / UNIT);
}
static size_t room_in(uint32_t units) { return (size_t)units * UNIT - HEADER; }
static uint32_t *size_before(const arena *a, uint32_t at) {
  return (uint32_t *)header_at(a, at) - 1;
}

UNCHECKED static uint32_t units_at(const arena *a, uint32_t at) {
  return header_at(a, at)->units_and_flags >> FLAG_BITS;
}

UNCHECKED static bool is_free(const arena *a, uint32_t at) {
  return at != a->top && header_at(a, at)->units_and_flags & FREE;
}

UNCHECKED static void set_units(arena *a, uint32_t at, uint32_t units) {
  header *block = header_at(a, at);
  block->units_and_flags = units << FLAG_BITS | (block->units_and_flags & AFTER_FREE);
}

static uint32_t units_for(size_t size) {
  uint32_t units = (uint32_t)((size + HEADER + UNIT - 1) / UNIT);
  return units < MIN_UNITS ? MIN_UNITS : units;
}

// The bits of a size that its list does not tell apart.
static int ignored_bits(uint32_t units) {
  return units < 2 * FINE_COUNT ? 0 : 31 - __builtin_clz(units) - FINE_BITS;
}

static uint32_t list_for(uint32_t units) {
  int ignored = ignored_bits(units);
  return (uint32_t)ignored * FINE_COUNT + (units >> ignored);
}

UNCHECKED static void file_block(arena *a, uint32_t at, uint32_t units) {
  uint32_t list = list_for(units), next = a->lists[list];
  header *block = header_at(a, at);
  block->units_and_flags = units << FLAG_BITS | FREE;
  block->next_free = next;
  block->previous_free = 0;
  if (next) header_at(a, next)->previous_free = at;
  a->lists[list] = at;
  a->coarse_map |= 1U << list / FINE_COUNT;
  a->fine_maps[list / FINE_COUNT] |= 1U << list % FINE_COUNT;
  *size_before(a, at + units) = units;
  header_at(a, at + units)->units_and_flags |= AFTER_FREE;
}

// Takes a free block off its list and returns its size.
UNCHECKED static uint32_t unfile_block(arena *a, uint32_t at) {
  uint32_t units = units_at(a, at), list = list_for(units);
  uint32_t next = header_at(a, at)->next_free, previous = header_at(a, at)->previous_free;
  if (next) header_at(a, next)->previous_free = previous;
  if (previous) {
    header_at(a, previous)->next_free = next;
  } else {
    a->lists[list] = next;
    if (!next) a->fine_maps[list / FINE_COUNT] &= ~(1U << list % FINE_COUNT);
    if (!a->fine_maps[list / FINE_COUNT]) a->coarse_map &= ~(1U << list / FINE_COUNT);
  }
  header_at(a, at + units)->units_and_flags &= ~(uint32_t)AFTER_FREE;
  return units;
}

// The position of a free block of at least this size, or 0.
static uint32_t find_free(const arena *a, uint32_t units) {
  uint32_t list = list_for(units + (1U << ignored_bits(units)) - 1), coarse = list / FINE_COUNT;
  uint32_t fine = a->fine_maps[coarse] & ~0U << list % FINE_COUNT;
  if (!fine) {
    uint32_t larger = a->coarse_map & ~1U << coarse;
    if (!larger) return 0;
    coarse = (uint32_t)__builtin_ctz(larger);
    fine = a->fine_maps[coarse];
  }
  return a->lists[coarse * FINE_COUNT + (uint32_t)__builtin_ctz(fine)];
}

// Frees a span whose lower neighbour is in use.
static void free_span(arena *a, uint32_t at, uint32_t units) {
  if (is_free(a, at + units)) units += unfile_block(a, at + units);
  if (at + units == a->top)
    a->top = at;
  else
    file_block(a, at, units);
}

static bool commit(mapping *map, void *base, size_t size) {
  if (size <= map->committed) return true;
  size_t wanted = (size + size / 8 + COMMIT_STEP) / COMMIT_STEP * COMMIT_STEP;
  if (wanted > map->reserved || !heap_grant(map->system)) return false;
  char *fresh = (char *)base + map->committed;
  if (!memory_commit(fresh, wanted - map->committed)) return false;
  POISON(fresh, wanted - map->committed);
  map->committed = wanted;
  return true;
}

static bool raise_top(arena *a, uint32_t units) {
  if (!commit(a->map, a, ((size_t)a->top + units) * UNIT)) return false;
  a->top += units;
  return true;
}

// Cuts a block that spans `have` units down to what `size` needs, and puts it in use.
static void *settle(arena *a, uint32_t at, uint32_t have, size_t size) {
  uint32_t units = units_for(size);
  if (have - units >= MIN_UNITS)
    free_span(a, at + units, have - units);
  else
    units = have;
  set_units(a, at, units);
  a->used += (size_t)units * UNIT;
  UNPOISON(contents_at(a, at), size);
  return contents_at(a, at);
}

static bool within_limit(const arena *a, size_t more) {
  return more <= a->limit && a->used + more <= a->limit;
}

UNCHECKED static void *allocate(arena *a, size_t size, bool aligned) {
  if (!within_limit(a, size)) return NULL;
  uint32_t have = units_for(size) + (aligned ? LINE_UNITS + MIN_UNITS : 0);
  uint32_t at = find_free(a, have);
  if (at) {
    have = unfile_block(a, at);
  } else {
    at = a->top;
    if (!raise_top(a, have)) return NULL;
    header_at(a, at)->units_and_flags = 0;
  }
  if (aligned && at % LINE_UNITS) {
    uint32_t gap = (at + MIN_UNITS + LINE_UNITS - 1) / LINE_UNITS * LINE_UNITS - at;
    file_block(a, at, gap);
    at += gap;
    have -= gap;
  }
  return settle(a, at, have, size);
}

void *arena_alloc(arena *a, size_t size) { return allocate(a, size, false); }

void *arena_alloc_zeroed(arena *a, size_t size) {
  void *block = arena_alloc(a, size);
  return block ? memset(block, 0, size) : NULL;
}

UNCHECKED void arena_free(arena *a, void *block) {
  if (!block) return;
  uint32_t at = position_of(a, block), units = units_at(a, at);
  POISON(block, room_in(units));
  a->used -= (size_t)units * UNIT;
  if (header_at(a, at)->units_and_flags & AFTER_FREE) {
    at -= *size_before(a, at);
    units += unfile_block(a, at);
  }
  free_span(a, at, units);
}

// Returns the block's span once it is at least `units`, or 0 if its upper neighbour is in the way.
static uint32_t stretch(arena *a, uint32_t at, uint32_t units) {
  uint32_t have = units_at(a, at), next = at + have;
  if (units <= have) return have;
  if (!within_limit(a, (size_t)(units - have) * UNIT)) return 0;
  if (next == a->top) return raise_top(a, units - have) ? units : 0;
  return is_free(a, next) && have + units_at(a, next) >= units ? have + unfile_block(a, next) : 0;
}

static void *resize(arena *a, void *block, size_t size, bool aligned) {
  if (!block) return allocate(a, size, aligned);
  if (size > a->map->reserved) return NULL;
  uint32_t at = position_of(a, block), had = units_at(a, at);
  uint32_t have = stretch(a, at, units_for(size));
  if (have) {
    POISON(block, room_in(had));
    a->used -= (size_t)had * UNIT;
    return settle(a, at, have, size);
  }
  void *moved = allocate(a, size, aligned);
  if (!moved) return NULL;
  UNPOISON(block, room_in(had));
  memcpy(moved, block, room_in(had));
  arena_free(a, block);
  return moved;
}

void *arena_resize(arena *a, void *block, size_t size) { return resize(a, block, size, false); }

void *arena_resize_aligned(arena *a, void *block, size_t size) {
  return resize(a, block, size, true);
}

arena *arena_create(heap *system, size_t limit) {
  // Where address space is rationed, leave half for the graphics driver, and settle for less.
  uint64_t share = memory_address_limit() / 2;
  size_t reserved = (size_t)(share < MAX_RESERVE ? share : MAX_RESERVE);
  for (; reserved > 8 * (size_t)COMMIT_STEP; reserved /= 2) {
    mapping *map = memory_reserve(reserved + SLACK);
    if (!map) continue;
    char *start = (char *)map + ARENA_PAGE;
    arena *a = (arena *)(start + (-(uintptr_t)start & (COMMIT_STEP - 1)));
    bool has_map = memory_commit(map, ARENA_PAGE);
    if (has_map) *map = (mapping){.system = system, .reserved = reserved};
    if (!has_map || !commit(map, a, sizeof *a)) {
      memory_release(map, reserved + SLACK);
      return NULL;
    }
    UNPOISON(a, sizeof *a);
    *a = (arena){.map = map, .limit = limit, .top = first_position};
    return a;
  }
  return NULL;
}

void arena_destroy(arena *a) {
  if (!a) return;
  mapping *map = a->map;
  UNPOISON(a, map->committed);
  memory_release(map, map->reserved + SLACK);
}

size_t arena_capacity(const arena *a) { return a->map->reserved; }

UNCHECKED void arena_set_tag(void *block, uint32_t tag) { ((uint32_t *)block)[-1] = tag; }
UNCHECKED uint32_t arena_tag(const void *block) { return ((const uint32_t *)block)[-1]; }

bool arena_contains(const arena *a, const void *address) {
  return (uintptr_t)address - (uintptr_t)a < arena_extent(a);
}

void arena_set_limit(arena *a, uint64_t limit) {
  a->limit = limit < SIZE_MAX / 2 ? limit : SIZE_MAX / 2;
}
size_t arena_limit(const arena *a) { return a->limit; }
size_t arena_used(const arena *a) { return a->used; }
size_t arena_extent(const arena *a) { return (size_t)a->top * UNIT - HEADER; }

static size_t round_up(size_t size, size_t step) { return (size + step - 1) / step * step; }

// The next free block after `at`, or from 0 the first, of those with at least `least` units.
UNCHECKED static uint32_t next_free_block(const arena *a, uint32_t at, uint32_t least) {
  if (at && header_at(a, at)->next_free) return header_at(a, at)->next_free;
  uint32_t list = at ? list_for(units_at(a, at)) + 1 : list_for(least);
  while (list < COUNT_OF(a->lists) && !a->lists[list]) list++;
  return list < COUNT_OF(a->lists) ? a->lists[list] : 0;
}

// The bytes of a free block between its links and its closing size.
static arena_gap inside_of(const arena *a, uint32_t at) {
  size_t start = (size_t)at * UNIT - HEADER, end = start + (size_t)units_at(a, at) * UNIT;
  return (arena_gap){start + sizeof(header), end - sizeof(uint32_t), at};
}

static arena_gap whole_pages_of(arena_gap span) {
  size_t end = span.end / ARENA_PAGE * ARENA_PAGE;
  return (arena_gap){round_up(span.start, ARENA_PAGE), end, span.block};
}

bool arena_next_gap(const arena *a, arena_gap *gap) {
  uint32_t at = next_free_block(a, gap->block, LEAST_GAP / UNIT);
  if (at) *gap = whole_pages_of(inside_of(a, at));
  return at != 0;
}

void arena_trim(arena *a) {
  char *state = arena_begin_access(a);
  for (uint32_t at = 0; (at = next_free_block(a, at, MIN_UNITS));) {
    arena_gap inside = inside_of(a, at), pages = whole_pages_of(inside);
    if (units_at(a, at) < LEAST_GAP / UNIT)
      memset(state + inside.start, 0, inside.end - inside.start);
    else
      memory_discard(state + pages.start, pages.end - pages.start);
  }
  arena_end_access(a);
  size_t end = round_up(arena_extent(a), COMMIT_STEP);
  memory_discard(state + end, a->map->committed - end);
}

void *arena_begin_access(arena *a) {
  UNPOISON(a, a->map->committed);
  return a;
}

void arena_end_access(arena *a) {
#ifdef __SANITIZE_ADDRESS__
  POISON(a + 1, a->map->committed - sizeof *a);
  for (uint32_t at = first_position; at != a->top; at += units_at(a, at))
    if (!is_free(a, at)) UNPOISON(contents_at(a, at), room_in(units_at(a, at)));
#else
  (void)a;
#endif
}

struct mirror **arena_follower(arena *a) {
  return &a->map->follower;
}

// A snapshot lists the gaps in order, and then holds the bytes that lie before each. The last gap
// is an empty one at the extent.
typedef struct snapshot_index {
  size_t count;
  arena_gap gaps[];
} snapshot_index;

size_t arena_snapshot_size(const arena *a) {
  size_t size = sizeof(snapshot_index) + sizeof(arena_gap) + arena_extent(a);
  for (arena_gap gap = {0}; arena_next_gap(a, &gap);) size -= gap.end - gap.start - sizeof gap;
  return size;
}

static int compare_gaps(const void *a, const void *b) {
  return ((const arena_gap *)a)->start < ((const arena_gap *)b)->start ? -1 : 1;
}

void arena_save(arena *a, void *snapshot) {
  snapshot_index *index = snapshot;
  index->count = 0;
  for (arena_gap gap = {0}; arena_next_gap(a, &gap);) index->gaps[index->count++] = gap;
  qsort(index->gaps, index->count, sizeof(arena_gap), compare_gaps);
  index->gaps[index->count++] = (arena_gap){.start = arena_extent(a), .end = arena_extent(a)};
  const char *state = arena_begin_access(a);
  char *saved = (char *)(index->gaps + index->count);
  for (size_t i = 0, at = 0; i < index->count; at = index->gaps[i++].end) {
    memcpy(saved, state + at, index->gaps[i].start - at);
    saved += index->gaps[i].start - at;
  }
  arena_end_access(a);
}

void arena_restore(arena *a, const void *snapshot) {
  const snapshot_index *index = snapshot;
  char *state = arena_begin_access(a);
  const char *saved = (const char *)(index->gaps + index->count);
  for (size_t i = 0, at = 0; i < index->count; at = index->gaps[i++].end) {
    memcpy(state + at, saved, index->gaps[i].start - at);
    saved += index->gaps[i].start - at;
  }
  arena_end_access(a);
}
