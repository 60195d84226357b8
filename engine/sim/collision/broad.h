// The broad phase: finds the pairs whose paths come near each other, with circles around them.
//
// One side, the targets, is sorted into tiers by size. The other side is scanned from its columns.
// A tier with few targets is tested directly. Any other gets a grid (see grid.h).
// Long bodies on either side go another way (see long_bodies.h).
#pragma once

#include "base/lanes.h"
#include "sim/scratch.h"
#include "sim/world.h"

typedef struct target {
  float start_x, start_y, x, y;
  float extent; // how far the body reaches; negative unless it is settled (see collide.c)
  float reach;  // of the circle around the whole path, with the rule's margin
  slot_id id;
  uint32_t tier;
} target;

enum { LONG_TIER = 255 };

static inline float target_centre_x(const target *t) {
  return t->start_x + (t->x - t->start_x) * 0.5f;
}
static inline float target_centre_y(const target *t) {
  return t->start_y + (t->y - t->start_y) * 0.5f;
}

// For one rule in one tick. It keeps a pile of objects on one point from taking minutes.
enum { MAX_PAIRS = 1 << 25 };

enum { PAIR_BATCH = 1024, PAIR_ROOM = PAIR_BATCH + 2 * MAX_LANES };

// Collects pairs of a scanned slot and a target's index, and hands them on in batches.
typedef struct pair_sink {
  uint32_t slots[PAIR_ROOM], targets[PAIR_ROOM];
  uint32_t count;
  uint32_t offered; // so far; past MAX_PAIRS the search ends
  pool *scanned;
  const target *all_targets;
  void (*take)(struct pair_sink *sink);
} pair_sink;

// Offers every pair of moving, colliding objects that may come within `margin`, each once and in
// no fixed order. False if memory is short.
bool broad_find_pairs(const world *w, uint32_t scanned, uint32_t targets, float margin,
                      scratch *space, pair_sink *sink);

static inline bool pair_sink_overflowed(const pair_sink *sink) { return sink->offered > MAX_PAIRS; }

static inline void pair_sink_drain(pair_sink *sink) {
  if (!pair_sink_overflowed(sink)) sink->offered += sink->count;
  if (sink->count && !pair_sink_overflowed(sink)) sink->take(sink);
  sink->count = 0;
}

static inline void pair_sink_offer(pair_sink *sink, uint32_t slot, uint32_t index) {
  sink->slots[sink->count] = slot;
  sink->targets[sink->count] = index;
  if (++sink->count >= PAIR_BATCH) pair_sink_drain(sink);
}

// Lists a pool's moving, colliding objects, and returns how many. Those that are long beside bodies
// of `other_reach` are in LONG_TIER; the rest have no tier yet.
WIDE_DECLARE(uint32_t, list_targets, const pool *p, float margin, float other_reach, target *to);
WIDE_DECLARE(void, scan_for_target, const target *t, uint32_t index, pair_sink *sink);
