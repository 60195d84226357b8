#include "sim/map/box_grid.h"

#include "base/wide.h"

enum { MOST_CELLS = 256 }; // of a box that is filed, or an area that is looked up

typedef struct cell_range {
  int32_t left, top, right, bottom;
} cell_range;

// Cells are centred on whole multiples of their size, as kernels round.
static cell_range cells_of(const box_grid *g, rect b) {
  floats at = (floats){b.left, b.top, b.right, b.bottom} / g->cell;
  ints cell = to_ints(round_nearest(clamp(at, splat(-FARTHEST_CELL), splat(FARTHEST_CELL))));
  return (cell_range){cell[0], cell[1], cell[2], cell[3]};
}

static int64_t cell_count(cell_range r) {
  return (int64_t)(r.right - r.left + 1) * (r.bottom - r.top + 1);
}

static uint32_t bucket_of(const box_grid *g, int32_t column, int32_t row) {
  return ((uint32_t)column + (uint32_t)row * GRID_ROW_STEP) & g->bucket_mask;
}

#define FOR_CELLS(column, row, range)                                                              \
  for (int32_t row = (range).top; (row) <= (range).bottom; (row)++)                                \
    for (int32_t column = (range).left; (column) <= (range).right; (column)++)

// Counts the box in its buckets, or once that is done, enters it there.
static void file(box_grid *g, uint32_t index, bool enters) {
  cell_range cells = cells_of(g, g->boxes[index]);
  bool large = cell_count(cells) > MOST_CELLS;
  if (large) cells = (cell_range){0};
  FOR_CELLS(column, row, cells) {
    uint32_t *start = &g->starts[large ? g->bucket_mask + 1 : bucket_of(g, column, row)];
    if (enters)
      g->entries[--*start] = index;
    else
      ++*start;
  }
  if (large || !enters) return;
  cells = cells_of(g, rect_grown(g->boxes[index], g->cell / 2));
  FOR_CELLS(column, row, cells) g->near[bucket_of(g, column, row)] = true;
}

bool box_grid_fill(box_grid *g, arena *memory, const rect *boxes, uint32_t count) {
  g->count = 0;
  if (!count) return true;
  double sizes = 0;
  for (const rect *b = boxes; b < boxes + count; b++)
    sizes += fminf(fmaxf(fmaxf(b->right - b->left, b->bottom - b->top), 32), 256);
  g->cell = (float)(sizes / count);
  size_t entries = 0, buckets = 1024;
  for (uint32_t i = 0; i < count; i++) {
    int64_t cells = cell_count(cells_of(g, boxes[i]));
    entries += cells > MOST_CELLS ? 1 : (size_t)cells;
  }
  if (entries > 1 << 26) return false;
  while (buckets < 4 * entries) buckets *= 2;
  uint32_t *block = arena_resize(memory, g->near, (2 * buckets + 2 + entries) * sizeof *block);
  if (!block) return false;
  memset(block, 0, (2 * buckets + 2) * sizeof *block);
  *g = (box_grid){boxes,
                  count,
                  g->cell,
                  (uint32_t)buckets - 1,
                  block,
                  block + buckets,
                  block + 2 * buckets + 2};
  for (uint32_t i = 0; i < count; i++) file(g, i, false);
  for (uint32_t bucket = 0, sum = 0; bucket <= buckets + 1; bucket++)
    g->starts[bucket] = sum += g->starts[bucket];
  for (uint32_t i = count; i--;) file(g, i, true);
  return true;
}

void box_grid_visit(const box_grid *g, rect area, void (*visit)(void *user, uint32_t index),
                    void *user) {
  if (!g->count) return;
  cell_range cells = cells_of(g, area);
  if (cell_count(cells) > MOST_CELLS || cell_count(cells) > g->count) {
    for (uint32_t i = 0; i < g->count; i++)
      if (rects_meet(g->boxes[i], area)) visit(user, i);
    return;
  }
  FOR_CELLS(column, row, cells) {
    const uint32_t *span = g->starts + bucket_of(g, column, row);
    for (uint32_t at = span[0]; at < span[1]; at++) {
      rect found = g->boxes[g->entries[at]];
      if (!rects_meet(found, area)) continue;
      cell_range its = cells_of(g, found); // it is visited in the first cell that they share
      if ((column == cells.left || column == its.left) && (row == cells.top || row == its.top))
        visit(user, g->entries[at]);
    }
  }
  const uint32_t *large = g->starts + g->bucket_mask + 1;
  for (uint32_t at = large[0]; at < large[1]; at++)
    if (rects_meet(g->boxes[g->entries[at]], area)) visit(user, g->entries[at]);
}
