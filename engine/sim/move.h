// A tick's movement, and finding the objects that then have expired or left their bounds.
#pragma once

#include "base/lanes.h"
#include "sim/scratch.h"
#include "sim/world.h"

// Fixes which objects move in this tick. False if the arena is full.
bool move_begin(world *w);

// Ages a pool's objects. If `scripted`, the script may then move them, and that is swept too.
void move_open(world *w, pool *p, bool scripted);

// Applies steering and velocity. False if memory is short.
bool move_close(world *w, pool *p, bool scripted, scratch *space);

// Takes in the swept writes that have been made since the pool moved.
void move_extend_paths(pool *p);

typedef enum ending { ENDING_NONE, ENDING_EXPIRED, ENDING_BOUNDS, ENDING_WRAPS } ending;

// Leaves in MASK_ENDING every object for which move_ending may say more than ENDING_NONE.
void move_mark_endings(const world *w, pool *p);
ending move_ending(const world *w, object o);

// Puts an object whose ending is ENDING_WRAPS at the opposite edge. False if the arena is full.
bool move_wrap(world *w, object o);

// Endings are far apart in a large pool. This starts fetching the first from `from` on, and returns
// where to go on from.
uint32_t move_prefetch_ending(const pool *p, uint32_t from);

// Where homing objects steer to: each to its own point (NaN for none), or all to one.
typedef struct goals {
  const float *xs, *ys;
  float x, y;
} goals;

WIDE_DECLARE(void, steer, pool *p, const goals *homing_to);
WIDE_DECLARE(void, advance, pool *p, const bounds *limits, bool paths_begun);
WIDE_DECLARE(void, mark_expiring, pool *p);
WIDE_DECLARE(void, save_start_angles, pool *p);
