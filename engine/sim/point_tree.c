#include "sim/point_tree.h"

#include <math.h>

enum { LEAF_POINTS = 12 };

typedef struct tree_box {
  float low[2], high[2];
} tree_box;

// Moves the point that belongs at `middle` there, with no greater one before it or lesser after.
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

bool point_tree_build(point_tree *tree, const world *w, uint32_t which, scratch *space) {
  size_t most = selection_active(w, which);
  *tree = (point_tree){
      scratch_take(space, SCRATCH_POINTS, most * sizeof(tree_point)),
      scratch_take(space, SCRATCH_NODES, (4 * most / LEAF_POINTS + 4) * sizeof(tree_box)), 0};
  if (!tree->points || !tree->boxes) return false;
  FOR_POOLS (p, w, which) {
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      float x = pool_world_value(p, FIELD_X, slot), y = pool_world_value(p, FIELD_Y, slot);
      if (isfinite(x) && isfinite(y))
        tree->points[tree->count++] = (tree_point){{x, y}, slot_id_of(p->type, slot)};
    }
  }
  build(tree->boxes, 1, tree->points, tree->count);
  return true;
}

typedef struct search {
  const tree_box *boxes;
  float x, y;
  slot_id except;
  float best_squared;
  const tree_point *best;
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
  size_t near = squared[1] < squared[0], far = 1 - near;
  if (squared[near] < s->best_squared) visit(s, 2 * node + near, halves[near], counts[near]);
  if (squared[far] < s->best_squared) visit(s, 2 * node + far, halves[far], counts[far]);
}

const tree_point *point_tree_nearest(const point_tree *tree, float x, float y, slot_id except) {
  search s = {tree->boxes, x, y, except, INFINITY, NULL};
  visit(&s, 1, tree->points, tree->count);
  return s.best;
}
