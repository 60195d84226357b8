// The geometry of a type's `bounds`, which apply to an object's centre.
#pragma once

#include "sim/collision/core.h"
#include "sim/world.h"

// Those that follow the view are where the camera is now.
bounds bounds_now(const world *w, const pool *p);

// The nearest point inside.
vec bounds_clamp(const bounds *limits, vec point);

// The point as far inside the opposite edge as this is outside.
vec bounds_wrap(const bounds *limits, vec point);

// Whether a path heads out through an edge before `*along` of its length. If so, it gives that
// place, and the edge's inward normal. A path that is outside and leaving meets the edge at once.
bool bounds_meet(const bounds *limits, vec start, vec path, double *along, vec *normal);
