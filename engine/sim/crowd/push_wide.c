// How the members of a crowd push each other.
#include "sim/crowd/crowd.h"

#include "base/wide_angle.h"
#include "base/wide_transpose.h"
#include "sim/collision/body_lanes.h"

// A tick takes this much of an overlap away. More makes a packed crowd shiver.
#define FIRMNESS 0.6f

// Pushing alone cannot hold back a deep crowd that keeps walking inward. So an object that overlaps
// one ahead of it by this much of its size loses its own step as well. One on a detour does not,
// or the crowd would jam in every doorway.
#define BLOCKING_OVERLAP 0.25f

// Among more neighbours than this, each pushes less, or a packed crowd would shiver.
#define STEADY_NEIGHBOURS 6.0f

#define PUSH_UNITS 65536.0f

WIDE_INLINE floats at_most(floats value, float most) { return lesser(value, splat(most)); }

static floats felt_sizes(pool *p, uint32_t row, uint32_t bits, floats sizes) {
  FOR_BITS (lane, bits) {
    body b = body_of((object){p, row + lane});
    sizes[lane] = body_extent(&b);
  }
  return sizes;
}

void WIDE_NAME(crowd_enlist)(crowd *c, pool *p) {
  bool only_circles = pool_has_only_circles(p);
  floats least = splat(c->least_size), largest = splat(c->largest_size);
  floats farthest = splat(c->farthest);
  uints records;
  for (uint32_t lane = 0; lane < LANES; lane++) records[lane] = record_of(lane);
  uint32_t at = c->rows, count = c->count;
  FOR_LANES (row, p, MASK_MOVING) {
    floats x = pool_world_values(p, FIELD_X, row), y = pool_world_values(p, FIELD_Y, row);
    floats size = head_extents(p, row, only_circles);
    floats far = magnitude(x) + magnitude(y);
    uint32_t bits = colliding_bits(p, MASK_MOVING, row) &
                    mask_to_bits((size > 0) & (far + size * size < INFINITY));
    FOR_BITS (lane, p->links[LINK_PARENT] ? bits : 0)
      if (p->links[LINK_PARENT][row + lane]) bits &= ~(1U << lane);
    floats felt = only_circles ? size : felt_sizes(p, row, bits, size);
    ints detouring =
        bits_to_mask(p->traits.homing.around_walls ? pool_mask_bits(p, MASK_DETOURING, row) : 0);
    floats step_x = choose(detouring, splat(0), x - load(p->columns[FIELD_START_X] + row));
    floats step_y = choose(detouring, splat(0), y - load(p->columns[FIELD_START_Y] + row));
    store_records(c->motions + at, x, y, step_x, step_y);
    store_records((four *)c->bodies + at, size, felt,
                  (floats)(lane_numbers() + slot_id_of(p->type, row)), splat(0));
    ints counts = bits_to_mask(bits);
    least = choose(counts, lesser(lesser(size, felt), least), least);
    largest = greater((floats)((ints)greater(size, felt) & counts), largest);
    farthest = greater((floats)((ints)far & counts), farthest);
    count += store_chosen(c->members + count, records + at, bits);
    at += LANES;
  }
  for (int lane = 0; lane < LANES; lane++) {
    c->least_size = fminf(c->least_size, least[lane]);
    c->largest_size = fmaxf(c->largest_size, largest[lane]);
    c->farthest = fmaxf(c->farthest, farthest[lane]);
  }
  store_uints(c->members + count, (uints){0}); // so that a whole vector can be gathered
  c->rows = at;
  c->count = count;
}

// Two objects on one point part along a line that depends on the pair alone.
static direction parting_direction(slot_id pushed, slot_id by) {
  uint32_t mixed = (pushed + by) * 0x9E3779B1U ^ pushed * by * 0x85EBCA6BU;
  direction along = direction_of((float)(mixed >> 8) * (2 * PI_F / 0x1p24f));
  return pushed < by ? along : (direction){-along.x, -along.y};
}

// One side of a vector of pairs.
typedef struct meeting {
  const uint32_t *rows;
  floats size, other_size, step_x, step_y, away_x, away_y, distance;
  ints real; // or else the lane is padding
} meeting;

// The steps that are lost, listed to be applied in a loop of their own.
typedef struct holds {
  uint32_t rows[2 * PAIR_ROOM], parts[2 * PAIR_ROOM], count;
} holds;

WIDE_INLINE void push_side(const crowd *c, meeting m, holds *lost) {
  floats size = m.size, other_size = m.other_size;
  floats overlap = size + other_size - m.distance;
  floats share = other_size * other_size / (size * size + other_size * other_size);
  floats amount = overlap * share * FIRMNESS / size;
  ints counts = (amount > 0) & m.real;
  amount = at_most(amount, 4) * PUSH_UNITS;
  four made[LANES];
  store_records(made, (floats)to_ints(choose(counts, m.away_x * amount, splat(0))),
                (floats)to_ints(choose(counts, m.away_y * amount, splat(0))), (floats)(counts & 1),
                splat(0));
  push *sums = c->pushes;
#pragma GCC unroll 16
  for (uint32_t lane = 0; lane < LANES; lane++) sums[m.rows[lane]] += (push)made[record_of(lane)];

  floats ahead = -(m.step_x * m.away_x + m.step_y * m.away_y);
  uint32_t held = mask_to_bits(counts & ~(ahead <= 0));
  if (!held) return;
  floats blocked = at_most(2 * ahead / square_root(m.step_x * m.step_x + m.step_y * m.step_y), 1) *
                   at_most(overlap / (size * BLOCKING_OVERLAP), 1) * at_most(2 * share, 1);
  store_chosen(lost->rows + lost->count, load_uints(m.rows), held);
  lost->count += store_chosen(lost->parts + lost->count, (uints)blocked, held);
}

WIDE_INLINE void push_pairs(crowd *c, bool one_size) {
  floats size = splat(c->largest_size), a_sizes[4] = {size, size}, b_sizes[4] = {size, size};
  holds lost;
  lost.count = 0;
  for (uint32_t at = 0, count = c->pair_count; at < count; at += LANES) {
    const uint32_t *firsts = c->firsts + at, *seconds = c->seconds + at;
    floats a[4], b[4];
    gather_records(a, c->motions, firsts);
    gather_records(b, c->motions, seconds);
    if (!one_size) gather_records(a_sizes, (const four *)c->bodies, firsts);
    if (!one_size) gather_records(b_sizes, (const four *)c->bodies, seconds);
    floats dx = a[0] - b[0], dy = a[1] - b[1], distance = square_root(dx * dx + dy * dy);
    floats away_x = dx / distance, away_y = dy / distance;
    ints real = (ints)lane_numbers() < (int32_t)(count - at);
    FOR_BITS (lane, mask_to_bits(real & (distance <= 1e-6f))) {
      direction away = parting_direction(c->bodies[firsts[lane]].id, c->bodies[seconds[lane]].id);
      away_x = choose((ints)lane_numbers() == (int32_t)lane, splat(away.x), away_x);
      away_y = choose((ints)lane_numbers() == (int32_t)lane, splat(away.y), away_y);
    }
    push_side(c,
              (meeting){firsts, a_sizes[0], b_sizes[1], a[2], a[3], away_x, away_y, distance, real},
              &lost);
    push_side(
        c, (meeting){seconds, b_sizes[0], a_sizes[1], b[2], b[3], -away_x, -away_y, distance, real},
        &lost);
  }
  for (uint32_t i = 0; i < lost.count; i++) {
    float part, *most = &c->bodies[lost.rows[i]].blocked;
    memcpy(&part, &lost.parts[i], sizeof part);
    *most = part > *most ? part : *most;
  }
}

void WIDE_NAME(crowd_push)(crowd *c) {
  store_uints(c->firsts + c->pair_count, (uints){0});
  store_uints(c->seconds + c->pair_count, (uints){0});
  if (c->least_size == c->largest_size)
    push_pairs(c, true);
  else
    push_pairs(c, false);
  c->paired += c->pair_count;
  c->pair_count = 0;
}

// Returns how far each then is from where it began the tick.
WIDE_INLINE floats shift(pool *p, field axis, uint32_t row, ints pushed, floats by) {
  float *own = p->columns[axis] + row, *in_world = p->columns[pool_world_field(p, axis)] + row;
  floats to = load(own) + by;
  store(own, choose(pushed, to, load(own)));
  store(in_world, choose(pushed, to, load(in_world)));
  return to - load(p->columns[axis == FIELD_X ? FIELD_START_X : FIELD_START_Y] + row);
}

// Bodies that make for one door can prop each other up in an arch, for good. So those that steer
// past walls take turns to shove: in its turn, a body pushes but is not pushed. Each misses one
// turn in four, chosen by a hash, or two slow bodies would undo each other's shoves for ever.
WIDE_INLINE ints shoving(const pool *p, uint32_t row) {
  enum { TICKS_A_TURN = 32, TURNS = 8 };
  uints slots = lane_numbers() + row;
  uints turn = (uints)to_ints(pool_ages(p, row)) / TICKS_A_TURN + slots;
  uints hash = (turn + (slots << 12)) * 0x9E3779B1U;
  ints misses = (hash ^ hash >> 15) * 0x85EBCA6BU >> 30 == 0;
  return bits_to_mask(pool_mask_bits(p, MASK_SKIRTING, row)) & (turn % TURNS == 0) & ~misses;
}

uint32_t WIDE_NAME(crowd_move)(const crowd *c, pool *p, uint32_t first, float strength) {
  floats farthest = splat(0);
  FOR_LANES (row, p, MASK_MOVING) {
    uint32_t at = first;
    first += LANES;
    floats sum[4], motion[4], own[4];
    load_records(own, (const four *)c->bodies + at);
    load_records(sum, (const four *)c->pushes + at);
    load_records(motion, c->motions + at);
    floats x = to_floats((ints)sum[0]) / PUSH_UNITS, y = to_floats((ints)sum[1]) / PUSH_UNITS;
    floats neighbours = to_floats((ints)sum[2]);
    ints pushed = neighbours > 0;
    if (p->traits.homing.around_walls) pushed &= ~shoving(p, row);
    if (p->holds) pushed &= ~bits_to_mask(pool_mask_bits(p, MASK_HELD, row));
    floats scale = strength * square_root(at_most(STEADY_NEIGHBOURS / neighbours, 1));
    floats length = square_root(x * x + y * y) * scale, blocked = own[3];
    scale *= own[0] / greater(length, splat(1)); // at most its own size a tick
    x = shift(p, FIELD_X, row, pushed, x * scale - motion[2] * blocked * strength);
    y = shift(p, FIELD_Y, row, pushed, y * scale - motion[3] * blocked * strength);
    farthest = choose(pushed, greater(x * x + y * y, farthest), farthest);
  }
  for (int lane = 0; lane < LANES; lane++) p->travel = fmaxf(p->travel, sqrtf(farthest[lane]));
  pool_note_all_changed(p);
  return first;
}
