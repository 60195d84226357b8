// The broad phase's grid. A target is filed under every cell from which an ordinary scanned body
// could reach it, so such a body reads one cell. Cells are hashed into buckets, so the grid has no
// edges and far outliers cost nothing.
#pragma once

#include "sim/collision/broad.h"

typedef struct grid {
  const target *targets; // all tiers
  uint32_t first, count; // this tier's
  float ordinary_reach;  // a scanned body up to this size reads one cell
  float largest_reach;   // of a target
  float units_per_pixel;
  uint32_t row_step, bucket_mask;
  uint32_t *starts; // of each bucket's entries
  uint32_t *entries;
  uint32_t *indexes; // of the entries' targets
} grid;

// Sorts the tier's targets into buckets. False if memory is short.
WIDE_DECLARE(bool, fill_grid, grid *g, scratch *space);
// Leaves out the long bodies, if it is given room to list their slots in. Returns how many.
WIDE_DECLARE(uint32_t, scan_grid, const grid *g, pair_sink *sink, uint32_t *long_slots);
