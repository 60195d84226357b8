// The objects whose bodies are walls, by collide.solid.
#pragma once

#include "sim/handle.h"
#include "sim/map/box_grid.h"

// It starts zeroed. Only ids and rough places are kept; bodies are read when they are needed.
typedef struct solids {
  slot_id *ids; // in order
  rect *boxes;  // around all of this tick's path
  uint32_t count, room;
  box_grid grid;
  uint64_t changes; // of their pools, when they were listed
  bool any_rule;
} solids;

// Brings the list, and each pool's `is_solid`, up to date. False if the arena is full.
struct world;
bool solids_refresh(struct world *w);
