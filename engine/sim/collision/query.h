// Questions about where live, colliding objects are now. An answer's pool is NULL for none.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/index.h"

// Centre to centre. `*distance` is the range on the way in.
object query_nearest(const world *w, spatial_indexes *indexes, uint32_t which, float x, float y,
                     double *distance);

// The first object, from the slot `from` on, whose body the probe touches along its path.
// The probe is a circle.
object query_next_touched(const world *w, spatial_indexes *indexes, uint32_t which,
                          const body *probe, slot_id from, touch *found);

// The object that the probe touches first in time.
object query_first_touched(const world *w, spatial_indexes *indexes, uint32_t which,
                           const body *probe, touch *found);

// Return NO_SLOT for none. `*squared` is the distance to beat, and then the one found.
WIDE_DECLARE(uint32_t, nearest_slot, const pool *p, float x, float y, float *squared);
WIDE_DECLARE(uint32_t, next_slot_near, const pool *p, const stroke *probe, uint32_t from);
