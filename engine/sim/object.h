// Reading and writing one object's built-in fields, with everything that follows from a write.
#pragma once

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
