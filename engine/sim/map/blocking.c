#include "sim/map/blocking.h"

#include "base/radix_sort.h"
#include "sim/bounds.h"
#include "sim/family.h"
#include "sim/map/walls.h"
#include "sim/object.h"
#include "sim/velocity.h"

// The work on all pools.
typedef struct blocking {
  world *world;
  scratch *space;
  bend *bends;
  wall_hit *hits;
  uint32_t bend_count, hit_count;
} blocking;

// One object on its way through the tick.
typedef struct journey {
  blocking *work;
  object object;
  const bounds *edges; // NULL unless they stop or bounce it
  probe probe;
  vec velocity; // in a tick
  vec last_normal;
} journey;

// A capsule that slides or bounces may turn at any time, so it needs the room to. A probe's slack
// grows with its distance from 0, 0, but a goal far beyond a wall must not add much.
static probe probe_for(object o, vec at) {
  body b = body_of(o);
  if (b.shape == SHAPE_CAPSULE && o.pool->traits.walls != WALLS_RELEASE)
    b = (body){.x = b.x, .y = b.y, .radius = body_extent(&b)};
  b.x = (float)(fabs(at.x) > fabsf(b.x) / 8 ? at.x : b.x / 8);
  b.y = (float)(fabs(at.y) > fabsf(b.y) / 8 ? at.y : b.y / 8);
  probe made = probe_of(&b);
  made.core.centre = at;
  made.self = o;
  return made;
}

static vec place_of(object o) {
  return (vec){o.pool->columns[FIELD_X][o.slot], o.pool->columns[FIELD_Y][o.slot]};
}

static void note_bend(const journey *j) {
  vec at = j->probe.core.centre;
  j->work->bends[j->work->bend_count++] =
      (bend){j->object.slot, (float)j->probe.time, (float)at.x, (float)at.y};
}

static void note_hit(journey *j, vec normal) {
  const pool *p = j->object.pool;
  bool is_new = dot(normal, j->last_normal) < 0.9999;
  j->last_normal = normal;
  if (is_new && (p->traits.walls == WALLS_RELEASE || p->traits.reports_walls))
    j->work->hits[j->work->hit_count++] = (wall_hit){
        (float)j->probe.time, object_id(j->object), (float)normal.x + 0.0f, (float)normal.y + 0.0f};
}

// Takes `share` times its speed into a wall off the object's own velocity.
static void deflect(object o, vec normal, double share) {
  vec own = {o.pool->columns[FIELD_VX][o.slot], o.pool->columns[FIELD_VY][o.slot]};
  if (dot(own, normal) >= 0) return;
  own = minus(own, times(normal, share * dot(own, normal)));
  velocity_set_axis(o.pool, o.slot, FIELD_VX, (float)own.x + 0.0f);
  velocity_set_axis(o.pool, o.slot, FIELD_VY, (float)own.y + 0.0f);
}

// One that slides keeps its velocity, so that it goes on past the wall's end. One that falls would
// gather speed without limit.
static void rest_against(object o, vec normal) {
  if (pool_value(o.pool, FIELD_GRAVITY, o.slot) != 0) deflect(o, normal, 1);
}

static sweep_result look_ahead(const journey *j) {
  if (!j->object.pool->traits.walls) return (sweep_result){0};
  return walls_sweep(j->work->world, &j->probe, j->velocity, 1 - j->probe.time);
}

// Returns whether the object is to be released.
static bool leave_wall(journey *j, sweep_result *first) {
  pool *p = j->object.pool;
  uint32_t slot = j->object.slot;
  if (p->traits.walls == WALLS_RELEASE) {
    double speed = sqrt(dot(j->velocity, j->velocity));
    if (first->inside) {
      note_hit(j, speed > 0 ? times(j->velocity, -1 / speed) : (vec){0, -1});
      return true;
    }
    // It counts as smaller by its depth in the level, or it would catch on the wall's next tile.
    probe still = j->probe;
    still.seen = SOLIDS_NONE;
    probe_shrink(&j->probe, walls_sweep(j->work->world, &still, (vec){0, 0}, 0).depth);
    *first = look_ahead(j);
    return false;
  }
  vec before = j->probe.core.centre;
  bool is_new = mask_has(p->masks[MASK_FORGET_CONTACTS], slot);
  if (!walls_move_out(j->work->world, &j->probe, is_new || j->work->world->walls_changed))
    return false;
  vec moved = minus(j->probe.core.centre, before);
  p->columns[FIELD_START_X][slot] = (float)j->probe.core.centre.x;
  p->columns[FIELD_START_Y][slot] = (float)j->probe.core.centre.y;
  mask_add(p->masks[MASK_RECHECK_CONTACTS], slot);
  if (dot(moved, moved) > 0) note_hit(j, times(moved, 1 / sqrt(dot(moved, moved))));
  *first = look_ahead(j);
  return false;
}

// Goes from wall to wall until the tick is over. Sliding always starts from the velocity that the
// object wanted, so two walls that each turn it into the other make a corner, where it stops.
static void travel(journey *j, sweep_result found) {
  wall_response response = j->object.pool->traits.walls;
  vec wanted = j->velocity, *at = &j->probe.core.centre, slid_on = {0, 0},
      slid_on_velocity = {0, 0};
  for (int bends = 1;; bends++) {
    double left = 1 - j->probe.time, along = found.hits ? found.along : 1;
    bool at_edge = j->edges && j->edges->edge == EDGE_BOUNCE &&
                   bounds_meet(j->edges, *at, times(j->velocity, left), &along, &found.normal);
    *at = plus(*at, times(j->velocity, left * along));
    j->probe.time += left * along;
    if (!found.hits && !at_edge) return;
    if (along > 0) note_bend(j);
    if (!at_edge) note_hit(j, found.normal);
    if (bends == MAX_BENDS || (!at_edge && response == WALLS_RELEASE)) return;
    vec normal = found.normal, wall = at_edge ? (vec){0, 0} : found.wall_velocity;
    if (at_edge || response == WALLS_BOUNCE) {
      wanted = j->velocity =
          minus(j->velocity, times(normal, 2 * dot(minus(j->velocity, wall), normal)));
      deflect(j->object, normal, 2);
    } else {
      vec from = dot(minus(wanted, wall), normal) < 0 ? wanted : j->velocity;
      j->velocity = minus(from, times(normal, dot(minus(from, wall), normal)));
      rest_against(j->object, normal);
      bool cornered = along * left < 1e-6 && dot(normal, slid_on) < 0.9999 &&
                      dot(minus(j->velocity, slid_on_velocity), slid_on) < -1e-9;
      if (cornered) return;
      slid_on = normal;
      slid_on_velocity = wall;
    }
    found = look_ahead(j);
  }
}

// Sliding along a wall can lead out of the bounds again.
static void return_inside(journey *j) {
  vec *at = &j->probe.core.centre, back = minus(bounds_clamp(j->edges, *at), *at);
  if (dot(back, back) == 0) return;
  sweep_result found = walls_cast(j->work->world, &j->probe, back);
  *at = plus(*at, times(back, found.hits ? found.along : 1));
}

// Collision must look this much further than the straight path.
static void note_detour(const journey *j, uint32_t first_bend) {
  pool *p = j->object.pool;
  uint32_t slot = j->object.slot;
  vec start = {p->columns[FIELD_START_X][slot], p->columns[FIELD_START_Y][slot]};
  vec path = minus(j->probe.core.centre, start);
  p->travel = fmaxf(p->travel, (float)sqrt(dot(path, path)) * 1.0001f);
  for (const bend *b = j->work->bends + first_bend; b < j->work->bends + j->work->bend_count; b++) {
    vec off = minus((vec){b->x, b->y}, plus(start, times(path, b->time)));
    p->detour = fmaxf(p->detour, (float)sqrt(dot(off, off)) * 1.0001f);
  }
}

static void block(blocking *work, object o, const bounds *edges) {
  pool *p = o.pool;
  if (p->links[LINK_PARENT] && p->links[LINK_PARENT][o.slot]) return;
  vec start = {p->columns[FIELD_START_X][o.slot], p->columns[FIELD_START_Y][o.slot]};
  vec end = place_of(o);
  if (!isfinite(end.x + end.y + start.x + start.y)) return;
  journey j = {work, o, edges, .probe = probe_for(o, start)};
  vec *at = &j.probe.core.centre;
  bool stops = edges && edges->edge == EDGE_STOP;
  vec goal = stops ? bounds_clamp(edges, end) : end, held = minus(goal, end);
  if (dot(held, held) > 0) rest_against(o, times(held, 1 / sqrt(dot(held, held))));
  j.velocity = minus(goal, *at);
  j.probe.time = 0;
  j.probe.seen = p->is_solid ? SOLIDS_IN_TURN : SOLIDS_ALL;

  uint32_t first_bend = work->bend_count;
  sweep_result first = look_ahead(&j);
  bool is_clear = sweep_is_clear(&first, &j.probe);
  if (is_clear && !first.hits && !edges) return;
  if (is_clear || !leave_wall(&j, &first)) travel(&j, first);
  j.probe.time = 1;
  if (stops && p->traits.walls) return_inside(&j);
  if (first.met_moving && p->traits.walls != WALLS_RELEASE)
    walls_move_out(work->world, &j.probe, false);

  p->columns[FIELD_X][o.slot] = p->columns[pool_world_field(p, FIELD_X)][o.slot] = (float)at->x;
  p->columns[FIELD_Y][o.slot] = p->columns[pool_world_field(p, FIELD_Y)][o.slot] = (float)at->y;
  if (p->traits.bounds.kind != BOUNDS_NONE) mask_add(p->masks[MASK_ENDING], o.slot);
  note_detour(&j, first_bend);
}

static bool make_room(blocking *work) {
  work->bends = scratch_take(work->space, SCRATCH_BENDS,
                             ((size_t)work->bend_count + MAX_BENDS) * sizeof(bend));
  work->hits = scratch_take(work->space, SCRATCH_WALL_HITS,
                            ((size_t)work->hit_count + MAX_BENDS + 1) * sizeof(wall_hit));
  return work->bends && work->hits;
}

static bool is_blocked(const pool *p) {
  bounds_edge edge = p->traits.bounds.edge;
  return p->active && (p->traits.walls || edge == EDGE_STOP || edge == EDGE_BOUNCE);
}

static bool block_pool(blocking *work, pool *p) {
  world *w = work->world;
  bounds limits = bounds_now(w, p);
  const bounds *edges = limits.edge == EDGE_STOP || limits.edge == EDGE_BOUNCE ? &limits : NULL;
  uint32_t *slots =
      scratch_take(work->space, SCRATCH_NEAR, (p->active + MAX_LANES) * sizeof *slots);
  if (!slots || !make_room(work)) return false;
  uint32_t count = WIDE_CALL(w->lanes, list_blocked, w, p, edges, slots);
  p->first_bend = work->bend_count;
  for (uint32_t i = 0; i < count; i++) {
    if (!make_room(work)) return false;
    block(work, (object){p, slots[i]}, edges);
  }
  p->bend_count = work->bend_count - p->first_bend;
  pool_note_all_changed(p);
  return true;
}

// Solid objects go first, so that the rest meet them on the paths that they really took.
bool blocking_apply(world *w, scratch *space, wall_hits *found) {
  *found = (wall_hits){0};
  bool any = false;
  FOR_POOLS (p, w, EVERYTHING) {
    p->bend_count = 0;
    p->detour = 0;
    any |= is_blocked(p);
  }
  if (!any) return true;
  blocking work = {w, .space = space};
  for (int solid = 1; solid >= 0; solid--) {
    if (!solids_refresh(w)) return false;
    FOR_POOLS (p, w, EVERYTHING)
      if (is_blocked(p) && p->is_solid == solid && !block_pool(&work, p)) return false;
    family_follow_all(w);
  }
  w->walls_changed = false;
  wall_hit *hits = scratch_take(space, SCRATCH_WALL_HITS, 2 * sizeof *hits * work.hit_count);
  if (!hits) return false;
  // Times are never negative, so their bits sort as they do.
  found->hits = radix_sort(hits, hits + work.hit_count, work.hit_count, sizeof *hits,
                           offsetof(wall_hit, time));
  found->count = work.hit_count;
  return true;
}

bool blocking_move_out(world *w, object o) {
  wall_response response = o.pool->traits.walls;
  if ((response != WALLS_SLIDE && response != WALLS_BOUNCE) || family_parent(w, o).pool)
    return true;
  if (!solids_refresh(w)) return false;
  probe p = probe_for(o, place_of(o));
  if (!walls_are_clear_of(w, &p) && walls_move_out(w, &p, true))
    object_place(w, o, (float)p.core.centre.x, (float)p.core.centre.y);
  return true;
}

bool blocking_move_all_out(world *w) {
  FOR_POOLS (p, w, EVERYTHING) {
    if (!p->traits.walls) continue;
    FOR_SLOTS (slot, p, MASK_ALIVE)
      if (!blocking_move_out(w, (object){p, slot})) return false;
  }
  return true;
}

const bend *blocking_bends(const scratch *space, object o, uint32_t *count) {
  *count = 0;
  if (!o.pool->bend_count) return NULL;
  const bend *first = (const bend *)space->buffers[SCRATCH_BENDS].data + o.pool->first_bend;
  const bend *end = first + o.pool->bend_count;
  for (size_t left = o.pool->bend_count; left;) {
    bool after = first[left / 2].slot < o.slot;
    first += after ? left / 2 + 1 : 0;
    left = after ? left - left / 2 - 1 : left / 2;
  }
  while (first + *count < end && first[*count].slot == o.slot) ++*count;
  return first;
}
