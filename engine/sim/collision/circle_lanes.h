// The exact meeting of two moving circles, for as many pairs as a vector has doubles.
#pragma once

#include "base/wide_double.h"
#include "sim/collision/body.h"

typedef struct moving_circles {
  doubles start_x, start_y, x, y, radius;
} moving_circles;

typedef struct meetings {
  doubles time, x, y;
  uint32_t met, at_end; // a bit a pair
} meetings;

// Exact at both ends, so that one tick's end is the next tick's start to the bit.
WIDE_INLINE doubles along_path(doubles start, doubles end, doubles time) {
  return choose_doubles(time >= 1, end, start + (end - start) * time);
}

// As seen from a, b is at before - closing * time, and they touch when the length of that is
// `reach`. This is a quadratic in time, whose first root is taken in the form that does not cancel.
// A miss has a negative discriminant, so its time is NaN and fails every comparison.
WIDE_INLINE meetings circles_meet(const moving_circles *a, const moving_circles *b, double margin) {
  doubles radii = a->radius + b->radius, reach = radii + margin, zero = {0};
  doubles before_x = b->start_x - a->start_x, before_y = b->start_y - a->start_y;
  doubles after_x = b->x - a->x, after_y = b->y - a->y;
  doubles closing_x = before_x - after_x, closing_y = before_y - after_y;
  doubles excess = before_x * before_x + before_y * before_y - reach * reach;
  doubles approach = before_x * closing_x + before_y * closing_y;
  doubles discriminant =
      approach * approach - (closing_x * closing_x + closing_y * closing_y) * excess;
  doubles time = excess / (approach + square_roots(discriminant));
  longs on_the_way = (approach > 0) & (time <= 1), at_start = excess <= 0;
  longs at_end = after_x * after_x + after_y * after_y <= reach * reach;
  time = choose_doubles(at_start, zero, choose_doubles(on_the_way, time, zero + 1));

  // The contact point divides the line between the centres as their radii do.
  doubles share = choose_doubles(radii > 0, a->radius / radii, zero + 0.5);
  doubles a_x = along_path(a->start_x, a->x, time), a_y = along_path(a->start_y, a->y, time);
  doubles b_x = along_path(b->start_x, b->x, time), b_y = along_path(b->start_y, b->y, time);
  return (meetings){time, a_x + (b_x - a_x) * share, a_y + (b_y - a_y) * share,
                    long_mask_to_bits(at_start | on_the_way | at_end), long_mask_to_bits(at_end)};
}

WIDE_INLINE touch touch_in_lane(const meetings *all, int lane) {
  return (touch){(float)all->time[lane], (float)all->x[lane], (float)all->y[lane],
                 all->at_end >> lane & 1};
}
