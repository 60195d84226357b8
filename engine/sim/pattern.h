// Where the objects of a pattern start and how they move.
#pragma once

#include "base/lanes.h"
#include "sim/world.h"

typedef enum pattern_kind { PATTERN_EDGE, PATTERN_RING, PATTERN_FAN } pattern_kind;

typedef struct pattern {
  pattern_kind kind;
  uint32_t count;
  pool *const *pools; // to pick from
  uint32_t pool_count;
  double x, y, radius, angle;
  double spread;  // a fan's, or twice an edge's jitter
  bool has_speed; // else each type's own
  double least_speed, most_speed, speed_scale;
} pattern;

enum { LAUNCH_BATCH = 64 };

typedef struct launches {
  float values[FIELD_SPEED + 1][LAUNCH_BATCH]; // by field
  float bearings[LAUNCH_BATCH];                // from the pattern's centre
  pool *pools[LAUNCH_BATCH];
  uint32_t count;
} launches;

// Plans the next batch, from object `first` on. It draws the same random numbers however full the
// pools are.
void pattern_plan(world *w, const pattern *shape, uint32_t first, launches *planned);

// Gives a new object the position and velocity planned for it.
void pattern_launch(world *w, object o, const launches *planned, uint32_t index);

// Starts the whole batch in one pool, if that has the free slots and life_begin_many allows.
bool pattern_launch_all(world *w, pool *p, const launches *planned);

WIDE_DECLARE(void, resolve_launches, const pattern *shape, launches *planned);
