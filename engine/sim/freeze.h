// Frozen objects. They leave MASK_MOVING while their pool moves, and come back to collide.
#pragma once

#include "sim/world.h"

static inline bool is_frozen(object o) {
  return o.pool->frozen_by ||
         (o.pool->frozen_count && mask_has(o.pool->masks[MASK_FROZEN], o.slot));
}

void freeze_pool(world *w, pool *p, bool frozen);

// A frozen object must be thawed when it is released.
void freeze_object(world *w, object o, bool frozen);

// These two go around a pool's movement. The first also keeps the frozen from ageing.
void freeze_hold(pool *p);
void freeze_let_collide(pool *p);
