// Working space for one step of the simulation. No result depends on what it held before, so it
// stays out of the arena and of snapshots.
#pragma once

#include "base/heap.h"

typedef enum scratch_use {
  SCRATCH_POINTS,
  SCRATCH_NODES,
  SCRATCH_ARCS,
  SCRATCH_GOALS,
  SCRATCH_SPARE_TARGETS,
  SCRATCH_TARGETS,
  SCRATCH_GRID,
  SCRATCH_CIRCLES,
  SCRATCH_BINS,
  SCRATCH_NEAR,
  SCRATCH_LONG,
  SCRATCH_PAIRS,
  SCRATCH_LOOKUP,
  SCRATCH_PUSHES,
  SCRATCH_CONTACT_AS,
  SCRATCH_CONTACT_BS,
  SCRATCH_CONTACT_SINCE,
  SCRATCH_HITS,
  SCRATCH_SPARE,
  SCRATCH_MOTION,
  SCRATCH_MOTION_TABLE,
  SCRATCH_TEXT,
  SCRATCH_KEY_ORDERS,
  SCRATCH_STEPS,
  SCRATCH_MESH,
  SCRATCH_BENDS,
  SCRATCH_WALL_HITS,
  SCRATCH_XML,
  SCRATCH_COUNT
} scratch_use;

typedef struct scratch {
  heap *system;
  buffer buffers[SCRATCH_COUNT];
} scratch;

// Keeps what the buffer held. NULL if memory is short.
static inline void *scratch_take(scratch *s, scratch_use use, size_t size) {
  return buffer_reserve(s->system, &s->buffers[use], size ? size : 1) ? s->buffers[use].data : NULL;
}

static inline void scratch_free(scratch *s) {
  for (int use = 0; use < SCRATCH_COUNT; use++) buffer_free(&s->buffers[use]);
}
