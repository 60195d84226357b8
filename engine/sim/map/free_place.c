// Getting a body out of a wall.
#include "sim/map/walls.h"

#include "base/maths.h"
#include "sim/map/level.h"

enum { MAX_PUSHES = 8, DIRECTIONS = 32, MAX_RINGS = 96 };

// Whether a point could go straight there, were there no solid objects.
static bool is_in_sight(const world *w, vec from, vec to) {
  probe centre = probe_point(from);
  centre.seen = SOLIDS_NONE;
  return !walls_sweep(w, &centre, minus(to, from), 1).hits;
}

// Undoes the worst overlap, again and again.
static bool push_out(const world *w, probe *p) {
  for (int push = 0; push < MAX_PUSHES; push++) {
    sweep_result found = walls_sweep(w, p, (vec){0, 0}, 0);
    if (found.inside || sweep_is_clear(&found, p)) return !found.inside;
    vec to = plus(p->core.centre, times(found.way_out, found.depth));
    if (!is_in_sight(w, p->core.centre, to)) return false;
    p->core.centre = to;
  }
  return false;
}

static bool is_on_level(const level *map, vec p) {
  return map && p.x >= 0 && p.x <= map->columns * (double)map->tile_width && p.y >= 0 &&
         p.y <= map->rows * (double)map->tile_height;
}

typedef struct search {
  const world *world;
  probe stuck;
  bool buried; // in a wall of the level's
  bool stays_on_level;
  vec best;
  double best_squared;
} search;

static void try_place(search *s, vec place) {
  vec origin = s->stuck.core.centre;
  probe p = s->stuck;
  p.core.centre = place;
  if (!push_out(s->world, &p)) return;
  vec back = minus(origin, p.core.centre);
  sweep_result found = walls_cast(s->world, &p, back);
  place = plus(p.core.centre, times(back, found.hits ? found.along : 0));
  double squared = dot(minus(place, origin), minus(place, origin));
  if (squared >= s->best_squared || (s->stays_on_level && !is_on_level(s->world->level, place)) ||
      !(s->buried || is_in_sight(s->world, origin, place)))
    return;
  s->best = place;
  s->best_squared = squared;
}

// Tries rings of places, each wider than the last. From one that is free the body slides back
// toward where it was, until it meets a wall.
static bool search_rings(search *s, double step, double farthest) {
  double distance = step;
  for (int ring = 0; ring < MAX_RINGS && distance <= farthest; ring++) {
    for (int i = 0; i < DIRECTIONS; i++) {
      double angle = 2 * PI * i / DIRECTIONS;
      vec place =
          plus(s->stuck.core.centre, times((vec){maths_cos(angle), maths_sin(angle)}, distance));
      if (!s->stays_on_level || is_on_level(s->world->level, place)) try_place(s, place);
    }
    if (distance * distance >= s->best_squared) break;
    distance += fmax(step, distance / 6);
  }
  return isfinite(s->best_squared);
}

bool walls_move_out(const world *w, probe *stuck, bool thorough) {
  probe pushed = *stuck, centre = probe_point(stuck->core.centre);
  if (push_out(w, &pushed)) {
    *stuck = pushed;
    return true;
  }
  bool inside = walls_sweep(w, stuck, (vec){0, 0}, 0).inside;
  if (!inside && !thorough) return false;
  centre.seen = SOLIDS_NONE;
  search s = {w, *stuck, walls_sweep(w, &centre, (vec){0, 0}, 0).inside,
              is_on_level(w->level, stuck->core.centre), .best_squared = INFINITY};
  double size = stuck->radius + sqrt(dot(stuck->core.half, stuck->core.half));
  double step = fmax(size / 2, 2), farthest = s.buried ? 1e6 : 16 * step + (inside ? 1000 : 0);
  bool found = search_rings(&s, step, farthest);
  if (!found && s.stays_on_level && s.buried) {
    s.stays_on_level = false;
    found = search_rings(&s, step, farthest);
  }
  if (found) stuck->core.centre = s.best;
  return found;
}
