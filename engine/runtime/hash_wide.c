#include "runtime/hash_lanes.h"

#include "sim/pool_lanes.h"

WIDE_INLINE uints hash_scramble(uints z) {
  z = (z ^ z >> 16) * 0x85EBCA6BU;
  z = (z ^ z >> 13) * 0xC2B2AE35U;
  return z ^ z >> 16;
}

// Any change to one value changes its term.
WIDE_INLINE uints hash_terms(uints slots, uints values, uint32_t salt) {
  return hash_scramble(hash_scramble(slots + salt) ^ values);
}

WIDE_INLINE uint32_t add_lanes(uints values) {
  uint32_t sum = 0;
  for (int lane = 0; lane < LANES; lane++) sum += values[lane];
  return sum;
}

uint32_t WIDE_NAME(hash_lives)(const pool *p, uint32_t first_life, uint32_t salt) {
  uints sums = {0};
  FOR_LANES (row, p, MASK_ALIVE) {
    ints ages = (ints)(p->step - load_uints(p->indexes[INDEX_BIRTH] + row));
    uints lives = hash_scramble(load_uints(p->indexes[INDEX_LIFE] + row) - first_life);
    uints terms = hash_terms(lane_numbers() + row, lives + (uints)(ages & (ages > 0)), salt);
    sums += terms & (uints)bits_to_mask(pool_mask_bits(p, MASK_ALIVE, row));
  }
  return add_lanes(sums);
}

uint32_t WIDE_NAME(hash_column)(const pool *p, field f, uint32_t salt) {
  uints sums = {0};
  floats initial = splat(field_infos[f].initial);
  FOR_LANES (row, p, MASK_ALIVE) {
    floats values = pool_values(p, f, row);
    ints counted = bits_to_mask(pool_mask_bits(p, MASK_ALIVE, row)) & (values != initial);
    // CPUs differ in the bits that they give a NaN.
    uints bits = (uints)values | (uints)(values != values); // NOLINT(misc-redundant-expression)
    sums += hash_terms(lane_numbers() + row, bits, salt) & (uints)counted;
  }
  return add_lanes(sums);
}
