// Where a sprite's quad goes. Kernels and single sprites share this, so the two always agree.
#pragma once

#include "asset/cuts.h"
#include "base/wide_angle.h"

// A reduced sprite under this many device pixels is widened to whole ones, and faded to match.
enum { TINY_SPRITE = 4 };

typedef struct poses {
  floats x, y; // of the pivot, until centre_poses
  directions along;
  floats half_width, half_height; // a negative one mirrors
  floats pivot_x, pivot_y;
  floats alpha;
} poses;

WIDE_INLINE floats round_half_up(floats value) {
  floats nearest = round_nearest(value);
  return nearest + choose(value - nearest >= 0.5f, splat(1), splat(0));
}

// The level whose texels are nearest in size to device pixels, given how many of those one of the
// sprite's own pixels covers. A float's exponent is its logarithm.
WIDE_INLINE uints levels_for(floats across, floats down) {
  floats least = lesser(magnitude(across), magnitude(down));
  floats exponent = to_floats((ints)(least * least * 0.70710678f) >> 23);
  return (uints)to_ints(clamp(126 - exponent, splat(0), splat(LAST_LEVEL)));
}

// A quad covers the same number of pixels wherever it lies only if its sides are whole pixels.
// Returns what the alpha must be multiplied by.
WIDE_INLINE floats widen_side(floats *half, floats limit, float density) {
  floats pixels = magnitude(*half) * (2 * density),
         whole = greater(round_half_up(pixels + 0.499f), splat(1));
  floats share = choose((pixels < limit) & (pixels > 1e-6f), pixels / whole, splat(1));
  *half /= share;
  return lesser(share, splat(1));
}

WIDE_INLINE void widen_tiny_poses(poses *at, ints reduced, float density) {
  floats least = lesser(magnitude(at->half_width), magnitude(at->half_height)) * (2 * density);
  floats limit = choose(reduced, splat(TINY_SPRITE), splat(1));
  if (!bits_at_most(least, limit)) return;
  at->alpha *=
      widen_side(&at->half_width, limit, density) * widen_side(&at->half_height, limit, density);
  // A turned square would cover now more pixels and now fewer, and no turn shows in a speck.
  ints speck = greater(magnitude(at->half_width), magnitude(at->half_height)) * density < 0.51f;
  at->along =
      (directions){choose(speck, splat(1), at->along.x), choose(speck, splat(0), at->along.y)};
}

// In a pixel game the near edge is a whole number of pixels from the pivot. That rounds down where
// the pivot rounds up, so a sprite that was put exactly on the pixels stays there.
WIDE_INLINE floats pivot_to_centre(floats half, floats pivot, bool pixels) {
  floats offset = (1 - 2 * pivot) * half, reach = magnitude(half);
  return pixels ? reach - round_half_up(reach - offset) : offset;
}

WIDE_INLINE void centre_poses(poses *at, bool pixels) {
  floats ahead = pivot_to_centre(at->half_width, at->pivot_x, pixels);
  floats aside = pivot_to_centre(at->half_height, at->pivot_y, pixels);
  at->x += at->along.x * ahead - at->along.y * aside;
  at->y += at->along.y * ahead + at->along.x * aside;
}

// A flip mirrors the picture around its pivot.
WIDE_INLINE floats flipped_pivots(floats pivot, ints flipped) {
  return choose(flipped, 1 - pivot, pivot);
}

// Half the size of a body, for `stretch`. A box has no radius.
WIDE_INLINE void body_halves(floats width, floats height, floats length, floats radius, poses *at) {
  ints is_box = (width > 0) | (height > 0);
  at->half_width = choose(is_box, width / 2, length / 2 + radius);
  at->half_height = choose(is_box, height / 2, radius);
}
