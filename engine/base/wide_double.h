// Vectors of DOUBLE_LANES doubles, with the trigonometry behind Lua's `math`.
#pragma once

#include "base/maths.h"
#include "base/wide.h"

#define DOUBLE_LANES (LANES / 2)

typedef double doubles __attribute__((vector_size(LANES * 4)));
typedef int64_t longs __attribute__((vector_size(LANES * 4)));
typedef uint64_t ulongs __attribute__((vector_size(LANES * 4)));

WIDE_INLINE doubles splat_double(double value) { return value - (doubles){0}; }

WIDE_INLINE doubles choose_doubles(longs mask, doubles yes, doubles no) {
  return (doubles)((mask & (longs)yes) | (~mask & (longs)no));
}

WIDE_INLINE doubles magnitudes(doubles value) { return (doubles)((longs)value & INT64_MAX); }

WIDE_INLINE uint32_t long_mask_to_bits(longs mask) {
#if LANES == 16
  return _mm512_movepi64_mask((__m512i)mask);
#elif defined(X86)
  return (uint32_t)X86(movemask_pd)((doubles)mask);
#elif defined(WASM)
  return WASM(i64x2_bitmask)((ints)mask);
#else
  return (uint32_t)((mask[0] & 1) | (mask[1] & 2));
#endif
}

// For each lane, the entry that its lowest bit names.
WIDE_INLINE doubles one_of_two(const double pair[2], ulongs which) {
#if LANES == 16
  return _mm512_permutevar_pd(_mm512_broadcast_f64x2(_mm_loadu_pd(pair)), (__m512i)(which << 1));
#elif LANES == 8
  return _mm256_permutevar_pd(_mm256_loadu2_m128d(pair, pair), (__m256i)(which << 1));
#else
  return (doubles){pair[which[0] & 1], pair[which[1] & 1]};
#endif
}

// Adding this pushes the fraction out of a double below 2^51, leaving the integer in the low bits.
#define DOUBLE_ROUNDER 0x1.8p52

// Beyond this, quarter turns can no longer be taken off exactly in vector form.
#define LARGEST_QUICK_ANGLE 1e6

// The sine of `angle` plus `quarter_turns` right angles: 0 for the sine, 1 for the cosine.
WIDE_INLINE doubles quick_sines(doubles angle, int quarter_turns) {
  // The Taylor series of the sine and of the cosine, after their first terms.
  static const double terms[8][2] = {
      {-1.0 / 6, -1.0 / 2},
      {1.0 / 120, 1.0 / 24},
      {-1.0 / 5040, -1.0 / 720},
      {1.0 / 362880, 1.0 / 40320},
      {-1.0 / 39916800, -1.0 / 3628800},
      {1.0 / 6227020800, 1.0 / 479001600},
      {-1.0 / 1307674368000, -1.0 / 87178291200},
      {1.0 / 355687428096000, 1.0 / 20922789888000},
  };
  doubles shifted = angle * (2 / PI) + DOUBLE_ROUNDER, quarters = shifted - DOUBLE_ROUNDER;
  doubles r = ((angle - quarters * 0x1.921fb544p0) - quarters * 0x1.0b4611a6p-34) -
              quarters * 0x1.3198a2e037073p-69;
  ulongs quadrant = (ulongs)shifted + (uint64_t)quarter_turns;
  doubles k[8], r2 = r * r, r4 = r2 * r2;
  for (int i = 0; i < 8; i++) k[i] = one_of_two(terms[i], quadrant);
  // Grouped so that the terms can be worked out side by side.
  doubles series = (k[0] + r2 * k[1]) + r4 * (k[2] + r2 * k[3]) +
                   r4 * r4 * ((k[4] + r2 * k[5]) + r4 * (k[6] + r2 * k[7]));
  doubles first = choose_doubles(-(longs)(quadrant & 1), splat_double(1), r);
  return (doubles)((ulongs)(first + first * r2 * series) ^ (quadrant & 2) << 62);
}

// The same for any angle.
WIDE_INLINE doubles sines(doubles angle, int quarter_turns) {
  if (__builtin_expect(long_mask_to_bits(magnitudes(angle) > LARGEST_QUICK_ANGLE) != 0, 0)) {
    for (int lane = 0; lane < DOUBLE_LANES; lane++)
      if (fabs(angle[lane]) > LARGEST_QUICK_ANGLE) angle[lane] = fmod(angle[lane], 2 * PI);
  }
  return quick_sines(angle, quarter_turns);
}

// atan2(y, x).
WIDE_INLINE doubles arctangents(doubles y, doubles x) {
  static const double quarter_slope_angles[] = {0.24497866312686414, 0.4636476090008061,
                                                0.6435011087932844, PI / 4};
  doubles across = magnitudes(x), up = magnitudes(y);
  longs steep = up > across;
  doubles ratio = choose_doubles(steep, across, up) / choose_doubles(steep, up, across);
  ratio = choose_doubles(across == up, choose_doubles(up == 0, up, splat_double(1)), ratio);
  // Measure from the nearest slope that is a whole number of quarters, so a short series will do.
  doubles slope = {0}, base = {0};
  for (int quarters = 1; quarters <= 4; quarters++) {
    longs reached = ratio > quarters * 0.25 - 0.125;
    slope = choose_doubles(reached, splat_double(quarters * 0.25), slope);
    base = choose_doubles(reached, splat_double(quarter_slope_angles[quarters - 1]), base);
  }
  doubles t = (ratio - slope) / (1 + slope * ratio), t2 = t * t, t4 = t2 * t2;
  doubles series = (-1.0 / 3 + t2 * (1.0 / 5)) + t4 * (-1.0 / 7 + t2 * (1.0 / 9)) +
                   t4 * t4 * ((-1.0 / 11 + t2 * (1.0 / 13)) + t4 * (-1.0 / 15 + t2 * (1.0 / 17)));
  doubles angle = base + (t + t * t2 * series);
  angle = choose_doubles(steep, PI / 2 - angle, angle);
  angle = choose_doubles(-(longs)((ulongs)x >> 63), PI - angle, angle);
  return (doubles)((longs)angle ^ ((longs)y & INT64_MIN));
}

WIDE_INLINE doubles load_doubles(const double *from) {
  doubles value;
  memcpy(&value, from, sizeof value);
  return value;
}

WIDE_INLINE void store_doubles(double *to, doubles value) { memcpy(to, &value, sizeof value); }

// As many floats as a vector has doubles.
typedef float half_floats __attribute__((vector_size(LANES * 2)));

WIDE_INLINE half_floats narrowed(doubles value) {
  return __builtin_convertvector(value, half_floats);
}

WIDE_INLINE doubles widened(half_floats value) {
#if LANES == 16
  return _mm512_cvtps_pd(value);
#elif LANES == 8
  return _mm256_cvtps_pd(value);
#else
  return __builtin_convertvector(value, doubles);
#endif
}

WIDE_INLINE doubles load_widened(const float *from) {
  half_floats value;
  memcpy(&value, from, sizeof value);
  return widened(value);
}

// One bit a lane, the first lane lowest.
WIDE_INLINE doubles choose_by_bits(uint32_t bits, doubles yes, doubles no) {
#if LANES == 16
  return _mm512_mask_blend_pd((__mmask8)bits, no, yes);
#else
  static const uint32_t lane_bit[] = {1, 1, 2, 2, 4, 4, 8, 8};
  return choose_doubles((longs)((load_uints(lane_bit) & bits) != 0), yes, no);
#endif
}

WIDE_INLINE doubles with_sign_of(doubles value, doubles sign) {
  return (doubles)((longs)magnitudes(value) | ((longs)sign & INT64_MIN));
}

WIDE_INLINE doubles floors(doubles value) {
#if LANES == 16
  return _mm512_floor_pd(value);
#elif LANES == 8
  return _mm256_floor_pd(value);
#elif defined(WASM)
  return (doubles)WASM(f64x2_floor)((ints)value);
#else
  doubles rounder = with_sign_of(splat_double(0x1p52), value),
          nearest = (value + rounder) - rounder;
  nearest = choose_doubles(nearest > value, nearest - 1, nearest);
  return choose_doubles(magnitudes(value) < 0x1p52, with_sign_of(nearest, value), value);
#endif
}

WIDE_INLINE doubles square_roots(doubles value) {
#ifdef X86
  return X86(sqrt_pd)(value);
#elif defined(WASM)
  return (doubles)WASM(f64x2_sqrt)((ints)value);
#else
  return (doubles){sqrt(value[0]), sqrt(value[1])};
#endif
}

// fmod. With a short quotient and the divisor in two halves, every step is exact.
WIDE_INLINE doubles remainders(doubles a, doubles b) {
  doubles size = magnitudes(a), divisor = magnitudes(b), quotient = floors(size / divisor);
  doubles high = (doubles)((longs)divisor & -(1LL << 27));
  doubles rest = (size - quotient * high) - quotient * (divisor - high);
  longs exact = (quotient < 0x1p26) & (rest >= 0) & (rest < divisor) & (divisor > 1e-200);
  rest = with_sign_of(rest, a);
  for (uint32_t bits = long_mask_to_bits(~exact); bits; bits &= bits - 1) {
    int lane = __builtin_ctz(bits);
    rest[lane] = fmod(a[lane], b[lane]);
  }
  return rest;
}
