// Reading a flow field, for kernels and, a lane at a time, for the rest.
#pragma once

#include "base/wide.h"
#include "sim/map/flow.h"

typedef struct nodes {
  ints column, row;
} nodes;

WIDE_INLINE nodes nearest_nodes(const flow *f, floats x, floats y) {
  floats across = (x - f->x) * (1 / f->key.across) + 0.5f;
  floats down = (y - f->y) * (1 / f->key.down) + 0.5f;
  return (nodes){to_ints(clamp(across, splat(1), splat((float)f->columns - 2))),
                 to_ints(clamp(down, splat(1), splat((float)f->rows - 2)))};
}

// A straight goal that is not near the node's origin is another target, or has moved on.
WIDE_INLINE void follow_ways(const flow *f, nodes at, ints way, floats *goal_x, floats *goal_y) {
  ints straight = (way & WAY_STRAIGHT) != 0;
  ints origin = way >> WAY_ORIGIN_SHIFT, last = (ints){0} + (1 << WAY_ORIGIN_BITS) - 1;
  floats dx = choose(straight, to_floats((origin & last) - WAY_ORIGIN_BIAS),
                     to_floats((way & 3) - WAY_STEP_BIAS));
  floats dy = choose(straight, to_floats((origin >> WAY_ORIGIN_BITS & last) - WAY_ORIGIN_BIAS),
                     to_floats((way >> 2 & 3) - WAY_STEP_BIAS));
  floats x = f->x + (to_floats(at.column) + dx) * f->key.across;
  floats y = f->y + (to_floats(at.row) + dy) * f->key.down;
  ints is_near = (magnitude(*goal_x - x) <= f->key.half_width + 2 * f->key.across) &
                 (magnitude(*goal_y - y) <= f->key.half_height + 2 * f->key.down);
  ints has_goal = magnitude(*goal_x) < INFINITY, arrived = (dx == 0) & (dy == 0);
  ints turns = (way != 0) & has_goal & ~(straight & (is_near | arrived));
  *goal_x = choose(turns, x, *goal_x);
  *goal_y = choose(turns, y, *goal_y);
}

// Tells the crowds how the objects from `slot` on are going. Their masks start clear.
WIDE_INLINE void note_ways(pool *p, uint32_t slot, ints way, uint32_t bits) {
  uint64_t skirts = mask_to_bits((way & (WAY_FOUND | WAY_STRAIGHT)) == WAY_FOUND) & bits;
  uint64_t detours = mask_to_bits((way & (WAY_FOUND | WAY_SEES)) == WAY_FOUND) & bits;
  p->masks[MASK_SKIRTING][slot / BLOCK_ROWS] |= skirts << slot % BLOCK_ROWS;
  p->masks[MASK_DETOURING][slot / BLOCK_ROWS] |= detours << slot % BLOCK_ROWS;
}
