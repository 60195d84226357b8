// Testing circles against a stroke. The slack covers rounding, since this is only here to reject.
#pragma once

#include "base/wide.h"
#include "sim/collision/bins.h"

typedef struct stroke_test {
  float x, y, along_x, along_y, per_squared, reach;
} stroke_test;

WIDE_INLINE stroke_test stroke_test_of(const stroke *s) {
  float along_x = s->x - s->start_x, along_y = s->y - s->start_y;
  float squared = along_x * along_x + along_y * along_y;
  return (stroke_test){s->start_x,
                       s->start_y,
                       along_x,
                       along_y,
                       squared > 1e-12f ? 1 / squared : 0,
                       s->radius + 0.01f + sqrtf(squared) * 1e-5f};
}

WIDE_INLINE uint32_t bits_near_stroke(const stroke_test *t, floats x, floats y, floats reach) {
  floats dx = x - t->x, dy = y - t->y;
  floats share = clamp((dx * t->along_x + dy * t->along_y) * t->per_squared, splat(0), splat(1));
  dx -= share * t->along_x;
  dy -= share * t->along_y;
  floats both = (reach + t->reach) * 1.0001f;
  return bits_at_most(dx * dx + dy * dy, both * both);
}
