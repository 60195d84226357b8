// A spatial index for each large pool that is queried often. It only makes answers come sooner.
//
// It is built once scanning the pool has cost as much as building would, and lasts until many
// objects change at once, as they do in movement. Single changes come from the pool's log.
#pragma once

#include "sim/collision/bins.h"

// Where more than this are near, scanning the pool finds them as quickly, and in order.
enum { MAX_NEAR = 256 };

typedef struct spatial_index {
  bool built;
  bins bins;
  uint32_t *entries; // by slot: its place among the circles, or NO_SLOT
  buffer bin_space, entry_space;
  uint64_t changes;             // the pool's, when last asked
  uint32_t rows;                // likewise
  uint32_t asked, asked_before; // since many changed, and the time before that
  uint32_t built_count;         // of circles
  uint64_t wasted;              // on reading those added since

  // The last stroke asked about, and the slots near it in order. It holds from `valid_from` on.
  stroke probe;
  uint32_t near[MAX_NEAR + MAX_LANES], near_count, valid_from;
} spatial_index;

// It lies outside the arena.
typedef struct spatial_indexes {
  scratch *space;
  buffer all; // by type
  uint32_t count;
  uint32_t scans; // made before there were any
} spatial_indexes;

// The pool's index, up to date; or NULL, and then the pool is to be scanned. `counts` is false for
// the later steps of one query.
spatial_index *index_of(spatial_indexes *indexes, const world *w, const pool *p, bool counts);

// Whether the index has listed the slots near the stroke, from `from` on. If not, they are too
// many.
bool index_list_near(spatial_index *index, const world *w, const stroke *probe, uint32_t from);

// For when the world has been replaced by a snapshot.
void indexes_forget(spatial_indexes *indexes);
void indexes_free(spatial_indexes *indexes);
