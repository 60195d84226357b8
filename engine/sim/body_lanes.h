// What kernels need to know of bodies.
#pragma once

#include "sim/pool_lanes.h"

static inline bool pool_has_only_circles(const pool *p) {
  return !pool_uses(p, FIELD_LENGTH) && !pool_uses(p, FIELD_WIDTH) && !pool_uses(p, FIELD_HEIGHT);
}

// At least as far as each body reaches from its centre.
WIDE_INLINE floats body_extents(const pool *p, uint32_t row, bool only_circles) {
  floats extent = pool_values(p, FIELD_RADIUS, row);
  if (!only_circles) {
    floats width = pool_values(p, FIELD_WIDTH, row), height = pool_values(p, FIELD_HEIGHT, row);
    extent = greater(extent + pool_values(p, FIELD_LENGTH, row) * 0.5f,
                     square_root(width * width + height * height) * 0.5f);
  }
  return extent * pool_world_values(p, FIELD_SCALE, row);
}

// Those in the mask that have `collides` on.
WIDE_INLINE uint32_t colliding_bits(const pool *p, pool_mask which, uint32_t row) {
  return pool_mask_bits(p, which, row) &
         bits_at_most(splat(1), pool_values(p, FIELD_COLLIDES, row));
}
