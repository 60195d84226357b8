// The nearest points of two points, segments or upright boxes.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct vec {
  double x, y;
} vec;

static inline vec plus(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y}; }
static inline vec minus(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y}; }
static inline vec times(vec a, double k) { return (vec){a.x * k, a.y * k}; }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y; }
static inline double cross(vec a, vec b) { return a.x * b.y - a.y * b.x; }
static inline double clamp_double(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

// A body without its radius: the box centre +- half, or the segment between those two points.
typedef struct core {
  vec centre, half;
  bool is_box;
} core;

static inline vec nearest_in(const core *c, vec point) {
  vec offset = minus(point, c->centre);
  if (c->is_box)
    return plus(c->centre, (vec){clamp_double(offset.x, -c->half.x, c->half.x),
                                 clamp_double(offset.y, -c->half.y, c->half.y)});
  double squared = dot(c->half, c->half);
  if (squared == 0) return c->centre;
  return plus(c->centre, times(c->half, clamp_double(dot(offset, c->half) / squared, -1, 1)));
}

typedef struct closest {
  vec on_a, on_b;
  double squared;
} closest;

closest closest_points(const core *a, const core *b);
