#include "sim/collision/bins.h"

#include "sim/collision/body_lanes.h"
#include "sim/collision/stroke_lanes.h"

WIDE_INLINE void append(circle_list *to, circles all, uint32_t row, uint32_t bits) {
  store_chosen((uint32_t *)to->xs + to->count, (uints)all.x, bits);
  store_chosen((uint32_t *)to->ys + to->count, (uints)all.y, bits);
  store_chosen((uint32_t *)to->reaches + to->count, (uints)all.reach, bits);
  to->count += store_chosen(to->ids + to->count, lane_numbers() + row, bits);
}

void WIDE_NAME(list_bodies)(const pool *p, circle_list *to) {
  bool only_circles = pool_has_only_circles(p);
  FOR_LANES (row, p, MASK_ALIVE) {
    circles all = {pool_world_values(p, FIELD_X, row), pool_world_values(p, FIELD_Y, row),
                   body_extents(p, row, only_circles)};
    append(to, all, row, colliding_bits(p, MASK_ALIVE, row));
  }
}

void WIDE_NAME(list_paths)(const pool *p, circle_list *to) {
  bool only_circles = pool_has_only_circles(p);
  FOR_LANES (row, p, MASK_MOVING)
    append(to, path_circles(p, row, only_circles), row, colliding_bits(p, MASK_MOVING, row));
}

// The best so far in each lane. Distances are never negative, so their bits sort as they do, and
// those of NaN come last.
typedef struct leaders {
  uints squared, ids;
} leaders;

WIDE_INLINE void compete(leaders *best, const circle_list *all, uint32_t at, uint32_t end, float x,
                         float y) {
  do {
    floats dx = load(all->xs + at) - x, dy = load(all->ys + at) - y;
    uints squared = (uints)(dx * dx + dy * dy), ids = load_uints(all->ids + at);
    squared |= (uints)(lane_numbers() >= end - at);
    ints wins = (squared < best->squared) | ((squared == best->squared) & (ids < best->ids));
    best->squared = (uints)choose(wins, (floats)squared, (floats)best->squared);
    best->ids = (uints)choose(wins, (floats)ids, (floats)best->ids);
  } while ((at += LANES) < end);
}

// Searches a square around the point, and a larger one unless that held a circle nearer than its
// sides.
uint32_t WIDE_NAME(bins_nearest)(const bins *b, float x, float y, float range, float *squared) {
  leaders best = {(uints)splat(INFINITY), {0}};
  if (b->sorted < b->circles.count) compete(&best, &b->circles, b->sorted, b->circles.count, x, y);
  float slack = (fabsf(x) + fabsf(y)) * 1e-6f + 1e-15f, least;
  for (float half = b->size / 2;;) {
    bool last = half >= range;
    float out = (last ? range : half) * 1.0001f + slack;
    int32_t left = bin_column(b, x - out), right = bin_column(b, x + out);
    int32_t top = bin_row(b, y - out), bottom = bin_row(b, y + out);
    for (int32_t row = top; row <= bottom; row++) {
      const uint32_t *starts = b->starts + (size_t)row * (size_t)b->columns;
      compete(&best, &b->circles, starts[left], starts[right + 1], x, y);
    }
    least = ((floats)((uints){0} + least_lane(best.squared)))[0];
    last |= right - left + 1 == b->columns && bottom - top + 1 == b->rows;
    if (last || least <= half * half) break;
    half = least < INFINITY ? sqrtf(least) * 1.0001f + 1e-15f : half * 3;
  }
  if (!(least < *squared)) return NO_SLOT;
  *squared = least;
  return least_lane(best.ids | (uints)(best.squared != (uints)splat(least)));
}

typedef struct listing {
  const circle_list *all;
  stroke_test test;
  uint32_t *ids;
  uint32_t count, most;
} listing;

WIDE_INLINE void list_span(listing *l, uint32_t at, uint32_t end) {
  for (; at < end && l->count <= l->most; at += LANES) {
    uint32_t bits = bits_near_stroke(&l->test, load(l->all->xs + at), load(l->all->ys + at),
                                     load(l->all->reaches + at));
    l->count +=
        store_chosen(l->ids + l->count, load_uints(l->all->ids + at), bits & first_bits(end - at));
  }
}

WIDE_INLINE double between(double value, double low, double high) {
  return value > low ? (value < high ? value : high) : low;
}

uint32_t WIDE_NAME(bins_near)(const bins *b, const stroke *s, uint32_t *ids, uint32_t most) {
  listing l = {&b->circles, stroke_test_of(s), .most = most};
  l.ids = ids;
  list_span(&l, b->sorted, b->circles.count);
  if (!b->sorted) return l.count;
  bool falls = s->y >= s->start_y;
  double x = falls ? s->start_x : s->x, top = falls ? s->start_y : s->y;
  double run = (falls ? s->x : s->start_x) - x, drop = (falls ? s->y : s->start_y) - top;
  double out =
      (l.test.reach + b->largest_reach) * 1.001 + (fabs(x) + fabs(top) + fabs(run) + drop) * 1e-6;
  int32_t last = bin_row(b, (float)(top + drop + out));
  for (int32_t row = bin_row(b, (float)(top - out)); row <= last && l.count <= most; row++) {
    // The part of the segment that comes near this row, with half a row to spare for rounding.
    double from = 0, to = 1, edge = b->top + (double)row * b->size - top;
    if (drop > b->size && row > 0) from = between((edge - b->size * 0.5 - out) / drop, 0, 1);
    if (drop > b->size && row < b->rows - 1)
      to = between((edge + b->size * 1.5 + out) / drop, 0, 1);
    double west = x + run * (run < 0 ? to : from), east = x + run * (run < 0 ? from : to);
    const uint32_t *starts = b->starts + (size_t)row * (size_t)b->columns;
    list_span(&l, starts[bin_column(b, (float)(west - out))],
              starts[bin_column(b, (float)(east + out)) + 1]);
  }
  return l.count;
}
