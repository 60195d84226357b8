// The recent path of each object of a type with a trail.
//
// Each tick adds a point to every ring of the pool, at the pool's `trail_head`. FIELD_TRAIL_POINTS
// says how many of an object's are in use, and FIELD_TRAIL_REACH how far from it they lie at most.
// A long jump leaves a gap: a point that is NaN.
#pragma once

#include "sim/world.h"

enum { MAX_TRAIL_TICKS = 600, LONGEST_JOINED_JUMP = 64 };

// Adds this tick's points. Call it once all movement is over.
void trails_extend(world *w);

// Brings FIELD_TRAIL_REACH up to date.
void trail_measure(object o);

static inline uint32_t trail_length(const pool *p, uint32_t slot) {
  return (uint32_t)p->columns[FIELD_TRAIL_POINTS][slot];
}

// The point of `back` ticks ago, which is below trail_length.
static inline trail_point *trail_at(const pool *p, uint32_t slot, uint32_t back) {
  uint32_t at = p->trail_head + (back > p->trail_head ? p->trail_room : 0) - back;
  return p->trails + (size_t)slot * p->trail_room + at;
}
