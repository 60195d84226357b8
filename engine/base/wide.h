// Vectors of LANES floats. Every operation rounds each lane as IEEE 754 says, so all widths give
// the same bits. Outside a *_wide.c file this is the portable form, with four lanes.
#pragma once

#include "base/lanes.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 4
#endif

#if LANES == 16
#include <immintrin.h>
#define WIDE_NAME(name) name##_x16
#define X86(operation) _mm512_##operation
#elif LANES == 8
#include <immintrin.h>
#define WIDE_NAME(name) name##_x8
#define X86(operation) _mm256_##operation
#else
#define WIDE_NAME(name) name##_x4
#ifdef __x86_64__
#include <emmintrin.h>
#define X86(operation) _mm_##operation
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define WASM(operation) wasm_##operation
#endif
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))
#define ALL_LANES ((1U << LANES) - 1)

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4))); // comparisons give 0 or -1 a lane
typedef uint32_t uints __attribute__((vector_size(LANES * 4)));

WIDE_INLINE floats splat(float value) { return value - (floats){0}; }

WIDE_INLINE floats load(const float *from) {
  floats value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE uints load_uints(const uint32_t *from) {
  uints value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE void store(float *to, floats value) { memcpy(to, &value, sizeof value); }
WIDE_INLINE void store_uints(uint32_t *to, uints value) { memcpy(to, &value, sizeof value); }

WIDE_INLINE floats choose(ints mask, floats yes, floats no) {
  return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

// One bit a lane, the first lane lowest.
WIDE_INLINE uint32_t mask_to_bits(ints mask) {
#if LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
  return (uint32_t)X86(movemask_ps)((floats)mask);
#elif defined(WASM)
  return WASM(i32x4_bitmask)(mask);
#else
  mask &= (ints){1, 2, 4, 8};
  return (uint32_t)(mask[0] | mask[1] | mask[2] | mask[3]);
#endif
}

WIDE_INLINE ints bits_to_mask(uint32_t bits) {
  static const uint32_t lane_bit[MAX_LANES] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                               0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                               0x1000, 0x2000, 0x4000, 0x8000};
  return (load_uints(lane_bit) & bits) != 0;
}

// The bits of the first `count` lanes, or of all.
WIDE_INLINE uint32_t first_bits(uint32_t count) {
  return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

// The same as mask_to_bits(a <= b), which compilers fail to fold under AVX-512.
WIDE_INLINE uint32_t bits_at_most(floats a, floats b) {
#if LANES == 16
  return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#else
  return mask_to_bits(a <= b);
#endif
}

// Packs the lanes named by `bits` at `to`, which needs room for all lanes. Returns their count.
WIDE_INLINE uint32_t store_chosen(uint32_t *to, uints values, uint32_t bits) {
#if LANES == 16
  store_uints(to, (uints)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)values));
  return (uint32_t)__builtin_popcount(bits);
#elif LANES == 8
  __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&LANE_ORDERS[bits & 255]));
  store_uints(to, (uints)_mm256_permutevar8x32_epi32((__m256i)values, lanes));
  return (uint32_t)__builtin_popcount(bits);
#else
  uint32_t count = 0;
  for (int lane = 0; lane < LANES; lane++) {
    to[count] = values[lane];
    count += bits >> lane & 1;
  }
  return count;
#endif
}

#if LANES == 16
WIDE_INLINE uints gather(const uint32_t *table, uints index) {
  return (uints)_mm512_i32gather_epi32((__m512i)index, table, sizeof *table);
}

WIDE_INLINE uints search_pair(const uint32_t *pair, uints index) {
  return (uints)_mm512_permutex2var_epi32((__m512i)load_uints(pair), (__m512i)index,
                                          (__m512i)load_uints(pair + LANES));
}
#elif LANES == 8
WIDE_INLINE uints gather(const uint32_t *table, uints index) {
  return (uints)_mm256_i32gather_epi32((const int *)table, (__m256i)index, sizeof *table);
}

WIDE_INLINE uints search_pair(const uint32_t *pair, uints index) {
  __m256i low = _mm256_permutevar8x32_epi32((__m256i)load_uints(pair), (__m256i)index);
  __m256i high = _mm256_permutevar8x32_epi32((__m256i)load_uints(pair + LANES), (__m256i)index);
  return (uints)_mm256_blendv_ps((floats)low, (floats)high, (floats)(index << 28));
}
#endif

// table[index] for each lane. Searching a short table beats a gather, and reads it in whole pairs
// of vectors, for which it needs room.
WIDE_INLINE uints look_up(const void *table, uint32_t count, uints index) {
  const uint32_t *entries = table;
#if LANES >= 8
#if LANES == 8
  if (count <= LANES)
    return (uints)_mm256_permutevar8x32_epi32((__m256i)load_uints(entries), (__m256i)index);
#endif
  if (count > 16 * LANES) return gather(entries, index);
  uints found = search_pair(entries, index);
  for (uint32_t first = 2 * LANES; first < count; first += 2 * LANES)
    found = (uints)choose((ints)index < (int32_t)first, (floats)found,
                          (floats)search_pair(entries + first, index));
  return found;
#else
  (void)count;
  uint32_t found[LANES];
  for (int lane = 0; lane < LANES; lane++)
    memcpy(found + lane, entries + index[lane], sizeof *found);
  return load_uints(found);
#endif
}

// 0, 1, 2 and so on.
WIDE_INLINE uints lane_numbers(void) {
  static const uint32_t numbers[MAX_LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load_uints(numbers);
}

WIDE_INLINE uint32_t least_lane(uints values) {
#if LANES == 16
  return _mm512_reduce_min_epu32((__m512i)values);
#else
  uint32_t least = values[0];
  for (int lane = 1; lane < LANES; lane++) least = values[lane] < least ? values[lane] : least;
  return least;
#endif
}

// Where `a` is NaN, these two give `b`.
#ifdef X86
WIDE_INLINE floats lesser(floats a, floats b) { return X86(min_ps)(a, b); }
WIDE_INLINE floats greater(floats a, floats b) { return X86(max_ps)(a, b); }
WIDE_INLINE floats square_root(floats value) { return X86(sqrt_ps)(value); }
#elif defined(WASM)
WIDE_INLINE floats lesser(floats a, floats b) { return (floats)WASM(f32x4_pmin)((ints)b, (ints)a); }
WIDE_INLINE floats greater(floats a, floats b) {
  return (floats)WASM(f32x4_pmax)((ints)b, (ints)a);
}
WIDE_INLINE floats square_root(floats value) { return (floats)WASM(f32x4_sqrt)((ints)value); }
#else
WIDE_INLINE floats lesser(floats a, floats b) { return choose(a < b, a, b); }
WIDE_INLINE floats greater(floats a, floats b) { return choose(a > b, a, b); }
WIDE_INLINE floats square_root(floats value) {
  for (int lane = 0; lane < LANES; lane++) value[lane] = sqrtf(value[lane]);
  return value;
}
#endif

WIDE_INLINE floats clamp(floats value, floats low, floats high) {
  return lesser(greater(value, low), high);
}

WIDE_INLINE floats magnitude(floats value) { return (floats)((ints)value & INT32_MAX); }
WIDE_INLINE floats to_floats(ints value) { return __builtin_convertvector(value, floats); }

// Rounds toward zero. CPUs disagree about values out of range, so clamp first.
WIDE_INLINE ints to_ints(floats value) { return __builtin_convertvector(value, ints); }

// Adding this pushes the fraction out of a float below 2^22, leaving the integer in the low bits.
#define FLOAT_ROUNDER 0x1.8p23f

WIDE_INLINE floats round_nearest(floats value) { return (value + FLOAT_ROUNDER) - FLOAT_ROUNDER; }
