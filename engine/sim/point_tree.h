// A k-d tree over the live objects of a selection, to find the nearest for many askers at once.
#pragma once

#include "sim/scratch.h"
#include "sim/world.h"

typedef struct tree_point {
  float at[2];
  slot_id id;
} tree_point;

typedef struct point_tree {
  tree_point *points;
  struct tree_box *boxes; // node n's children are 2n and 2n + 1
  uint32_t count;
  struct tree_arc *arcs; // by node, if the points surround an empty centre
  double centre[2];
} point_tree;

// False if memory is short.
bool point_tree_build(point_tree *tree, const world *w, uint32_t which, scratch *space);

// The nearest point other than `except`, or NULL.
const tree_point *point_tree_nearest(const point_tree *tree, float x, float y, slot_id except);
