// Reading a pool's rows LANES at a time, in kernels.
#pragma once

#include "base/wide.h"
#include "sim/pool.h"

WIDE_INLINE floats pool_values(const pool *p, field f, uint32_t row) {
  return p->columns[f] ? load(p->columns[f] + row) : splat(p->defaults[f]);
}

WIDE_INLINE floats pool_world_values(const pool *p, field local, uint32_t row) {
  return pool_values(p, pool_world_field(p, local), row);
}

WIDE_INLINE uint32_t pool_mask_bits(const pool *p, pool_mask which, uint32_t row) {
  return (uint32_t)(p->masks[which][row / BLOCK_ROWS] >> row % BLOCK_ROWS) & ALL_LANES;
}

// In ticks.
WIDE_INLINE floats pool_ages(const pool *p, uint32_t row) {
  return greater(to_floats((ints)(p->step - load_uints(p->indexes[INDEX_BIRTH] + row))), splat(0));
}

// The first row of the next vector, from `row` on, with any bit in the mask; p->rows if none has.
WIDE_INLINE uint32_t pool_next_lanes(const pool *p, pool_mask which, uint32_t row) {
  if (row < p->rows && pool_mask_bits(p, which, row)) return row;
  uint32_t slot = pool_next(p, which, row);
  return slot == NO_SLOT ? p->rows : slot / LANES * LANES;
}

#define FOR_LANES(row, p, which)                                                                   \
  for (uint32_t row = pool_next_lanes(p, which, 0); (row) < (p)->rows;                             \
       (row) = pool_next_lanes(p, which, (row) + LANES))
