// The kernel that turns a pool whose objects share one picture into quads.
#pragma once

#include "asset/images.h"
#include "base/lanes.h"
#include "sim/pool.h"

typedef struct pool_picture {
  strip strip;
  bool is_sprite; // a shape neither turns, flips nor has frames
  float lag;      // how far back along this tick's path to draw, from 0 to 1
} pool_picture;

// Writes a quad for each live, visible object, in slot order, and returns how many.
// `out` needs room for one more than the pool's active count. `placed` says that it is a graphics
// driver's memory, which is not worth caching.
WIDE_DECLARE(uint32_t, pool_quads, const pool *p, const pool_picture *picture, qv_quad *out,
             bool placed);
