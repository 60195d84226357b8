#include "sim/point_tree.h"

#include <math.h>

enum { LEAF_POINTS = 12 };

typedef struct tree_box {
  float low[2], high[2];
} tree_box;

// From inside a ring of points, every box has a corner that is nearer than any point, so boxes rule
// nothing out. With p a point and q the asker, both taken from the tree's centre, their squared
// distance is p.p - 2 p.q + q.q. So a node of a hollow tree keeps its least p.p, and a box turned
// to face the centre, which bounds p.q closely.
typedef struct tree_arc {
  double clearance;  // the least p.p
  double facing[2];  // a unit vector
  double near, far;  // along that
  double half_width; // across it
} tree_arc;

// Quickselect: moves the point that belongs at `middle` there, with no greater one before it or
// lesser after.
static void split_at(tree_point *points, int64_t count, int64_t middle, int axis) {
  random_stream pivots = random_seeded((uint64_t)count);
  for (int64_t low = 0, high = count - 1; low < high;) {
    float pivot = points[low + (int64_t)random_up_to(&pivots, (uint64_t)(high - low))].at[axis];
    int64_t left = low, right = high;
    while (left <= right) {
      while (points[left].at[axis] < pivot) left++;
      while (points[right].at[axis] > pivot) right--;
      if (left > right) break;
      tree_point swapped = points[left];
      points[left++] = points[right];
      points[right--] = swapped;
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
}

static void build(tree_box *boxes, size_t node, tree_point *points, uint32_t count) {
  tree_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < count; i++) {
    for (int axis = 0; axis < 2; axis++) {
      float at = points[i].at[axis];
      box.low[axis] = at < box.low[axis] ? at : box.low[axis];
      box.high[axis] = at > box.high[axis] ? at : box.high[axis];
    }
  }
  boxes[node] = box;
  if (count <= LEAF_POINTS) return;
  split_at(points, count, count / 2, box.high[1] - box.low[1] > box.high[0] - box.low[0]);
  build(boxes, 2 * node, points, count / 2);
  build(boxes, 2 * node + 1, points + count / 2, count - count / 2);
}

static double middle_of(const tree_box *box, int axis) {
  return ((double)box->low[axis] + box->high[axis]) / 2;
}

static tree_arc arc_of(const point_tree *tree, size_t node, const tree_point *points,
                       uint32_t count) {
  double x = middle_of(&tree->boxes[node], 0) - tree->centre[0];
  double y = middle_of(&tree->boxes[node], 1) - tree->centre[1], length = sqrt(x * x + y * y);
  tree_arc arc = {INFINITY, {1, 0}, INFINITY, -INFINITY, 0};
  if (length > 1e-9) arc = (tree_arc){INFINITY, {x / length, y / length}, INFINITY, -INFINITY, 0};
  for (const tree_point *point = points; point < points + count; point++) {
    x = point->at[0] - tree->centre[0];
    y = point->at[1] - tree->centre[1];
    double along = x * arc.facing[0] + y * arc.facing[1];
    double across = fabs(y * arc.facing[0] - x * arc.facing[1]);
    arc.clearance = x * x + y * y < arc.clearance ? x * x + y * y : arc.clearance;
    arc.near = along < arc.near ? along : arc.near;
    arc.far = along > arc.far ? along : arc.far;
    arc.half_width = across > arc.half_width ? across : arc.half_width;
  }
  return arc;
}

static void measure_arcs(point_tree *tree, size_t node, const tree_point *points, uint32_t count) {
  tree->arcs[node] = arc_of(tree, node, points, count);
  if (count <= LEAF_POINTS) return;
  measure_arcs(tree, 2 * node, points, count / 2);
  measure_arcs(tree, 2 * node + 1, points + count / 2, count - count / 2);
}

// Gives the tree arcs if it is hollow. False if memory is short.
static bool add_arcs(point_tree *tree, size_t nodes, scratch *space) {
  if (tree->count <= 4 * LEAF_POINTS) return true;
  for (int axis = 0; axis < 2; axis++) tree->centre[axis] = middle_of(&tree->boxes[1], axis);
  tree_arc whole = arc_of(tree, 1, tree->points, tree->count);
  if (whole.clearance < 1 + (whole.far * whole.far + whole.half_width * whole.half_width) / 8)
    return true;
  tree->arcs = scratch_take(space, SCRATCH_ARCS, nodes * sizeof *tree->arcs);
  if (tree->arcs) measure_arcs(tree, 1, tree->points, tree->count);
  return tree->arcs != NULL;
}

bool point_tree_build(point_tree *tree, const world *w, uint32_t which, scratch *space) {
  size_t most = selection_active(w, which), nodes = 4 * most / LEAF_POINTS + 4;
  *tree = (point_tree){.points = scratch_take(space, SCRATCH_POINTS, most * sizeof(tree_point)),
                       .boxes = scratch_take(space, SCRATCH_NODES, nodes * sizeof(tree_box))};
  if (!tree->points || !tree->boxes) return false;
  FOR_POOLS (p, w, which) {
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      float x = pool_world_value(p, FIELD_X, slot), y = pool_world_value(p, FIELD_Y, slot);
      if (isfinite(x) && isfinite(y))
        tree->points[tree->count++] = (tree_point){{x, y}, slot_id_of(p->type, slot)};
    }
  }
  build(tree->boxes, 1, tree->points, tree->count);
  return add_arcs(tree, nodes, space);
}

typedef struct search {
  const tree_box *boxes;
  float x, y;
  slot_id except;
  float best_squared;
  const tree_point *best;
  const tree_arc *arcs; // if the asker is inside a hollow tree
  double offset[2];     // from its centre
  bool exploring;       // arcs choose which half comes first, and do not only rule halves out
} search;

static float gap(float at, float low, float high) {
  float inside = at > low ? at : low;
  return at - (inside < high ? inside : high);
}

static float box_distance_squared(const search *s, size_t node) {
  const tree_box *box = &s->boxes[node];
  float dx = gap(s->x, box->low[0], box->high[0]), dy = gap(s->y, box->low[1], box->high[1]);
  return dx * dx + dy * dy;
}

// A little short, since points are measured in floats.
static float arc_distance_squared(const search *s, size_t node) {
  const tree_arc *arc = &s->arcs[node];
  double x = s->offset[0], y = s->offset[1], along = x * arc->facing[0] + y * arc->facing[1];
  double product = along * (along > 0 ? arc->far : arc->near) +
                   fabs(y * arc->facing[0] - x * arc->facing[1]) * arc->half_width;
  return (float)((arc->clearance - 2 * product + x * x + y * y) * (1 - 4e-7));
}

static void visit(search *s, size_t node, const tree_point *points, uint32_t count) {
  if (count <= LEAF_POINTS) {
    for (const tree_point *point = points; point < points + count; point++) {
      float dx = point->at[0] - s->x, dy = point->at[1] - s->y, squared = dx * dx + dy * dy;
      bool better = (squared < s->best_squared) & (point->id != s->except);
      s->best = better ? point : s->best;
      s->best_squared = better ? squared : s->best_squared;
    }
    return;
  }
  const tree_point *halves[2] = {points, points + count / 2};
  uint32_t counts[2] = {count / 2, count - count / 2};
  float squared[2] = {box_distance_squared(s, 2 * node), box_distance_squared(s, 2 * node + 1)};
  size_t near = squared[1] < squared[0];
  if (s->arcs) {
    for (size_t i = 0; i < 2; i++) {
      float by_arc = arc_distance_squared(s, 2 * node + i);
      squared[i] = by_arc > squared[i] ? by_arc : squared[i];
    }
    if (s->exploring) near = squared[1] < squared[0];
  }
  size_t far = 1 - near;
  if (squared[near] < s->best_squared) visit(s, 2 * node + near, halves[near], counts[near]);
  if (squared[far] < s->best_squared) visit(s, 2 * node + far, halves[far], counts[far]);
}

// Of equals, the winner is the first in a walk that takes the nearer box first; replays depend on
// that. From inside a ring such a walk wanders, unless another has told it the distance.
const tree_point *point_tree_nearest(const point_tree *tree, float x, float y, slot_id except) {
  double dx = x - tree->centre[0], dy = y - tree->centre[1];
  search s = {tree->boxes, x, y, except, INFINITY, .offset = {dx, dy}};
  if (tree->arcs && 4 * (dx * dx + dy * dy) < tree->arcs[1].clearance) {
    s.arcs = tree->arcs;
    s.exploring = true;
    visit(&s, 1, tree->points, tree->count);
    s.exploring = false;
    s.best_squared = nextafterf(s.best_squared, INFINITY);
  }
  visit(&s, 1, tree->points, tree->count);
  return s.best;
}
