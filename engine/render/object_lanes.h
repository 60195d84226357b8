// What drawing reads from a pool, LANES objects at a time.
#pragma once

#include "render/pool_quads.h"
#include "render/sprite_lanes.h"
#include "sim/pool_lanes.h"

WIDE_INLINE const float *world_column(const pool *p, field local) {
  return p->columns[pool_world_field(p, local)];
}

// The live objects of the range, in the block that starts at this row.
WIDE_INLINE uint64_t live_in_block(const pool *p, slot_range slots, uint32_t block) {
  uint64_t live = p->masks[MASK_ALIVE][block / BLOCK_ROWS];
  if (block < slots.from) live &= UINT64_MAX << (slots.from - block);
  return slots.to - block < BLOCK_ROWS ? live & ~(UINT64_MAX << (slots.to - block)) : live;
}

// Over the first rows of vectors. The low bits of `live` are the range's live objects in each.
#define FOR_RANGE(row, live, p, slots)                                                             \
  for (uint32_t row##_block = (slots).from / BLOCK_ROWS * BLOCK_ROWS; row##_block < (slots).to;    \
       row##_block += BLOCK_ROWS)                                                                  \
    for (uint64_t live = live_in_block(p, slots, row##_block), (row) = row##_block; (live);        \
         (live) >>= LANES, (row) += LANES)

WIDE_INLINE uint32_t shown_bits(uint64_t live, const float *visible, uint32_t row) {
  return live & (visible ? mask_to_bits(load(visible + row) != 0) : ALL_LANES);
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

enum { ORDER_STEPS_PER_PIXEL = 16 };

WIDE_INLINE uints keys_by_y(floats y) {
  return (uints)to_ints(clamp(y * ORDER_STEPS_PER_PIXEL, splat(-0x1p30f), splat(0x1p30f))) +
         (1U << 30);
}

// A capsule's sprite lies along it.
static inline bool pool_faces(const pool *p) {
  return p->traits.face || (p->traits.stretch && pool_uses(p, FIELD_LENGTH));
}
