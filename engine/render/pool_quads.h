// The kernels that turn a pool's objects into quads, where they share one sprite or shape.
#pragma once

#include "asset/cuts.h"
#include "base/lanes.h"
#include "sim/pool.h"

// How the world meets the screen in one frame.
typedef struct viewpoint {
  float lag;     // how far back along this tick's paths to draw, from 0 to 1
  float density; // device pixels for a length of 1
  bool pixels;
  // Where a pixel game's camera is, and where it is shown. Both are 0 along an axis where it rests.
  float camera[2], shown_camera[2];
} viewpoint;

typedef struct pool_picture {
  cut cut;
  bool is_sprite; // a shape neither turns, flips nor has cells
  bool is_plain;  // every quad is centred on its object, and only `scale` changes its size
  bool has_pivot; // that may be off the centre
  float halves[2];
  uint32_t corners[2]; // these two stand in for the tables of a shape's cut
} pool_picture;

typedef struct slot_range {
  uint32_t from, to;
} slot_range;

// Writes a quad for each live, visible object in the range, in slot order, and returns how many.
// `out` needs room for one more than that. `placed` says that it is a graphics driver's memory,
// which is not worth caching.
WIDE_DECLARE(uint32_t, pool_quads, const pool *p, const pool_picture *picture,
             const viewpoint *seen, slot_range slots, qv_quad *out, bool placed);

// For the same objects, keys that rise in the type's `order`. `out` needs MAX_LANES more.
WIDE_DECLARE(void, pool_order_keys, const pool *p, float lag, uint32_t last_life, slot_range slots,
             uint32_t *out);

// The first live object from `from` on that flashes, or has a sprite or blend of its own; or else
// p->rows.
WIDE_DECLARE(uint32_t, next_irregular, const pool *p, uint32_t from);

// Copies quads in that order.
WIDE_DECLARE(void, gather_quads, const qv_quad *quads, const uint32_t *order, uint32_t count,
             qv_quad *out, bool placed);
