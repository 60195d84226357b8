// Trigonometry at float precision, for headings. The system's differs between CPUs.
#pragma once

#include "base/wide.h"

#define PI_F 3.14159265358979323846f

typedef struct directions {
  floats x, y;
} directions;

// The cosine and sine of `angle`.
WIDE_INLINE directions directions_of(floats angle) {
  floats shifted = angle * (2 / PI_F) + FLOAT_ROUNDER;
  floats quarters = shifted - FLOAT_ROUNDER;
  // A quarter turn in three parts, the first two so short that their products are exact.
  floats r =
      ((angle - quarters * 0x1.92p0f) - quarters * 0x1.fb4p-12f) - quarters * 0x1.4442d2p-24f;
  r = clamp(r, splat(-0.9f), splat(0.9f)); // absurd angles still give a unit vector
  floats r2 = r * r;
  floats sine =
      r + r * r2 * (-1.f / 6 + r2 * (1.f / 120 + r2 * (-1.f / 5040 + r2 * (1.f / 362880))));
  floats cosine = 1 + r2 * (-1.f / 2 + r2 * (1.f / 24 + r2 * (-1.f / 720 + r2 * (1.f / 40320))));
  uints quadrant = (uints)shifted;
  ints odd = (quadrant & 1) != 0;
  return (directions){(floats)((uints)choose(odd, sine, cosine) ^ ((quadrant + 1) & 2) << 30),
                      (floats)((uints)choose(odd, cosine, sine) ^ (quadrant & 2) << 30)};
}

// atan2(y, x), and 0 for the zero vector.
WIDE_INLINE floats angles_of(floats x, floats y) {
  floats across = magnitude(x), up = magnitude(y);
  floats low = lesser(across, up), high = greater(greater(across, up), splat(1e-37f));
  // Measure from the nearest of the slopes 0, 1/2 and 1, where a short series is enough.
  ints past_quarter = low > high * 0.25f, past_three_quarters = low > high * 0.75f;
  floats slope = choose(past_three_quarters, splat(1), choose(past_quarter, splat(0.5f), splat(0)));
  floats base = choose(past_three_quarters, splat(PI_F / 4),
                       choose(past_quarter, splat(0.4636476090008061f), splat(0)));
  floats t = (low - slope * high) / (high + slope * low), t2 = t * t;
  floats series = -1.f / 3 + t2 * (1.f / 5 + t2 * (-1.f / 7 + t2 * (1.f / 9 + t2 * (-1.f / 11))));
  floats angle = base + (t + t * t2 * series);
  angle = choose(up > across, PI_F / 2 - angle, angle);
  angle = choose(x < 0, PI_F - angle, angle);
  return choose(y < 0, -angle, angle);
}

// The same directions, between -pi and pi.
WIDE_INLINE floats angles_wrapped(floats angle) {
  floats turns = round_nearest(angle * (1 / (2 * PI_F)));
  return (angle - turns * 0x1.92p2f) - turns * 0x1.fb5444p-10f;
}

typedef struct direction {
  float x, y;
} direction;

// One lane of the kernels' arithmetic, so that scalar code agrees with them to the bit.
WIDE_INLINE direction direction_of(float angle) {
  directions all = directions_of(splat(angle));
  return (direction){all.x[0], all.y[0]};
}

WIDE_INLINE float angle_of(float x, float y) { return angles_of(splat(x), splat(y))[0]; }
