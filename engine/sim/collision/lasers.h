// Objects whose trail collides. Such a laser is its body, and a chain of capsules as thick as that
// body, which lie still during a tick.
#pragma once

#include "sim/collision/bins.h"
#include "sim/collision/body.h"

#include <math.h>

static inline bool is_laser(object o) { return o.pool->traits.trail.collides; }

static inline float laser_radius(const body *head) {
  return head->shape == SHAPE_BOX ? fminf(head->half_width, head->half_height) : head->radius;
}

// Covers all of it, and `margin` more.
stroke laser_stroke(object o, float margin);

// As bodies_touch, for two objects of which one at least is a laser.
bool lasers_touch(object a, object b, float margin, touch *found);

// The same for a query's probe, and a laser as it lies now.
bool laser_is_touched(object laser, const body *probe, touch *found);
