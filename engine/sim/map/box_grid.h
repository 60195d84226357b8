// Finds the upright boxes near a place. Each is filed under every cell that it covers, and cells
// are hashed into buckets, so the grid has no edges.
#pragma once

#include "base/arena.h"

typedef struct rect {
  float left, top, right, bottom;
} rect;

static inline bool rects_meet(rect a, rect b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool rects_equal(rect a, rect b) {
  return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline rect rect_grown(rect b, float by) {
  return (rect){b.left - by, b.top - by, b.right + by, b.bottom + by};
}

static inline rect rect_union(rect a, rect b) {
  return (rect){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

#define GRID_ROW_STEP 0x9E3779B1U
#define FARTHEST_CELL 0x1p21f

// It starts zeroed.
typedef struct box_grid {
  const rect *boxes;
  uint32_t count;
  float cell;
  uint32_t bucket_mask;
  uint32_t *near;    // by bucket: whether a box is within half a cell. The start of the one block
  uint32_t *starts;  // of each bucket's entries. One more bucket has the boxes too large to file
  uint32_t *entries; // indexes of boxes
} box_grid;

// The boxes must outlast the grid. False if the arena is full; the grid is then empty.
bool box_grid_fill(box_grid *g, arena *memory, const rect *boxes, uint32_t count);

// Visits each box that meets the area, and may do so more than once.
void box_grid_visit(const box_grid *g, rect area, void (*visit)(void *user, uint32_t index),
                    void *user);
