// The exact geometry of collision: circles, capsules and upright boxes on straight paths.
#pragma once

#include "sim/world.h"

typedef enum shape { SHAPE_CIRCLE, SHAPE_CAPSULE, SHAPE_BOX } shape;

// A point, a segment or a box, grown by `radius`, in the world.
typedef struct body {
  float start_x, start_y, x, y;
  float radius;
  float half_width, half_height; // a capsule's segment is half_width to each side
  float start_angle, angle;      // of a capsule
  shape shape;
} body;

body body_of(object o);

// The body where it is now, with no path.
body body_at_rest(object o);

// How far the body reaches from its centre.
float body_extent(const body *b);

typedef struct touch {
  float time; // of the first contact, from 0 to 1 along the paths
  float x, y;
  bool at_end; // they touch at the end of their paths
} touch;

// Whether two bodies come within `margin` of each other anywhere along their paths.
bool bodies_touch(const body *a, const body *b, float margin, touch *found);
