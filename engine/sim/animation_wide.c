#include "sim/animation_lanes.h"

uint32_t WIDE_NAME(next_animation_end)(const pool *p, uint32_t from) {
  const playback playing = playback_of(p);
  for (uint32_t row = pool_next_lanes(p, MASK_ALIVE, from / LANES * LANES); row < p->rows;
       row = pool_next_lanes(p, MASK_ALIVE, row + LANES)) {
    ints over = animations_over(&playing, row);
    uint32_t bits = mask_to_bits(over & (pool_values(p, FIELD_ANIMATION_ENDED, row) == 0)) &
                    pool_mask_bits(p, MASK_ALIVE, row) & (row < from ? ~0U << (from - row) : ~0U);
    if (bits) return row + (uint32_t)__builtin_ctz(bits);
  }
  return NO_SLOT;
}
