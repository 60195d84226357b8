#include "sim/collision/query.h"

#include "sim/collision/body_lanes.h"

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

uint32_t WIDE_NAME(next_slot_near)(const pool *p, const body *probe, uint32_t from) {
  bool only_circles = pool_has_only_circles(p);
  float along_x = probe->x - probe->start_x, along_y = probe->y - probe->start_y;
  float length_squared = along_x * along_x + along_y * along_y;
  float per_squared = length_squared > 1e-12f ? 1 / length_squared : 0;
  // The slack covers rounding, since this is only here to reject.
  float reach = probe->radius + 0.01f + sqrtf(length_squared) * 1e-5f;
  for (uint32_t row = pool_next_lanes(p, MASK_ALIVE, from / LANES * LANES); row < p->rows;
       row = pool_next_lanes(p, MASK_ALIVE, row + LANES)) {
    floats dx = pool_world_values(p, FIELD_X, row) - probe->start_x;
    floats dy = pool_world_values(p, FIELD_Y, row) - probe->start_y;
    floats share = clamp((dx * along_x + dy * along_y) * per_squared, splat(0), splat(1));
    dx -= share * along_x;
    dy -= share * along_y;
    floats both = (body_extents(p, row, only_circles) + reach) * 1.0001f;
    uint32_t bits = bits_at_most(dx * dx + dy * dy, both * both);
    if (!bits) continue;
    bits &= colliding_bits(p, MASK_ALIVE, row) & (row < from ? ~0U << (from - row) : ~0U);
    if (bits) return row + (uint32_t)__builtin_ctz(bits);
  }
  return NO_SLOT;
}
