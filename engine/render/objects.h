// Draws the pools' objects.
#pragma once

#include "render/painter.h"
#include "render/pool_quads.h"
#include "sim/world.h"

typedef struct scene {
  const world *world;
  float lag;       // how far back along this tick's paths to draw, from 0 to 1
  buffer pictures; // by type, for the pools that were deferred
} scene;

// Adds runs for every object, in order of type and slot. A pool with one picture and one z becomes
// a single WHOLE_POOL run. Returns the most quads that those will make.
size_t paint_objects(painter *p, scene *s);

// Makes the quads of a WHOLE_POOL run, and returns how many. It may write one past them.
uint32_t write_deferred_pool(const scene *s, uint32_t type, qv_quad *out, bool placed);
