#include "sim/point_tree.h"

#include <math.h>
#include <string.h>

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
  for (uint32_t i = 0; i < count && most - least < area / 2; i++) {
    double across = beside_diagonal(box, points[i].at[0], points[i].at[1]).across;
    least = across < least ? across : least;
    most = across > most ? across : most;
  }
  double slack = diagonal_squared(box) * 1e-7;
  bool fits = most - least < area / 2 && slack > 1e-20 && slack < 1e20;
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
  if (!fit_strip(&box, 1, points, count) && !fit_strip(&box, -1, points, count)) box.slope = 0;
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

// A squared distance, then what parts equals: the order of a walk that always takes the nearer box
// first. Replays depend on that order, though the search goes by the strips as well.
typedef uint64_t rank;

static rank rank_of(float squared, uint32_t order) {
  uint32_t bits;
  memcpy(&bits, &squared, sizeof bits);
  return (rank)bits << 32 | order;
}

typedef struct search {
  const tree_box *boxes;
  float x, y;
  slot_id except;
  rank best_rank;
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

// `order` is that of the node's first point, and `step` is half of what its points span.
static void visit(search *s, size_t node, const tree_point *points, uint32_t count, uint32_t order,
                  uint32_t step) {
  if (count <= LEAF_POINTS) {
    const tree_point *best = s->best;
    rank best_rank = s->best_rank;
    for (uint32_t i = 0; i < count; i++) {
      float dx = points[i].at[0] - s->x, dy = points[i].at[1] - s->y;
      rank own = rank_of(dx * dx + dy * dy, order + i) | -(rank)(points[i].id == s->except);
      best = own < best_rank ? &points[i] : best;
      best_rank = own < best_rank ? own : best_rank;
    }
    s->best = best;
    s->best_rank = best_rank;
    return;
  }
  const tree_point *halves[2] = {points, points + count / 2};
  uint32_t counts[2] = {count / 2, count - count / 2};
  float squared[2] = {box_distance_squared(s, 2 * node), box_distance_squared(s, 2 * node + 1)};
  uint32_t swapped = squared[1] < squared[0],
           orders[2] = {order + swapped * step, order + !swapped * step};
  rank ranks[2];
  for (size_t i = 0; i < 2; i++) {
    const tree_box *box = &s->boxes[2 * node + i];
    float by_strip = box->slope ? strip_distance_squared(s, box) : 0;
    ranks[i] = rank_of(by_strip > squared[i] ? by_strip : squared[i], orders[i]);
  }
  size_t near = ranks[1] < ranks[0], far = 1 - near;
  if (ranks[near] < s->best_rank)
    visit(s, 2 * node + near, halves[near], counts[near], orders[near], step / 2);
  if (ranks[far] < s->best_rank)
    visit(s, 2 * node + far, halves[far], counts[far], orders[far], step / 2);
}

const tree_point *point_tree_nearest(const point_tree *tree, float x, float y, slot_id except) {
  search s = {tree->boxes, x, y, except, rank_of(INFINITY, 0), NULL};
  visit(&s, 1, tree->points, tree->count, 0, 1U << 31);
  return s.best;
}
