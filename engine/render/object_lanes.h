// What drawing reads from a pool, LANES objects at a time.
#pragma once

#include "render/pool_quads.h"
#include "render/sprite_lanes.h"
#include "sim/pool_lanes.h"

WIDE_INLINE const float *world_column(const pool *p, field local) {
  return p->columns[pool_world_field(p, local)];
}

// The first row of each vector that may hold a live object of the range.
#define FOR_RANGE(row, p, slots)                                                                   \
  for (uint32_t row = pool_next_lanes(p, MASK_ALIVE, (slots).from / LANES * LANES);                \
       (row) < (slots).to; (row) = pool_next_lanes(p, MASK_ALIVE, (row) + LANES))

WIDE_INLINE uint32_t shown_bits(const pool *p, const float *visible, slot_range slots,
                                uint32_t row) {
  uint32_t shown = pool_mask_bits(p, MASK_ALIVE, row);
  if (row < slots.from) shown &= ~first_bits(slots.from - row);
  if (row + LANES > slots.to) shown &= first_bits(slots.to - row);
  return visible ? shown & mask_to_bits(load(visible + row) != 0) : shown;
}

WIDE_INLINE floats behind(floats now, floats start, float lag) {
  return lag == 0 ? now : now + (start - now) * lag;
}

// In a pixel game, what stands still is rounded in the world, so it keeps its place among its
// neighbours. What moves is rounded from the camera, so it does not shake while that follows it.
WIDE_INLINE floats drawn_positions(const viewpoint *seen, int axis, floats now, floats start,
                                   ints jumped) {
  floats at = behind(now, start, seen->lag);
  if (!seen->pixels) return at;
  return choose((now != start) | jumped,
                round_half_up(at - seen->camera[axis]) + seen->shown_camera[axis],
                round_half_up(at));
}

enum { ORDER_STEPS_PER_PIXEL = 64 };

WIDE_INLINE uints keys_by_y(floats y) {
  return (uints)to_ints(clamp(y * ORDER_STEPS_PER_PIXEL, splat(-0x1p30f), splat(0x1p30f))) +
         (1U << 30);
}

// A capsule's sprite lies along it.
static inline bool pool_faces(const pool *p) {
  return p->traits.face || (p->traits.stretch && pool_uses(p, FIELD_LENGTH));
}
