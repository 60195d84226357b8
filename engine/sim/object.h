// Reading and writing one object's built-in fields, with everything that follows from a write.
#pragma once

#include "sim/velocity.h"
#include "sim/world.h"

float object_read(object o, field f);
float object_read_world(object o, field local); // FIELD_X, FIELD_Y or FIELD_ANGLE

// `moving` says that the object's own update is writing, so that a new position is swept to.
// False if the field needed a column and the arena is full.
bool object_write(world *w, object o, field f, float value, bool moving);

// Jumps, with no sweep.
void object_place(world *w, object o, float x, float y);

// Gives the new value to the objects that hold the old default. `value` may be the old default.
void objects_change_default(world *w, pool *p, field f, float value);

// What object_write does for x, y, vx and vy when `moving`. The value must not be -0.
static inline void object_write_own_axis(object o, field f, float value) {
  if (f >= FIELD_VX) {
    velocity_set_axis(o.pool, o.slot, f, value);
    return;
  }
  o.pool->columns[f][o.slot] = value;
  pool_note_change(o.pool, o.slot);
}
