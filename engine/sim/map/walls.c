// Every wall is handed on as edges: segments with a radius. A probe is swept against each edge by
// conservative advancement, as in collision/body.c.
//
// An edge stops the probe only if the path would take it more than its slack into the edge, and
// then stops it flush. So a body that slides along one edge does not catch on the end of the next,
// and one that is exactly as wide as a gap goes through.
#include "sim/map/walls.h"

#include "base/maths.h"
#include "sim/family.h"
#include "sim/map/level.h"

enum { MAX_STEPS = 32, TILES_A_STRETCH = 4 };

probe probe_of(const body *b) {
  double far = fabsf(b->x) > fabsf(b->y) ? fabsf(b->x) : fabsf(b->y);
  probe made = {
      {{b->x, b->y}, {b->half_width, 0}, false}, b->radius, 0x1p-11 + far * 0x1p-22, .time = 1};
  // Every body is rounded by more than it can sink, so that its core never reaches an edge.
  double least = 4 * made.slack;
  if (made.radius < least) made.radius = least;
  if (b->shape == SHAPE_CAPSULE)
    made.core.half = times((vec){maths_cos(b->angle), maths_sin(b->angle)}, b->half_width);
  if (b->shape == SHAPE_BOX)
    made.core = (core){
        made.core.centre, {fmax(b->half_width - least, 0), fmax(b->half_height - least, 0)}, true};
  return made;
}

void probe_shrink(probe *p, double by) {
  if (p->core.is_box)
    p->core.half = (vec){fmax(p->core.half.x - by, 0), fmax(p->core.half.y - by, 0)};
  else
    p->radius = fmax(p->radius - by, 4 * p->slack);
}

typedef struct sweep {
  const world *world;
  const probe *probe;
  vec path;
  double duration;
  vec extent;    // how far the probe reaches from its centre
  rect area;     // in which edges matter
  vec wall_path; // of the wall being tested
  sweep_result found;
  edge_visitor *visit; // if there is one, it gets the edges, and nothing is tested
  void *user;
} sweep;

// From an edge to the probe's core.
typedef struct gap {
  vec direction;
  double length; // negative if they cross
} gap;

static double half_span(const core *c, vec axis) {
  return c->is_box ? fabs(c->half.x * axis.x) + fabs(c->half.y * axis.y) : fabs(dot(c->half, axis));
}

// For cores that cross: the shortest way apart is square to a side of one of them.
static gap least_overlap(const core *own, const core *edge) {
  const vec sides[] = {edge->half, {1, 0}, {0, 1}, own->is_box ? edge->half : own->half};
  gap best = {{0, -1}, -INFINITY};
  for (const vec *side = sides; side < sides + COUNT_OF(sides); side++) {
    if (dot(*side, *side) == 0) continue;
    vec axis = times((vec){-side->y, side->x}, 1 / sqrt(dot(*side, *side)));
    double apart = dot(minus(own->centre, edge->centre), axis);
    double length = fabs(apart) - half_span(own, axis) - half_span(edge, axis);
    if (length > best.length) best = (gap){times(axis, apart < 0 ? -1 : 1), length};
  }
  return best;
}

static inline gap gap_at(const core *body_core, vec centre, const core *edge) {
  core own = {centre, body_core->half, body_core->is_box};
  vec between;
  if (own.half.x == 0 && own.half.y == 0) {
    between = minus(centre, nearest_in(edge, centre));
  } else {
    closest pair = closest_points(&own, edge);
    between = minus(pair.on_a, pair.on_b);
  }
  double length = sqrt(dot(between, between));
  return length > 1e-9 ? (gap){{between.x / length, between.y / length}, length}
                       : least_overlap(&own, edge);
}

static inline bool is_beside(const core *edge, vec point) {
  return fabs(dot(minus(point, edge->centre), edge->half)) < dot(edge->half, edge->half);
}

// Goes along the path until the gap has closed to `reach`. Gives 2 if it never does. While a
// circle stays beside the edge, the gap closes steadily, so one step is exact.
static inline double advance(const sweep *s, vec path, const core *edge, double reach, gap *now) {
  const probe *p = s->probe;
  double along = 0;
  for (int step = 0; step < MAX_STEPS; step++) {
    double speed = -dot(path, now->direction), left = now->length - reach;
    if (speed <= 1e-9 || speed * (1 - along) <= left) return 2;
    if (left <= p->slack / 64) break;
    along += left / speed;
    vec to = plus(p->core.centre, times(path, along));
    bool is_circle = p->core.half.x == 0 && p->core.half.y == 0;
    if (is_circle && is_beside(edge, p->core.centre) && is_beside(edge, to)) break;
    *now = gap_at(&p->core, to, edge);
  }
  return along;
}

static void sweep_edge(sweep *s, const core *edge, double radius) {
  const probe *p = s->probe;
  sweep_result *found = &s->found;
  gap first = gap_at(&p->core, p->core.centre, edge), deep = first;
  double reach = p->radius + radius;
  if (reach - first.length > found->depth) {
    found->depth = reach - first.length;
    found->way_out = first.direction;
  }
  vec path = minus(s->path, s->wall_path);
  double sunk = advance(s, path, edge, reach - p->slack, &deep);
  if (sunk > 1) return;
  double along = advance(s, path, edge, reach, &first);
  // Where the probe meets a corner and a side at once, the one that it meets more squarely counts.
  if (along > sunk) along = sunk;
  if (found->hits &&
      (along > found->along ||
       (along == found->along && dot(path, deep.direction) >= dot(path, found->normal))))
    return;
  found->hits = true;
  found->along = along;
  found->normal = deep.direction;
  found->wall_velocity = times(s->wall_path, 1 / s->duration);
}

static inline void test_edge(sweep *s, vec from, vec to, double radius) {
  if (s->visit)
    s->visit(s->user, from, to, radius);
  else
    sweep_edge(s, &(core){times(plus(from, to), 0.5), times(minus(to, from), 0.5), false}, radius);
}

static bool is_near(const sweep *s, vec a, vec b, double radius) {
  const rect *area = &s->area;
  radius += fabs(s->wall_path.x) + fabs(s->wall_path.y);
  return (a.x + radius >= area->left || b.x + radius >= area->left) &&
         (a.x - radius <= area->right || b.x - radius <= area->right) &&
         (a.y + radius >= area->top || b.y + radius >= area->top) &&
         (a.y - radius <= area->bottom || b.y - radius <= area->bottom);
}

// Returns whether the edge crosses a line that runs right from the probe's centre.
static bool test_side(sweep *s, vec a, vec b) {
  if (is_near(s, a, b, 0)) test_edge(s, a, b, 0);
  vec c = s->probe->core.centre;
  return (a.y > c.y) != (b.y > c.y) && c.x < a.x + (b.x - a.x) * (c.y - a.y) / (b.y - a.y);
}

static void test_capsule(sweep *s, vec a, vec b, double radius) {
  if (!is_near(s, a, b, radius)) return;
  test_edge(s, a, b, radius);
  core spine = {times(plus(a, b), 0.5), times(minus(b, a), 0.5), false};
  vec off = minus(s->probe->core.centre, nearest_in(&spine, s->probe->core.centre));
  s->found.inside |= dot(off, off) < radius * radius;
}

static void test_box(sweep *s, double left, double top, double right, double bottom) {
  const vec corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  bool inside = false;
  for (int i = 0; i < 4; i++) inside ^= test_side(s, corners[i], corners[(i + 1) % 4]);
  s->found.inside |= inside;
}

static vec point_of(const level *map, uint32_t index, const placing *by) {
  map_point p = by ? placed(by, map->points[index]) : map->points[index];
  return (vec){p.x, p.y};
}

static void test_outline(sweep *s, const outline *o, const placing *by) {
  const level *map = s->world->level;
  vec last = point_of(map, o->first + o->count - 1, by);
  if (o->count <= 2) {
    test_capsule(s, point_of(map, o->first, by), last, o->radius);
    return;
  }
  bool inside = false;
  for (uint32_t i = o->first; i < o->first + o->count; i++) {
    vec next = point_of(map, i, by);
    inside ^= test_side(s, last, next);
    last = next;
  }
  s->found.inside |= inside;
}

static void test_free_outline(void *user, uint32_t index) {
  sweep *s = user;
  test_outline(s, &s->world->level->outlines[index], NULL);
}

// The tiles that do not simply fill a cell of the level's grid.
static void test_shaped_tiles(sweep *s, const level *map, const layer *l) {
  rect area = rect_grown(s->area, l->shape_reach);
  int32_t left = cell_at(area.left - l->x, l->tile_width, 0, l->columns);
  int32_t right = cell_at(area.right - l->x, l->tile_width, -1, l->columns - 1);
  int32_t bottom = cell_at(area.bottom - l->y, l->tile_height, -1, l->rows - 1);
  for (int32_t row = cell_at(area.top - l->y, l->tile_height, 0, l->rows); row <= bottom; row++)
    for (int32_t column = left; column <= right; column++) {
      uint32_t cell = l->cells[(size_t)row * (size_t)l->columns + (size_t)column];
      if (!(cell & TILE_NUMBER)) continue;
      const tile *t = layer_tile(map, l, cell);
      rect place = layer_cell_box(l, column, row);
      if (!t->outline_count && !l->aligned)
        test_box(s, place.left, place.top, place.right, place.bottom);
      if (!t->outline_count) continue;
      placing by = layer_placing(map, l, column, row, cell);
      for (uint32_t i = 0; i < t->outline_count; i++)
        test_outline(s, &map->outlines[t->first_outline + i], &by);
    }
}

// Only the sides that face the probe's centre, and that no neighbour covers.
static void test_full_cell(sweep *s, const level *map, int32_t column, int32_t row) {
  const uint32_t *cell = level_cell(map, column, row);
  ptrdiff_t pitch = map->columns + 2;
  double left = column * (double)map->tile_width, right = left + map->tile_width;
  double top = row * (double)map->tile_height, bottom = top + map->tile_height;
  vec c = s->probe->core.centre;
  s->found.inside |= c.x >= left && c.x < right && c.y >= top && c.y < bottom;
  bool all = s->visit;
  if ((all || c.x < left) && !(cell[-1] & ANY_FULL))
    test_edge(s, (vec){left, top}, (vec){left, bottom}, 0);
  if ((all || c.x >= right) && !(cell[1] & ANY_FULL))
    test_edge(s, (vec){right, top}, (vec){right, bottom}, 0);
  if ((all || c.y < top) && !(cell[-pitch] & ANY_FULL))
    test_edge(s, (vec){left, top}, (vec){right, top}, 0);
  if ((all || c.y >= bottom) && !(cell[pitch] & ANY_FULL))
    test_edge(s, (vec){left, bottom}, (vec){right, bottom}, 0);
}

static void test_tiles(sweep *s, const level *map) {
  int32_t left = cell_at(s->area.left, map->tile_width, -1, map->columns);
  int32_t right = cell_at(s->area.right, map->tile_width, -1, map->columns);
  int32_t bottom = cell_at(s->area.bottom, map->tile_height, -1, map->rows);
  uint32_t seen = 0;
  for (int32_t row = cell_at(s->area.top, map->tile_height, -1, map->rows); row <= bottom; row++)
    for (int32_t column = left; column <= right; column++) {
      uint32_t cell = *level_cell(map, column, row);
      seen |= cell;
      if (cell & ANY_FULL) test_full_cell(s, map, column, row);
    }
  for (const layer *l = map->layers; seen >= ONE_SHAPE && l < map->layers + map->layer_count; l++)
    if (l->solid && l->cells) test_shaped_tiles(s, map, l);
}

static void cover(sweep *s, double from, double to) {
  vec a = plus(s->probe->core.centre, times(s->path, from));
  vec b = plus(s->probe->core.centre, times(s->path, to));
  s->area = (rect){(float)((a.x < b.x ? a.x : b.x) - s->extent.x),
                   (float)((a.y < b.y ? a.y : b.y) - s->extent.y),
                   (float)((a.x < b.x ? b.x : a.x) + s->extent.x),
                   (float)((a.y < b.y ? b.y : a.y) + s->extent.y)};
}

// Narrows a part of the path to where one coordinate is between `low` and `high`.
static void clip(double start, double path, double low, double high, double *from, double *to) {
  if (path == 0) {
    if (start < low || start > high) *to = -1;
    return;
  }
  *from = fmax(*from, ((path > 0 ? low : high) - start) / path);
  *to = fmin(*to, ((path > 0 ? high : low) - start) / path);
}

// A long path is taken a stretch at a time, so that it reads only the tiles along it.
static void test_tiles_in_stretches(sweep *s, const level *map, double stretch) {
  vec start = s->probe->core.centre;
  rect all = map->tile_bounds;
  double from = 0, to = 1;
  clip(start.x, s->path.x, all.left - s->extent.x, all.right + s->extent.x, &from, &to);
  clip(start.y, s->path.y, all.top - s->extent.y, all.bottom + s->extent.y, &from, &to);
  double count = fmin(ceil((to - from) / stretch), 4 * MAX_LAYER_SIDE);
  for (int i = 0; i < count; i++) {
    double begin = from + (to - from) * i / count;
    if (i && s->found.hits && s->found.along < begin) return;
    cover(s, begin, from + (to - from) * (i + 1) / count);
    test_tiles(s, map);
  }
}

bool solid_is_at_rest(object o) {
  body b = body_of(o);
  return b.x == b.start_x && b.y == b.start_y && b.angle == b.start_angle &&
         !o.pool->traits.homing.around_walls;
}

static bool is_own(const world *w, object self, object solid) {
  if (!self.pool) return false;
  const handle *owners = self.pool->links[LINK_OWNER];
  object owner = owners ? world_find(w, owners[self.slot]) : (object){0};
  return family_contains(w, self, solid) || (owner.pool && family_contains(w, owner, solid));
}

static bool is_sought(const world *w, const probe *p, object solid) {
  return p->sought != NO_SELECTION && selection_has(w, p->sought, solid.pool->type);
}

static void test_solid(void *user, uint32_t index) {
  sweep *s = user;
  const probe *p = s->probe;
  object o = world_slot(s->world, s->world->solids.ids[index]);
  if (is_own(s->world, p->self, o)) return;
  if (p->seen == SOLIDS_AT_REST && (!solid_is_at_rest(o) || is_sought(s->world, p, o))) return;
  body b = body_of(o);
  vec path = {(double)b.x - b.start_x, (double)b.y - b.start_y};
  bool stands = p->seen == SOLIDS_IN_TURN && o.pool->traits.walls;
  double time = stands ? object_id(o) < object_id(p->self) : p->time;
  vec at = minus((vec){b.x, b.y}, times(path, 1 - time));
  s->wall_path = times(path, stands ? 0 : s->duration);
  s->found.met_moving |= s->wall_path.x != 0 || s->wall_path.y != 0;
  if (b.shape == SHAPE_BOX) {
    test_box(s, at.x - b.half_width, at.y - b.half_height, at.x + b.half_width,
             at.y + b.half_height);
    return;
  }
  vec half = probe_of(&b).core.half;
  test_capsule(s, minus(at, half), plus(at, half), b.radius);
}

sweep_result walls_sweep(const world *w, const probe *moving, vec velocity, double duration) {
  double reach = moving->radius + moving->slack;
  sweep s = {w, moving, times(velocity, duration), duration,
             .extent = {fabs(moving->core.half.x) + reach, fabs(moving->core.half.y) + reach}};
  const level *map = w->level;
  double tiles = map ? fabs(s.path.x) / map->tile_width + fabs(s.path.y) / map->tile_height : 0;
  if (map && tiles > TILES_A_STRETCH) test_tiles_in_stretches(&s, map, TILES_A_STRETCH / tiles);
  cover(&s, 0, s.found.hits ? s.found.along : 1);
  if (map && tiles <= TILES_A_STRETCH) test_tiles(&s, map);
  if (map && map->free_count) box_grid_visit(&map->free_grid, s.area, test_free_outline, &s);
  if (moving->seen != SOLIDS_NONE && w->solids.count)
    box_grid_visit(&w->solids.grid, s.area, test_solid, &s);
  return s.found;
}

void walls_visit_edges(const world *w, rect area, edge_visitor *visit, void *user) {
  sweep s = {w, &(probe){.slack = 0}, .area = area, .visit = visit, .user = user};
  test_tiles(&s, w->level);
  box_grid_visit(&w->level->free_grid, area, test_free_outline, &s);
}

// A probe stops its own radius short of a wall, so the ray goes on by that much.
bool walls_cast_ray(const world *w, vec from, vec path, vec *point, vec *normal) {
  probe tip = probe_point(from);
  sweep_result found = walls_cast(w, &tip, path);
  double length = sqrt(dot(path, path));
  *point = from;
  *normal = length > 0 ? times(path, -1 / length) : (vec){0, 0};
  if (found.inside || !found.hits) return found.inside;
  *normal = found.normal;
  double further = fmin(tip.radius, 16 * tip.radius * -dot(path, found.normal) / length) /
                   -dot(path, found.normal);
  *point = plus(from, times(path, fmin(found.along + further, 1)));
  return true;
}
