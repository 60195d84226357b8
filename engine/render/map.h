// Painting the part of the level that is in view.
#pragma once

#include "render/painter.h"
#include "sim/world.h"

void paint_map(painter *p, const world *w);

// For the view of hitboxes.
void paint_wall_outlines(painter *p, const world *w, float thickness);
