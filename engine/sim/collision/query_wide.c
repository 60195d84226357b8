#include "sim/collision/query.h"

#include "sim/collision/body_lanes.h"
#include "sim/collision/stroke_lanes.h"

uint32_t WIDE_NAME(nearest_slot)(const pool *p, float x, float y, float *squared) {
  uint32_t best = NO_SLOT;
  float least = *squared;
  FOR_LANES (row, p, MASK_ALIVE) {
    floats dx = pool_world_values(p, FIELD_X, row) - x, dy = pool_world_values(p, FIELD_Y, row) - y;
    floats all = dx * dx + dy * dy;
    uint32_t bits = mask_to_bits(all < least) & colliding_bits(p, MASK_ALIVE, row);
    for (; bits; bits &= bits - 1) {
      int lane = __builtin_ctz(bits);
      if (all[lane] >= least) continue;
      least = all[lane];
      best = row + (uint32_t)lane;
    }
  }
  *squared = least;
  return best;
}

uint32_t WIDE_NAME(next_slot_near)(const pool *p, const stroke *probe, uint32_t from) {
  bool only_circles = pool_has_only_circles(p);
  stroke_test test = stroke_test_of(probe);
  for (uint32_t row = pool_next_lanes(p, MASK_ALIVE, from / LANES * LANES); row < p->rows;
       row = pool_next_lanes(p, MASK_ALIVE, row + LANES)) {
    uint32_t bits =
        bits_near_stroke(&test, pool_world_values(p, FIELD_X, row),
                         pool_world_values(p, FIELD_Y, row), body_extents(p, row, only_circles));
    if (!bits) continue;
    bits &= colliding_bits(p, MASK_ALIVE, row) & (row < from ? ~0U << (from - row) : ~0U);
    if (bits) return row + (uint32_t)__builtin_ctz(bits);
  }
  return NO_SLOT;
}
