// Painting the pools' objects.
#pragma once

#include "render/painter.h"
#include "render/pool_quads.h"
#include "sim/world.h"

typedef struct scene {
  const world *world;
  viewpoint seen;
  buffer pictures; // by type, for the pools that were deferred
} scene;

// Adds runs for every object, in order of type and slot. Types with an `order` come together, where
// the first of them would. A pool with one picture, one z and no order becomes a single WHOLE_POOL
// run. Returns the most quads that those will make.
size_t paint_objects(painter *p, scene *s);

// Makes the quads of a WHOLE_POOL run, and returns how many. It may write one past them.
uint32_t write_deferred_pool(const scene *s, uint32_t type, qv_quad *out, bool placed);

static inline bool is_visible(const pool *objects, uint32_t slot) {
  return pool_world_value(objects, FIELD_VISIBLE, slot) != 0;
}

// one_object.c

style object_style(const pool *objects, uint32_t slot);
void paint_object(painter *p, const viewpoint *seen, const pool *objects, uint32_t slot);

// trails.c

void paint_trails(painter *p, const pool *objects, float lag);

// hitboxes.c
void paint_hitboxes(painter *p, const world *w, float lag);
