#include "sim/collision/body.h"

#include "base/maths.h"
#include "sim/collision/circle_lanes.h"
#include "sim/collision/core.h"
#include "sim/velocity.h"

// Bodies this close count as touching, since the search below only ever approaches a contact.
#define CLOSE_ENOUGH 1e-4

// A turning capsule is advanced at least this far a step, so that a near miss ends quickly.
#define SMALLEST_TURNING_STEP 0.05

enum { MAX_STEPS = 4096 };

body body_of(object o) {
  const pool *p = o.pool;
  float scale = pool_world_value(p, FIELD_SCALE, o.slot);
  float width = pool_value(p, FIELD_WIDTH, o.slot), height = pool_value(p, FIELD_HEIGHT, o.slot);
  float length = pool_value(p, FIELD_LENGTH, o.slot);
  body b = {.start_x = p->columns[FIELD_START_X][o.slot],
            .start_y = p->columns[FIELD_START_Y][o.slot],
            .x = pool_world_value(p, FIELD_X, o.slot),
            .y = pool_world_value(p, FIELD_Y, o.slot)};
  if (width > 0 || height > 0) {
    b.shape = SHAPE_BOX;
    b.half_width = width * scale / 2;
    b.half_height = height * scale / 2;
    return b;
  }
  b.radius = pool_value(p, FIELD_RADIUS, o.slot) * scale;
  if (length > 0) {
    b.shape = SHAPE_CAPSULE;
    b.half_width = length * scale / 2;
    b.angle = velocity_angle(p, o.slot);
    b.start_angle = p->columns[FIELD_START_ANGLE] ? p->columns[FIELD_START_ANGLE][o.slot] : b.angle;
  }
  return b;
}

body body_stopped(body b) {
  b.start_x = b.x;
  b.start_y = b.y;
  b.start_angle = b.angle;
  return b;
}

float body_extent(const body *b) {
  return b->radius + sqrtf(b->half_width * b->half_width + b->half_height * b->half_height);
}

static vec path_of(const body *b) {
  return (vec){(double)b->x - b->start_x, (double)b->y - b->start_y};
}

// Exact at both ends, so that one tick's end is the next tick's start to the bit.
static vec centre_at(const body *b, double time) {
  return time >= 1 ? (vec){b->x, b->y}
                   : plus((vec){b->start_x, b->start_y}, times(path_of(b), time));
}

// A capsule looks the same after half a turn, so it never needs to turn more than a quarter.
static double turn_of(const body *b) {
  return b->angle == b->start_angle ? 0 : remainder((double)b->angle - b->start_angle, PI);
}

static core core_at(const body *b, double time) {
  core c = {centre_at(b, time), {b->half_width, b->half_height}, b->shape == SHAPE_BOX};
  if (b->shape == SHAPE_CAPSULE) {
    double angle = time >= 1 ? b->angle : b->start_angle + turn_of(b) * time;
    c.half = times((vec){maths_cos(angle), maths_sin(angle)}, b->half_width);
  }
  return c;
}

static closest closest_at(const body *a, const body *b, double time) {
  core a_core = core_at(a, time), b_core = core_at(b, time);
  return closest_points(&a_core, &b_core);
}

// The contact point divides the line between the cores as their radii do.
static bool report(const body *a, const body *b, double time, vec on_a, vec on_b, touch *found) {
  double radii = (double)a->radius + b->radius;
  vec at = plus(on_a, times(minus(on_b, on_a), radii > 0 ? a->radius / radii : 0.5));
  found->time = (float)time;
  found->x = (float)at.x;
  found->y = (float)at.y;
  return true;
}

static moving_circles as_circles(const body *b) {
  return (moving_circles){splat_double(b->start_x), splat_double(b->start_y), splat_double(b->x),
                          splat_double(b->y), splat_double(b->radius)};
}

static bool circles_touch(const body *a, const body *b, float margin, touch *found) {
  moving_circles first = as_circles(a), second = as_circles(b);
  meetings result = circles_meet(&first, &second, margin);
  *found = touch_in_lane(&result, 0);
  return result.met & 1;
}

// Conservative advancement: nothing can touch before the gap along the separating direction has
// closed, so time jumps that far and the search repeats.
bool bodies_touch(const body *a, const body *b, float margin, touch *found) {
  double reach = (double)a->radius + b->radius + margin;
  if (a->shape == SHAPE_CIRCLE && b->shape == SHAPE_CIRCLE)
    return circles_touch(a, b, margin, found);
  vec closing = minus(path_of(a), path_of(b));
  double swing = fabs(turn_of(a)) * a->half_width + fabs(turn_of(b)) * b->half_width;
  double time = 0;
  for (int step = 1;; step++) {
    closest now = closest_at(a, b, time);
    double distance = sqrt(now.squared), gap = distance - reach;
    if (gap <= CLOSE_ENOUGH) {
      found->at_end = sqrt(closest_at(a, b, 1).squared) - reach <= CLOSE_ENOUGH;
      return report(a, b, time, now.on_a, now.on_b, found);
    }
    double speed = dot(closing, minus(now.on_b, now.on_a)) / distance + swing;
    if (time >= 1 || !(speed * (1 - time) >= gap - CLOSE_ENOUGH)) return false;
    if (swing > 0 && reach > SMALLEST_TURNING_STEP) gap = fmax(gap, SMALLEST_TURNING_STEP);
    time = step < MAX_STEPS ? fmin(time + gap / speed, 1) : 1;
  }
}
