// One velocity in two forms. Writing the angle or the speed sets vx and vy at once. Writing vx or
// vy leaves the heading to lag until the next movement, so that `o.vx, o.vy = 0, 0` keeps the
// angle it had instead of the one between the two writes. A lagging heading's speed is infinite.
#pragma once

#include "base/wide_angle.h"
#include "sim/pool_lanes.h"

#define SPEED_LAGS INFINITY

typedef struct headings {
  floats angle, speed;
} headings;

WIDE_INLINE headings headings_caught_up(headings stored, floats vx, floats vy) {
  ints lags = stored.speed == SPEED_LAGS;
  if (!mask_to_bits(lags)) return stored;
  floats speed = lesser(square_root(vx * vx + vy * vy), splat(1e19f));
  return (headings){choose(lags & (speed > 0), angles_of(vx, vy), stored.angle),
                    choose(lags, speed, stored.speed)};
}

WIDE_INLINE headings velocity_headings(const pool *p, uint32_t row) {
  headings stored = {load(p->columns[FIELD_ANGLE] + row), load(p->columns[FIELD_SPEED] + row)};
  if (!p->heading_lags) return stored;
  return headings_caught_up(stored, load(p->columns[FIELD_VX] + row),
                            load(p->columns[FIELD_VY] + row));
}

// The headings in the world.
WIDE_INLINE floats velocity_angles(const pool *p, uint32_t row) {
  if (p->links[LINK_PARENT]) return load(p->columns[FIELD_WORLD_ANGLE] + row);
  return velocity_headings(p, row).angle;
}

typedef struct heading {
  float angle, speed;
} heading;

static inline heading velocity_heading(const pool *p, uint32_t slot) {
  heading stored = {p->columns[FIELD_ANGLE][slot], p->columns[FIELD_SPEED][slot]};
  if (stored.speed != SPEED_LAGS) return stored;
  headings now =
      headings_caught_up((headings){splat(stored.angle), splat(stored.speed)},
                         splat(p->columns[FIELD_VX][slot]), splat(p->columns[FIELD_VY][slot]));
  return (heading){now.angle[0], now.speed[0]};
}

// The heading in the world.
static inline float velocity_angle(const pool *p, uint32_t slot) {
  if (p->links[LINK_PARENT]) return p->columns[FIELD_WORLD_ANGLE][slot];
  return velocity_heading(p, slot).angle;
}

// Sets vx and vy from the angle and the speed, among values that are indexed by field.
static inline void velocity_follow_heading(float *values) {
  direction along = direction_of(values[FIELD_ANGLE]);
  // Adding zero turns -0 into 0, which scripts would otherwise print.
  values[FIELD_VX] = along.x * values[FIELD_SPEED] + 0.0f;
  values[FIELD_VY] = along.y * values[FIELD_SPEED] + 0.0f;
}

static inline void velocity_set_heading(pool *p, uint32_t slot, heading to) {
  float values[] = {[FIELD_ANGLE] = to.angle, [FIELD_SPEED] = to.speed};
  velocity_follow_heading(values);
#pragma GCC unroll 4
  for (field f = FIELD_VX; f <= FIELD_SPEED; f++) p->columns[f][slot] = values[f];
}

// `axis` is FIELD_VX or FIELD_VY.
static inline void velocity_set_axis(pool *p, uint32_t slot, field axis, float value) {
  p->columns[axis][slot] = value;
  p->columns[FIELD_SPEED][slot] = SPEED_LAGS;
  p->heading_lags = true;
}
