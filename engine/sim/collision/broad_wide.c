#include "sim/collision/broad.h"

#include "sim/collision/body_lanes.h"
#include "sim/collision/long_bodies.h"
#include "sim/collision/stroke_lanes.h"

uint32_t WIDE_NAME(list_targets)(const pool *p, float margin, float other_reach, target *to) {
  bool only_circles = pool_has_only_circles(p), plain = pool_is_plain(p) && !p->links[LINK_OWNER];
  const float *xs = p->columns[pool_world_field(p, FIELD_X)];
  const float *ys = p->columns[pool_world_field(p, FIELD_Y)];
  const float *start_xs = p->columns[FIELD_START_X], *start_ys = p->columns[FIELD_START_Y];
  uint32_t count = 0;
  FOR_LANES (row, p, MASK_MOVING) {
    circles all = path_circles(p, row, only_circles);
    floats extent = body_extents(p, row, only_circles);
    ints recheck = bits_to_mask(plain ? pool_mask_bits(p, MASK_RECHECK_CONTACTS, row) : ALL_LANES);
    uint32_t long_ones = only_circles ? 0 : long_bits(p, row, other_reach);
    float extents[LANES], reaches[LANES];
    store(extents, choose(recheck, -extent, extent));
    // The slack covers the rounding of the float tests, which are only there to reject.
    store(reaches,
          all.reach + margin * 1.0001f + 0.01f + (magnitude(all.x) + magnitude(all.y)) * 1e-6f);
    for (uint32_t bits = colliding_bits(p, MASK_MOVING, row); bits; bits &= bits - 1) {
      uint32_t lane = (uint32_t)__builtin_ctz(bits), slot = row + lane;
      to[count++] = (target){start_xs[slot],
                             start_ys[slot],
                             xs[slot],
                             ys[slot],
                             extents[lane],
                             reaches[lane],
                             slot_id_of(p->type, slot),
                             (long_ones >> lane & 1) * LONG_TIER};
    }
  }
  return count;
}

WIDE_INLINE uint32_t overlapping_bits(circles a, circles b) {
  floats dx = a.x - b.x, dy = a.y - b.y, reach = a.reach + b.reach;
  return bits_at_most(dx * dx + dy * dy, reach * reach);
}

// Those of the `bits` that are long, and whose stroke passes the target by.
static uint32_t passing_bits(pool *p, uint32_t row, uint32_t bits, const target *t) {
  bits &= long_bits(p, row, t->reach);
  FOR_BITS (lane, bits) {
    stroke around = stroke_around((object){p, row + (uint32_t)lane}, 0);
    stroke_test test = stroke_test_of(&around);
    if (bits_near_stroke(&test, splat(target_centre_x(t)), splat(target_centre_y(t)),
                         splat(t->reach)))
      bits &= ~(1U << lane);
  }
  return bits;
}

void WIDE_NAME(scan_for_target)(const target *t, uint32_t index, pair_sink *sink) {
  const pool *p = sink->scanned;
  const float *xs = p->columns[pool_world_field(p, FIELD_X)];
  const float *ys = p->columns[pool_world_field(p, FIELD_Y)];
  bool only_circles = pool_has_only_circles(p);
  bool one_size =
      only_circles && !p->columns[FIELD_RADIUS] && !p->columns[pool_world_field(p, FIELD_SCALE)];
  circles around = {splat(target_centre_x(t)), splat(target_centre_y(t)), splat(t->reach)};
  floats size = body_extents(p, 0, only_circles), travel = splat(p->travel);
  // Backwards, since movement has left the last rows in the cache, and wants the first ones next.
  for (uint32_t first = p->rows; first;) {
    first -= BLOCK_ROWS;
    uint64_t moving = p->masks[MASK_MOVING][first / BLOCK_ROWS], near = 0;
    if (!moving) continue;
      // Most blocks are rejected on their end positions alone, which halves the memory read.
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
      if (!one_size) size = body_extents(p, first + lane, only_circles);
      circles ends = {load(xs + first + lane), load(ys + first + lane), (size + travel) * 1.0001f};
      near |= (uint64_t)overlapping_bits(ends, around) << lane;
    }
    for (near &= moving; near;) {
      uint32_t lane = (uint32_t)__builtin_ctzll(near) / LANES * LANES, row = first + lane;
      near &= ~((uint64_t)ALL_LANES << lane);
      uint32_t bits = overlapping_bits(path_circles(p, row, only_circles), around) &
                      colliding_bits(p, MASK_MOVING, row);
      if (!only_circles) bits ^= passing_bits(sink->scanned, row, bits, t);
      for (; bits; bits &= bits - 1)
        pair_sink_offer(sink, row + (uint32_t)__builtin_ctz(bits), index);
    }
  }
}
