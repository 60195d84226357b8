// Asking where the walls are: the level's tiles and shapes, and the solid objects. Call
// solids_refresh first.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/core.h"

// Which solid objects count.
typedef enum solids_seen {
  SOLIDS_ALL,
  SOLIDS_NONE,
  SOLIDS_AT_REST, // by solid_is_at_rest, and outside the probe's `sought`
  // For a solid that is itself moving. Those that walls apply to take turns, so here each of them
  // stands still: at its end if it has had its turn, and at its start if not.
  SOLIDS_IN_TURN,
} solids_seen;

// A body to try among the walls. Make one with probe_of.
typedef struct probe {
  core core; // its centre is the place to try
  double radius;
  double slack; // how far it may sink into a wall
  double time;  // in this tick, from 0 to 1; solid objects are that far along their paths
  solids_seen seen;
  uint32_t sought; // a selection, or NO_SELECTION
  object self;     // neither it, its children nor its owner block it. The pool may be NULL
} probe;

// It is at the end of the body's path and of the tick, and sees every solid.
probe probe_of(const body *b);
void probe_shrink(probe *p, double by);

static inline probe probe_point(vec at) {
  probe made = probe_of(&(body){.x = (float)at.x, .y = (float)at.y});
  made.core.centre = at;
  return made;
}

typedef struct sweep_result {
  bool inside;  // its centre is in a wall
  double depth; // of its worst overlap with a wall's edge, which lies opposite `way_out`
  vec way_out;

  bool hits;
  double along; // the part of the path that is clear
  vec normal, wall_velocity;
  bool met_moving; // some solid near it is moving
} sweep_result;

// Finds how the probe lies now, and what it first meets if it moves at `velocity` for `duration`,
// both in ticks. It may leave a wall that it overlaps, but go no deeper.
sweep_result walls_sweep(const world *w, const probe *moving, vec velocity, double duration);

// The same for a move that is over before any solid can stir.
static inline sweep_result walls_cast(const world *w, const probe *moving, vec path) {
  return walls_sweep(w, moving, times(path, 0x1p60), 0x1p-60);
}

static inline bool sweep_is_clear(const sweep_result *f, const probe *p) {
  return !f->inside && f->depth <= 2 * p->slack;
}

static inline bool walls_are_clear_of(const world *w, const probe *p) {
  sweep_result found = walls_sweep(w, p, (vec){0, 0}, 0);
  return sweep_is_clear(&found, p);
}

// The first point of a path that is in a wall, and the wall's normal there.
bool walls_cast_ray(const world *w, vec from, vec path, vec *point, vec *normal);

// Visits the edges of the level's walls in an area: segments, each grown by a radius.
typedef void edge_visitor(void *user, vec from, vec to, double radius);
void walls_visit_edges(const world *w, rect area, edge_visitor *visit, void *user);

// Paths are found around these. One that finds its own way would block itself.
bool solid_is_at_rest(object o);

// free_place.c

// Moves a probe that overlaps a wall to a nearby place where it fits, and says whether it did. It
// crosses no wall of the level but one that holds its centre. A probe that is only squeezed is
// pushed, and unless the search is `thorough` stays where it is if that fails.
bool walls_move_out(const world *w, probe *stuck, bool thorough);
