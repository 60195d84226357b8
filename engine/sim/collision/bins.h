// Circles sorted into the square bins of a grid, to find those near a point or a line.
//
// The bins of a row lie one after another, so a search reads a few spans of vectors. The grid
// covers where most of the circles are, and its edge bins take in all that lies beyond. Circles
// that are unusually large, or are added later, stay loose at the end, where every search reads
// them.
#pragma once

#include "base/lanes.h"
#include "sim/scratch.h"
#include "sim/world.h"

// Each array has room for a vector more. An x of NaN is never found.
typedef struct circle_list {
  float *xs, *ys, *reaches;
  uint32_t *ids;
  uint32_t count;
} circle_list;

typedef struct bins {
  circle_list circles;
  uint32_t sorted, room; // the first `sorted` circles are in bins
  uint32_t *starts;      // of each bin
  int32_t columns, rows;
  float left, top, size, per_pixel;
  float largest_reach; // in any bin
} bins;

// All points within `radius` of a segment.
typedef struct stroke {
  float start_x, start_y, x, y, radius;
} stroke;

static inline void circle_list_set(circle_list *list, uint32_t at, float x, float y, float reach,
                                   uint32_t id) {
  list->xs[at] = x;
  list->ys[at] = y;
  list->reaches[at] = reach;
  list->ids[at] = id;
}

// These two return false if memory is short. The list is empty, and lasts until the next is taken.
bool circle_list_take(circle_list *list, scratch *space, uint32_t most);
// Leaves room for `spare` more circles.
bool bins_fill(bins *b, const circle_list *from, uint32_t spare, heap *system, buffer *space);

// Bins that are not worth sorting: the list's own circles, all loose.
static inline bins bins_unsorted(circle_list list) { return (bins){list, .room = list.count}; }

// Never falls as the coordinate rises, however that rounds. NaN gives 0.
static inline int32_t bin_along(const bins *b, float offset, int32_t count) {
  float at = offset * b->per_pixel, last = (float)(count - 1);
  at = at > 0 ? at : 0;
  return (int32_t)(at < last ? at : last);
}

static inline int32_t bin_column(const bins *b, float x) {
  return bin_along(b, x - b->left, b->columns);
}
static inline int32_t bin_row(const bins *b, float y) { return bin_along(b, y - b->top, b->rows); }

// These add a pool's colliding objects, with slots for ids: those that are alive as they are now,
// or the circles around the paths of those that are moving.
WIDE_DECLARE(void, list_bodies, const pool *p, circle_list *to);
WIDE_DECLARE(void, list_paths, const pool *p, circle_list *to);

// The id of the circle whose centre is nearest, the lowest of equals, if that is within `range` and
// beats `*squared`, which it then sets. One a little beyond the range may come too. Else NO_SLOT.
WIDE_DECLARE(uint32_t, bins_nearest, const bins *b, float x, float y, float range, float *squared);

// Lists the ids of the circles that may touch the stroke, each once and in no order. It stops when
// it has more than `most`; `ids` needs room for a vector more. Returns how many.
WIDE_DECLARE(uint32_t, bins_near, const bins *b, const stroke *s, uint32_t *ids, uint32_t most);
