// Positions in a grid are counted in units: 1024ths of a cell. An entry is the low 16 bits of each
// coordinate, so one load tests a whole bucket; the wrapping only ever lets extra pairs through.
#pragma once

#include "base/wide.h"

enum { CELL_BITS = 10, CELL_UNITS = 1 << CELL_BITS };

// Rounding two positions to units changes their distance by less than this.
#define UNIT_SLACK 3.0f

// Positions stop here, so that adding a reach to one cannot overflow 32 bits.
#define FARTHEST_UNITS 0x1p29f

WIDE_INLINE ints to_units(float units_per_pixel, floats pixels) {
  return to_ints(clamp(pixels * units_per_pixel, splat(-FARTHEST_UNITS), splat(FARTHEST_UNITS)));
}

WIDE_INLINE ints reach_in_units(float units_per_pixel, floats reach) {
  return to_units(units_per_pixel, reach) + (int)UNIT_SLACK + 1;
}

WIDE_INLINE uints packed(ints x, ints y) { return ((uints)x & 0xFFFF) | (uints)y << 16; }

// Cells are hashed into buckets, and each row of cells starts this many buckets after the last. An
// odd number a little above the root lays any square patch of cells out with few collisions.
static inline uint32_t row_step_for(uint32_t buckets) {
  return (uint32_t)(sqrt(buckets) * 1.1) | 1;
}

// The `limit` for near_bits. Everything is within a reach that 16 bits cannot hold.
WIDE_INLINE int32_t limit_of(int32_t reach) {
  return reach < INT16_MAX ? reach * reach : INT32_MAX;
}

// Which of LANES entries are nearer to a packed point than the root of `limit`.
WIDE_INLINE uint32_t near_bits(const uint32_t *entries, uint32_t point, int32_t limit) {
#if LANES == 16
  __m512i offsets = _mm512_sub_epi16(_mm512_loadu_si512(entries), _mm512_set1_epi32((int)point));
  return _mm512_cmplt_epi32_mask(_mm512_madd_epi16(offsets, offsets), _mm512_set1_epi32(limit));
#elif defined(X86)
  __auto_type offsets = X86(sub_epi16)((__typeof__(X86(set1_epi32)(0)))load_uints(entries),
                                       X86(set1_epi32)((int)point));
  return mask_to_bits((ints)X86(madd_epi16)(offsets, offsets) < limit);
#else
  uints packs = load_uints(entries);
  ints dx = (ints)((packs - point) << 16) >> 16, dy = (ints)(packs - (point & 0xFFFF0000)) >> 16;
  return mask_to_bits((ints)((uints)(dx * dx) + (uints)(dy * dy)) < limit);
#endif
}
