#include "sim/point_tree.h"

#include <math.h>

enum { LEAF_POINTS = 12 };

// Points along a line or an arc fill little of their box, and from the middle of a ring every box
// would seem nearer than any point. So they also get a thin strip along one of its diagonals.
typedef struct tree_box {
  float low[2], high[2];
  int slope;         // of that diagonal: 1, -1, or 0 for no strip
  float least, most; // of `across` (see beside_diagonal)
} tree_box;

// A point's place along the diagonal and across it, both times the diagonal's length.
typedef struct place {
  double along, across;
} place;

static double width_of(const tree_box *box) { return (double)box->high[0] - box->low[0]; }
static double height_of(const tree_box *box) { return (double)box->high[1] - box->low[1]; }

static double diagonal_squared(const tree_box *box) {
  return width_of(box) * width_of(box) + height_of(box) * height_of(box);
}

static place beside_diagonal(const tree_box *box, float x, float y) {
  double dx = (double)x - box->low[0];
  double dy = box->slope > 0 ? (double)y - box->low[1] : (double)box->high[1] - y;
  return (place){dx * width_of(box) + dy * height_of(box),
                 dy * width_of(box) - dx * height_of(box)};
}

// Whether the points keep close to the diagonal.
static bool fit_strip(tree_box *box, int slope, const tree_point *points, uint32_t count) {
  box->slope = slope;
  double least = 0, most = 0, area = width_of(box) * height_of(box);
  for (uint32_t i = 0; i < count && most - least < area / 3; i++) {
    double across = beside_diagonal(box, points[i].at[0], points[i].at[1]).across;
    least = across < least ? across : least;
    most = across > most ? across : most;
  }
  double slack = diagonal_squared(box) * 1e-7;
  bool fits = most - least < area / 3 && slack > 1e-20 && slack < 1e20;
  box->least = fits ? (float)(least - slack) : 0;
  box->most = fits ? (float)(most + slack) : 0;
  return fits;
}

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
  tree_box box = {.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
  for (uint32_t i = 0; i < count; i++) {
    for (int axis = 0; axis < 2; axis++) {
      float at = points[i].at[axis];
      box.low[axis] = at < box.low[axis] ? at : box.low[axis];
      box.high[axis] = at > box.high[axis] ? at : box.high[axis];
    }
  }
  boxes[node] = box;
  bool may_be_chance = count <= LEAF_POINTS && (node == 1 || !boxes[node / 2].slope);
  if (!may_be_chance && (fit_strip(&box, 1, points, count) || fit_strip(&box, -1, points, count)))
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
  bool by_strips; // they choose which half comes first, and do not only rule halves out
  bool reordered; // and that has made a difference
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
static float strip_distance_squared(const search *s, const tree_box *box) {
  place at = beside_diagonal(box, s->x, s->y);
  double squared = diagonal_squared(box);
  double along = at.along < 0 ? at.along : at.along > squared ? at.along - squared : 0;
  double across = at.across < box->least  ? at.across - box->least
                  : at.across > box->most ? at.across - box->most
                                          : 0;
  return (float)((along * along + across * across) / squared * (1 - 5e-7) - squared * 1e-12 -
                 1e-30);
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
  const tree_box *boxes = s->boxes + 2 * node;
  uint32_t counts[2] = {count / 2, count - count / 2};
  float squared[2] = {box_distance_squared(s, 2 * node), box_distance_squared(s, 2 * node + 1)};
  size_t near = squared[1] < squared[0];
  if (boxes[0].slope | boxes[1].slope) {
    for (int i = 0; i < 2; i++) {
      float by_strip = boxes[i].slope ? strip_distance_squared(s, &boxes[i]) : 0;
      squared[i] = by_strip > squared[i] ? by_strip : squared[i];
    }
    bool swaps = s->by_strips && squared[1 - near] < squared[near];
    s->reordered |= swaps;
    near ^= swaps;
  }
  size_t far = 1 - near;
  if (squared[near] < s->best_squared) visit(s, 2 * node + near, halves[near], counts[near]);
  if (squared[far] < s->best_squared) visit(s, 2 * node + far, halves[far], counts[far]);
}

// Of equals, the winner is the first in a walk that takes the nearer box first; replays depend on
// that. Such a walk is quick once it knows the distance, which the strips find sooner.
const tree_point *point_tree_nearest(const point_tree *tree, float x, float y, slot_id except) {
  search s = {tree->boxes, x, y, except, INFINITY, .by_strips = true};
  visit(&s, 1, tree->points, tree->count);
  if (!s.reordered) return s.best;
  s.by_strips = false;
  s.best_squared = nextafterf(s.best_squared, INFINITY);
  visit(&s, 1, tree->points, tree->count);
  return s.best;
}
