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

static inline bool pool_has_only_circles(const pool *p) {
  return !pool_uses(p, FIELD_LENGTH) && !pool_uses(p, FIELD_WIDTH) && !pool_uses(p, FIELD_HEIGHT) &&
         !p->traits.trail.collides;
}

// Whether each object outside MASK_RECHECK_CONTACTS begins this tick as the very circle that it
// ended the last one as. Two such that touch at the start are still touching, with no need to look
// that up.
static inline bool pool_is_plain(const pool *p) {
  return pool_has_only_circles(p) && !p->links[LINK_PARENT];
}

body body_of(object o);

// The body where it is now, with no path.
body body_stopped(body b);

// How far the body reaches from its centre.
float body_extent(const body *b);

typedef struct touch {
  float time; // of the first contact, from 0 to 1 along the paths
  float x, y;
  bool at_end; // they touch at the end of their paths
} touch;

// Whether two bodies come within `margin` of each other anywhere along their paths.
bool bodies_touch(const body *a, const body *b, float margin, touch *found);
