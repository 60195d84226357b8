// The broad phase: finds the pairs whose paths come near each other, with circles around them.
//
// One side, the targets, is sorted into tiers by size. The other side is scanned from its columns.
// A tier with few targets is tested directly. Any other gets a grid, in which a target is filed
// under every cell from where an ordinary scanned body could reach it, so that body reads one cell.
#pragma once

#include "base/lanes.h"
#include "sim/body.h"
#include "sim/scratch.h"

typedef struct target {
  float x, y, reach; // the circle around the body's whole path, with the rule's margin
  uint32_t tier;
  slot_id id;
  body body;
} target;

enum { PAIR_BATCH = 1024 };

// Collects pairs of a scanned slot and a target's index, and hands them on in batches.
typedef struct pair_sink {
  uint32_t slots[PAIR_BATCH + MAX_LANES], targets[PAIR_BATCH + MAX_LANES];
  uint32_t count;
  pool *scanned;
  const target *all_targets;
  void (*take)(struct pair_sink *sink);
} pair_sink;

// Offers every pair of moving, colliding objects that may come within `margin`, each once and in
// no fixed order. False if memory is short.
bool broad_find_pairs(const world *w, uint32_t scanned, uint32_t targets, float margin,
                      scratch *space, pair_sink *sink);

static inline void pair_sink_drain(pair_sink *sink) {
  if (sink->count) sink->take(sink);
  sink->count = 0;
}

// Cells are hashed into buckets, so the grid has no edges and far outliers cost nothing.
typedef struct grid {
  float per_pixel;      // cells
  float ordinary_reach; // a scanned body up to this size reads one cell
  uint32_t row_step, bucket_mask;
  const uint32_t *starts; // of each bucket's entries
  const float *xs, *ys, *reaches;
  const uint32_t *indexes; // of the targets
  uint32_t first, count;   // the tier's targets
} grid;

#define FARTHEST_CELL 1e9f

// Shifted so that rounding toward zero makes no double cell near the origin.
static inline int32_t grid_cell(const grid *g, float at) {
  float cell = at * g->per_pixel + 4096;
  cell = cell > -FARTHEST_CELL ? cell : -FARTHEST_CELL;
  return (int32_t)(cell < FARTHEST_CELL ? cell : FARTHEST_CELL);
}

static inline uint32_t grid_bucket(const grid *g, int32_t column, int32_t row) {
  return ((uint32_t)column + (uint32_t)row * g->row_step) & g->bucket_mask;
}

typedef struct cell_range {
  int32_t left, top, right, bottom;
} cell_range;

static inline cell_range grid_cells(const grid *g, float x, float y, float reach) {
  return (cell_range){grid_cell(g, x - reach), grid_cell(g, y - reach), grid_cell(g, x + reach),
                      grid_cell(g, y + reach)};
}

WIDE_DECLARE(void, scan_for_target, const target *t, uint32_t index, pair_sink *sink);
WIDE_DECLARE(void, scan_grid, const grid *g, pair_sink *sink);
