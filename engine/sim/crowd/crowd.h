// Pushing crowds apart.
//
// Every body counts as the circle around it. The members of a crowd are split into tiers by size,
// and each tier is sorted into a grid. Overlapping pairs are handed on in batches, and their pushes
// are summed as integers, so the order in which they are found does not matter.
#pragma once

#include "sim/collision/broad.h"

typedef uint32_t push __attribute__((vector_size(16), aligned(4))); // x, y and neighbours

typedef struct crowd_body {
  float size;
  float felt_size; // as others feel it; it rounds differently, and replays depend on that
  slot_id id;
  float blocked; // the part of its step that it loses
} crowd_body;

typedef struct crowd {
  // A row for each slot of each vector that has a moving object, in the order of record_of.
  four *motions; // x, y and the step of this tick
  crowd_body *bodies;
  push *pushes; // signed, in parts of the size
  uint32_t rows;

  uint32_t *members; // the rows that take part
  uint32_t count;
  float least_size, largest_size;
  float farthest; // of their coordinates

  uint32_t firsts[PAIR_ROOM], seconds[PAIR_ROOM], pair_count; // rows that may overlap
  uint64_t paired;                                            // so far
} crowd;

static inline bool crowd_overflowed(const crowd *c) { return 2 * c->paired > MAX_PAIRS; }

// Cells are a little over twice the largest size. They are hashed into buckets, so the grid has no
// edges, but cells side by side get buckets side by side: a stretch of a row is one run of entries.
// So that a run never wraps, the first row_step buckets are repeated after the last.
typedef struct crowd_tier {
  const uint32_t *members;
  uint32_t count;
  float largest_size, cell;
  uint32_t bucket_mask, row_step;
  uint32_t *homes, *points; // each member's bucket and entry
  uint32_t *starts;         // of each bucket's entries
  uint32_t *entries, *rows, *sorted_homes;
} crowd_tier;

// push_wide.c

WIDE_DECLARE(void, crowd_enlist, crowd *c, pool *p);
// Sums the pushes of the batch of pairs, and empties it.
WIDE_DECLARE(void, crowd_push, crowd *c);
// For the pools in the order that they were enlisted. Returns the next pool's first row.
WIDE_DECLARE(uint32_t, crowd_move, const crowd *c, pool *p, uint32_t first, float strength);

// neighbours_wide.c

WIDE_DECLARE(void, crowd_sort_tier, const crowd *c, crowd_tier *tier);
WIDE_DECLARE(void, crowd_pair_within, crowd *c, const crowd_tier *tier);
WIDE_DECLARE(void, crowd_pair_across, crowd *c, const crowd_tier *askers, const crowd_tier *tier);
