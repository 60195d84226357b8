// The end of movement: paths are cut short or bent by walls, and by the edges of bounds.
#pragma once

#include "base/lanes.h"
#include "sim/scratch.h"
#include "sim/world.h"

// A path has at most this many bends in a tick. At the last, the object stops.
enum { MAX_BENDS = 32 };

// A corner of a path. A pool's are in scratch space, in order of slot and then of time.
typedef struct bend {
  uint32_t slot;
  float time, x, y;
} bend;

// An object has met a wall, and a script must hear of it.
typedef struct wall_hit {
  float time;
  slot_id id;
  float normal_x, normal_y;
} wall_hit;

typedef struct wall_hits {
  const wall_hit *hits; // in scratch space, in order of time
  size_t count;
} wall_hits;

// False if memory is short.
bool blocking_apply(world *w, scratch *space, wall_hits *found);

// Moves objects that slide or bounce out of any wall, at once.
bool blocking_move_all_out(world *w);
bool blocking_move_out(world *w, object o);

// The bends of an object's path in this tick, and how many there are.
const bend *blocking_bends(const scratch *space, object o, uint32_t *count);

// Lists the moving objects that may meet a wall or `edges`, which may be NULL. Returns how many.
WIDE_DECLARE(uint32_t, list_blocked, const world *w, const pool *p, const bounds *edges,
             uint32_t *slots);
