// What kernels need to know of bodies.
#pragma once

#include "sim/collision/body.h"
#include "sim/pool_lanes.h"

// At least as far as each body reaches from its centre.
WIDE_INLINE floats head_extents(const pool *p, uint32_t row, bool only_circles) {
  floats extent = pool_values(p, FIELD_RADIUS, row);
  if (!only_circles) {
    floats width = pool_values(p, FIELD_WIDTH, row), height = pool_values(p, FIELD_HEIGHT, row);
    extent = choose(width + height > 0, square_root(width * width + height * height) * 0.5f,
                    extent + pool_values(p, FIELD_LENGTH, row) * 0.5f);
  }
  return extent * pool_world_values(p, FIELD_SCALE, row);
}

// The same with its trail.
WIDE_INLINE floats body_extents(const pool *p, uint32_t row, bool only_circles) {
  floats extent = head_extents(p, row, only_circles);
  if (only_circles || !p->traits.trail.collides) return extent;
  return extent + pool_values(p, FIELD_TRAIL_REACH, row);
}

// Which bodies are long and thin, so that the circle around one is far wider than the strip in
// which a body of `other_reach` could touch it.
WIDE_INLINE uint32_t long_bits(const pool *p, uint32_t row, float other_reach) {
  floats width = pool_values(p, FIELD_WIDTH, row), height = pool_values(p, FIELD_HEIGHT, row);
  floats scale = pool_world_values(p, FIELD_SCALE, row);
  ints box = width + height > 0;
  floats length = choose(box, greater(width, height), pool_values(p, FIELD_LENGTH, row)) * scale;
  if (p->traits.trail.collides) length += pool_values(p, FIELD_TRAIL_REACH, row);
  floats radius = choose(box, lesser(width, height) / 2, pool_values(p, FIELD_RADIUS, row)) * scale;
  return mask_to_bits((length > 8 * (radius + other_reach)) & (length < 1e15f));
}

// Those in the mask that have `collides` on.
WIDE_INLINE uint32_t colliding_bits(const pool *p, pool_mask which, uint32_t row) {
  return pool_mask_bits(p, which, row) &
         bits_at_most(splat(1), pool_values(p, FIELD_COLLIDES, row));
}

typedef struct circles {
  floats x, y, reach;
} circles;

// The circles around this tick's whole paths.
WIDE_INLINE circles path_circles(const pool *p, uint32_t row, bool only_circles) {
  floats start_x = load(p->columns[FIELD_START_X] + row);
  floats start_y = load(p->columns[FIELD_START_Y] + row);
  floats dx = (pool_world_values(p, FIELD_X, row) - start_x) * 0.5f;
  floats dy = (pool_world_values(p, FIELD_Y, row) - start_y) * 0.5f;
  floats reach = body_extents(p, row, only_circles) + square_root(dx * dx + dy * dy);
  return (circles){start_x + dx, start_y + dy, reach * 1.0001f};
}
