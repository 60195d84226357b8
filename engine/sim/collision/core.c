#include "sim/collision/core.h"

// Narrows the part of a segment, from -1 to 1, to where one coordinate is within +- `half`.
static void clip(double centre, double along, double half, double *low, double *high) {
  if (along == 0) {
    if (fabs(centre) > half) *low = INFINITY;
    return;
  }
  double middle = -centre / along, spread = half / fabs(along);
  *low = fmax(*low, middle - spread);
  *high = fmin(*high, middle + spread);
}

// Finds a point where a segment passes through another core.
static bool crosses(const core *segment, const core *other, vec *at) {
  vec offset = minus(segment->centre, other->centre);
  double low = -1, high = 1;
  if (other->is_box) {
    clip(offset.x, segment->half.x, other->half.x, &low, &high);
    clip(offset.y, segment->half.y, other->half.y, &low, &high);
  } else {
    double area = cross(segment->half, other->half);
    if (area == 0 || fabs(cross(segment->half, offset)) > fabs(area)) return false;
    low = fmax(low, cross(other->half, offset) / area);
    high = fmin(high, cross(other->half, offset) / area);
  }
  if (low > high) return false;
  *at = plus(segment->centre, times(segment->half, (low + high) / 2));
  return true;
}

static void consider(closest *best, vec on_a, vec on_b) {
  vec between = minus(on_b, on_a);
  if (dot(between, between) < best->squared) *best = (closest){on_a, on_b, dot(between, between)};
}

static int corner_count(const core *c) { return c->is_box ? 4 : 2; }

static vec corner(const core *c, int index) {
  vec half = {c->half.x, index < 2 ? c->half.y : -c->half.y};
  return index % 2 ? minus(c->centre, half) : plus(c->centre, half);
}

static double middle_of_overlap(double a, double a_half, double b, double b_half) {
  return (fmax(a - a_half, b - b_half) + fmin(a + a_half, b + b_half)) / 2;
}

closest closest_points(const core *a, const core *b) {
  closest best = {a->centre, b->centre, INFINITY};
  vec at;
  if (a->is_box && b->is_box) {
    at = (vec){middle_of_overlap(a->centre.x, a->half.x, b->centre.x, b->half.x),
               middle_of_overlap(a->centre.y, a->half.y, b->centre.y, b->half.y)};
    consider(&best, nearest_in(a, at), nearest_in(b, at));
  } else if (dot(a->half, a->half) == 0) {
    consider(&best, a->centre, nearest_in(b, a->centre));
  } else if (dot(b->half, b->half) == 0) {
    consider(&best, nearest_in(a, b->centre), b->centre);
  } else if (a->is_box ? crosses(b, a, &at) : crosses(a, b, &at)) {
    consider(&best, at, at);
  } else {
    for (int i = 0; i < corner_count(a); i++)
      consider(&best, corner(a, i), nearest_in(b, corner(a, i)));
    for (int i = 0; i < corner_count(b); i++)
      consider(&best, nearest_in(a, corner(b, i)), corner(b, i));
  }
  return best;
}
