// The kernels of native motion. What happens to a lane never depends on its neighbours, or on
// which columns other objects have made the pool grow.
#include "sim/move.h"

#include "base/ticks.h"
#include "sim/velocity.h"

#define DT ((float)TICK_SECONDS)

// An angle that keeps turning is wrapped here, before it gets coarse.
#define LARGEST_TURNING_ANGLE (32 * PI_F)

// Drag ends here, before numbers get so small that CPUs treat them slowly or differently.
#define SMALLEST_DRAGGED_SPEED 1e-6f

WIDE_INLINE floats turned_by(floats angle, floats change) {
  floats turned = angle + change;
  ints coarse = (magnitude(turned) > LARGEST_TURNING_ANGLE) & (change != 0);
  return mask_to_bits(coarse) ? choose(coarse, angles_wrapped(turned), turned) : turned;
}

WIDE_INLINE floats homing_turn(const pool *p, uint32_t row, const goals *to, floats angle) {
  const homing *h = &p->traits.homing;
  floats dx = (to->xs ? load(to->xs + row) : splat(to->x)) - pool_world_values(p, FIELD_X, row);
  floats dy = (to->ys ? load(to->ys + row) : splat(to->y)) - pool_world_values(p, FIELD_Y, row);
  ints steers = (dx * dx + dy * dy > 0) & (pool_ages(p, row) <= h->ticks);
  if (!mask_to_bits(steers)) return splat(0);
  if (p->links[LINK_PARENT])
    angle += load(p->columns[FIELD_WORLD_ROTATION] + row) - pool_values(p, FIELD_ROTATION, row);
  floats most = splat(h->turn_rate * DT);
  return choose(steers, clamp(angles_wrapped(angles_of(dx, dy) - angle), -most, most), splat(0));
}

WIDE_INLINE floats next_speed(const pool *p, uint32_t row, floats speed) {
  floats accel = pool_values(p, FIELD_ACCEL, row), drag = pool_values(p, FIELD_DRAG, row);
  floats least = pool_values(p, FIELD_MIN_SPEED, row), most = pool_values(p, FIELD_MAX_SPEED, row);
  ints governed = (accel != 0) | (drag != 0) | (least != 0) | (most != INFINITY);
  if (!mask_to_bits(governed)) return speed;
  floats next = (speed + accel * DT) * greater(1 - drag * DT, splat(0));
  next = choose((drag != 0) & (magnitude(next) < SMALLEST_DRAGGED_SPEED), splat(0), next);
  return choose(governed, clamp(next, least, lesser(most, splat(1e30f))), speed);
}

// Vectors whose velocities have yet to follow their headings. That is left to a loop of its own,
// since the CPU overlaps the turns of two short loops better than those of one long one.
enum { MAX_TURNED = 32 };
typedef struct turned_rows {
  uint32_t rows[MAX_TURNED], bits[MAX_TURNED];
  uint32_t count;
} turned_rows;

static void follow_headings(const pool *p, turned_rows *turned) {
  float *vxs = p->columns[FIELD_VX], *vys = p->columns[FIELD_VY];
  const float *angles = p->columns[FIELD_ANGLE], *speeds = p->columns[FIELD_SPEED];
  for (uint32_t i = 0, count = turned->count; i < count; i++) {
    uint32_t row = turned->rows[i];
    ints changed = bits_to_mask(turned->bits[i]);
    directions along = directions_of(load(angles + row));
    floats speed = load(speeds + row);
    store(vxs + row, choose(changed, along.x * speed + 0.0f, load(vxs + row)));
    store(vys + row, choose(changed, along.y * speed + 0.0f, load(vys + row)));
  }
  turned->count = 0;
}

void WIDE_NAME(steer)(pool *p, const goals *homing_to) {
  float *vxs = p->columns[FIELD_VX], *vys = p->columns[FIELD_VY];
  float *angles = p->columns[FIELD_ANGLE], *speeds = p->columns[FIELD_SPEED];
  bool falls = pool_uses(p, FIELD_GRAVITY), lags = falls || p->heading_lags;
  bool spins = pool_uses(p, FIELD_SPIN);
  turned_rows turned = {.count = 0};
  FOR_LANES (row, p, MASK_ALIVE) {
    ints moving = bits_to_mask(pool_mask_bits(p, MASK_MOVING, row));
    headings was = {load(angles + row), load(speeds + row)};
    if (falls) {
      floats gravity = pool_values(p, FIELD_GRAVITY, row), vy = load(vys + row);
      store(vys + row, choose(moving & (gravity != 0), vy + gravity * DT, vy));
      was.speed = choose(moving & (gravity != 0), splat(SPEED_LAGS), was.speed);
    }
    if (lags) was = headings_caught_up(was, load(vxs + row), load(vys + row));

    floats turn = pool_values(p, FIELD_TURN, row) * DT;
    if (homing_to) turn += homing_turn(p, row, homing_to, was.angle);
    headings now = {turned_by(was.angle, turn), next_speed(p, row, was.speed)};
    ints changed = moving & ((now.angle != was.angle) | (now.speed != was.speed));
    store(angles + row, choose(changed, now.angle, was.angle));
    store(speeds + row, choose(changed, now.speed, was.speed));
    turned.rows[turned.count] = row;
    turned.bits[turned.count] = mask_to_bits(changed);
    turned.count += mask_to_bits(changed) != 0;
    if (turned.count == MAX_TURNED) follow_headings(p, &turned);

    if (spins) {
      floats rotation = load(p->columns[FIELD_ROTATION] + row);
      floats spun = turned_by(rotation, pool_values(p, FIELD_SPIN, row) * DT);
      store(p->columns[FIELD_ROTATION] + row, choose(moving, spun, rotation));
    }
  }
  follow_headings(p, &turned);
  p->heading_lags = false;
}

// One pass moves the objects, marks those that may be out of bounds and finds the longest path.
WIDE_INLINE void advance(pool *p, bounds limits, bool paths_begun, bool boxed) {
  for (int axis = 0; !paths_begun && axis < 2; axis++) { // the old positions become the starts
    float *positions = p->columns[FIELD_X + axis];
    p->columns[FIELD_X + axis] = p->columns[FIELD_START_X + axis];
    p->columns[FIELD_START_X + axis] = positions;
  }
  float *xs = p->columns[FIELD_X], *ys = p->columns[FIELD_Y];
  float *start_xs = p->columns[FIELD_START_X], *start_ys = p->columns[FIELD_START_Y];
  const float *from_xs = paths_begun ? xs : start_xs, *from_ys = paths_begun ? ys : start_ys;
  const float *vxs = p->columns[FIELD_VX], *vys = p->columns[FIELD_VY];
  const uint64_t *moving_masks = p->masks[MASK_MOVING];
  const uint64_t *alive_masks = p->masks[MASK_ALIVE];
  uint64_t *ending_masks = p->masks[MASK_ENDING];
  // A little short, since move_ending has the last word.
  floats inside = splat(limits.kind == BOUNDS_NONE ? NAN : limits.radius * limits.radius * 0.9999f);
  floats half_width = splat(limits.half_width * 0.9999f);
  floats half_height = splat(limits.half_height * 0.9999f);
  floats longest = {0};
  for (uint32_t block = 0, blocks = p->rows / BLOCK_ROWS; block < blocks; block++) {
    uint64_t moving = moving_masks[block], outside = 0;
    if (!alive_masks[block]) {
      ending_masks[block] = 0;
      continue;
    }
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
      size_t row = (size_t)block * BLOCK_ROWS + lane;
      ints moves = bits_to_mask((uint32_t)(moving >> lane));
      floats from_x = load(from_xs + row), from_y = load(from_ys + row);
      floats dx = (floats)((ints)(load(vxs + row) * DT) & moves), x = from_x + dx;
      floats dy = (floats)((ints)(load(vys + row) * DT) & moves), y = from_y + dy;
      store(xs + row, x);
      store(ys + row, y);
      if (paths_begun) {
        dx = (floats)((ints)(x - load(start_xs + row)) & moves);
        dy = (floats)((ints)(y - load(start_ys + row)) & moves);
      }
      longest = greater(dx * dx + dy * dy, longest);
      x -= limits.x;
      y -= limits.y;
      if (boxed) {
        floats beyond = greater(magnitude(x) - half_width, magnitude(y) - half_height);
        outside |= (uint64_t)bits_at_most(splat(0), beyond) << lane;
      } else {
        outside |= (uint64_t)bits_at_most(inside, x * x + y * y) << lane;
      }
    }
    ending_masks[block] = outside & moving;
  }
  p->travel = 0;
  for (int lane = 0; lane < LANES; lane++)
    if (longest[lane] > p->travel) p->travel = longest[lane];
  p->travel = sqrtf(p->travel);
}

void WIDE_NAME(advance)(pool *p, const bounds *limits, bool paths_begun) {
  bool boxed = limits->kind == BOUNDS_BOX || limits->kind == BOUNDS_VIEW;
  if (paths_begun)
    advance(p, *limits, true, boxed);
  else if (boxed)
    advance(p, *limits, false, true);
  else
    advance(p, *limits, false, false);
}

void WIDE_NAME(mark_expiring)(pool *p) {
  FOR_LANES (row, p, MASK_MOVING) {
    floats early_ticks = pool_values(p, FIELD_LIFETIME, row) * (TICK_RATE * 0.9999f);
    uint64_t due =
        bits_at_most(early_ticks, pool_ages(p, row)) & pool_mask_bits(p, MASK_MOVING, row);
    p->masks[MASK_ENDING][row / BLOCK_ROWS] |= due << row % BLOCK_ROWS;
  }
}

void WIDE_NAME(save_start_angles)(pool *p) {
  FOR_LANES (row, p, MASK_MOVING)
    store(p->columns[FIELD_START_ANGLE] + row, velocity_angles(p, row));
}
