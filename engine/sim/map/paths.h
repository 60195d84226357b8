// `homing.around_walls`: the flow fields that objects need, each made on demand and shared.
#pragma once

#include "sim/map/box_grid.h"
#include "sim/move.h"

// Turns a pool's straight goals into the next places on the way to them. False if memory is short.
bool paths_redirect(world *w, pool *p, scratch *space, goals *found);

// For when walls have changed there.
void paths_note_change(world *w, rect area);

// For when the level has.
void paths_forget(world *w);
