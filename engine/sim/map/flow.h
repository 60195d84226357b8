// A flow field: for each node of a lattice, the way to the nearest target for bodies of one size.
//
// A node is open if a box of that size fits there. Breadth-first waves from the targets leave a way
// in each open node. When a target or a wall changes, a near wave mends the nodes around the
// targets at once, and a far wave goes over the rest a part in each tick. Until it arrives, old
// ways lead to where the targets were, and newer ones lead on from there.
#pragma once

#include "base/lanes.h"
#include "sim/map/box_grid.h"
#include "sim/move.h"

// A node's way; 0 if it has none. Offsets are in nodes, and are stored plus their bias.
enum {
  WAY_STEP_BIAS = 1, // two bits each for the neighbour to go to: x, then y
  WAY_ORIGIN_SHIFT = 4,
  WAY_ORIGIN_BITS = 10, // each, for the target's node that it sees
  WAY_ORIGIN_BIAS = 512,
  WAY_SEES = 1 << 24,     // every node between it and that origin is open
  WAY_STRAIGHT = 1 << 25, // and no wall is near, so a body heads for the target itself
  WAY_FOUND = 1 << 26,
};

typedef struct wave {
  uint32_t *queue;
  uint32_t head, tail, seed_count;
} wave;

// What a field is for. Fields are shared by all objects for which this is the same.
typedef struct flow_key {
  handle chosen;    // its only target, or 0
  uint32_t targets; // otherwise a selection
  float half_width, half_height;
  float across, down; // between nodes
} flow_key;

typedef struct flow {
  flow_key key;
  rect area;
  float x, y; // of node 0, which is in the closed border
  int32_t columns, rows;
  uint32_t *ways; // the start of the one block
  uint8_t *marks;
  wave far;
  uint64_t seeds_hash;
  bool near_is_stale, far_is_stale, has_spread;
  uint32_t step; // the last world.step in which it was used
} flow;

// False if the arena is full.
bool flow_open(flow *f, arena *memory, flow_key key, rect area);

// This tick's waves. False if memory is short.
bool flow_spread(flow *f, const world *w, scratch *space);

void flow_note_change(flow *f, rect area);

// Turns a straight goal into the next place on the way there.
void flow_redirect(flow *f, const world *w, object o, float *goal_x, float *goal_y);

// The same for a pool's moving objects, but for those at nodes with no way. It lists them in
// `lost`, and returns how many. `xs` and `ys` may be where the straight goals are.
WIDE_DECLARE(uint32_t, redirect_pool, const flow *f, pool *p, const goals *straight, float *xs,
             float *ys, uint32_t *lost);
