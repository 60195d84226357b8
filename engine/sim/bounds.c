#include "sim/bounds.h"

bounds bounds_now(const world *w, const pool *p) {
  bounds limits = p->traits.bounds;
  if (limits.kind != BOUNDS_VIEW) return limits;
  limits.x = (float)w->camera.x;
  limits.y = (float)w->camera.y;
  limits.half_width = (float)(w->width / 2.0 / w->camera.zoom) + limits.margin;
  limits.half_height = (float)(w->height / 2.0 / w->camera.zoom) + limits.margin;
  return limits;
}

static vec centre_of(const bounds *limits) { return (vec){limits->x, limits->y}; }

vec bounds_clamp(const bounds *limits, vec point) {
  vec centre = centre_of(limits), off = minus(point, centre);
  if (limits->kind != BOUNDS_CIRCLE) {
    double across = fmax(limits->half_width, 0), down = fmax(limits->half_height, 0);
    return (vec){clamp_double(point.x, centre.x - across, centre.x + across),
                 clamp_double(point.y, centre.y - down, centre.y + down)};
  }
  double distance = sqrt(dot(off, off));
  return distance > limits->radius ? plus(centre, times(off, limits->radius / distance)) : point;
}

static double wrapped(double off, double half) {
  return fabs(off) <= half ? off : half > 0 ? remainder(off, 2 * half) : 0;
}

vec bounds_wrap(const bounds *limits, vec point) {
  vec centre = centre_of(limits), off = minus(point, centre);
  if (limits->kind != BOUNDS_CIRCLE)
    return plus(centre,
                (vec){wrapped(off.x, limits->half_width), wrapped(off.y, limits->half_height)});
  double distance = sqrt(dot(off, off));
  return distance > 0 ? plus(centre, times(off, wrapped(distance, limits->radius) / distance))
                      : point;
}

static bool meet_sides(double off, double path, double half, vec axis, double *along, vec *normal) {
  if (path == 0) return false;
  double at = fmax(((path > 0 ? half : -half) - off) / path, 0);
  if (at >= *along) return false;
  *along = at;
  *normal = times(axis, path > 0 ? -1 : 1);
  return true;
}

bool bounds_meet(const bounds *limits, vec start, vec path, double *along, vec *normal) {
  vec off = minus(start, centre_of(limits));
  if (limits->kind != BOUNDS_CIRCLE) {
    bool meets = meet_sides(off.x, path.x, limits->half_width, (vec){1, 0}, along, normal);
    return meet_sides(off.y, path.y, limits->half_height, (vec){0, 1}, along, normal) || meets;
  }
  double squared = dot(path, path), outward = dot(off, path);
  double beyond = dot(off, off) - (double)limits->radius * limits->radius;
  double discriminant = outward * outward - squared * beyond;
  if (squared == 0 || (outward <= 0 && discriminant <= 0)) return false;
  double at = beyond > 0 && outward > 0 ? 0 : (sqrt(discriminant) - outward) / squared;
  vec there = plus(off, times(path, at));
  if (at >= *along || dot(there, there) == 0) return false;
  *along = at;
  *normal = times(there, -1 / sqrt(dot(there, there)));
  return true;
}
