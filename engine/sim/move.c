#include "sim/move.h"

#include "base/ticks.h"
#include "sim/bounds.h"
#include "sim/family.h"
#include "sim/freeze.h"
#include "sim/map/blocking.h"
#include "sim/map/paths.h"
#include "sim/object.h"
#include "sim/point_tree.h"
#include "sim/trail.h"

#include <string.h>

static void begin_paths(pool *p) {
  for (int axis = 0; axis < 2; axis++)
    memcpy(p->columns[FIELD_START_X + axis], p->columns[pool_world_field(p, FIELD_X + axis)],
           p->rows * sizeof(float));
}

bool move_begin(world *w) {
  w->step++;
  for (uint32_t type = 0; type < w->pool_count; type++) {
    pool *p = w->pools[type];
    memcpy(p->masks[MASK_MOVING], p->masks[MASK_ALIVE], pool_mask_size(p));
    if (!p->active) continue;
    if (p->links[LINK_PARENT]) begin_paths(p);
    if (pool_uses(p, FIELD_LENGTH) && !pool_add_column(p, FIELD_START_ANGLE)) return false;
    if (p->columns[FIELD_START_ANGLE]) WIDE_CALL(w->lanes, save_start_angles, p);
  }
  return true;
}

void move_open(world *w, pool *p, bool scripted) {
  p->step = w->step;
  freeze_hold(p);
  if (scripted && p->active && !p->links[LINK_PARENT]) begin_paths(p);
}

// False if memory is short.
static bool find_goals(const world *w, const pool *p, scratch *space, goals *found) {
  const homing *h = &p->traits.homing;
  const handle *chosen = p->links[LINK_TARGET];
  point_tree tree = {0};
  if (h->targets != NO_SELECTION && !point_tree_build(&tree, w, h->targets, space)) return false;
  *found = (goals){.x = NAN, .y = NAN};
  if (!chosen && tree.count <= 1) {
    if (tree.count) *found = (goals){.x = tree.points->at[0], .y = tree.points->at[1]};
    return true;
  }
  float *xs = scratch_take(space, SCRATCH_GOALS, 2 * (size_t)p->rows * sizeof *xs);
  if (!xs) return false;
  float *ys = xs + p->rows;
  FOR_SLOTS (slot, p, MASK_MOVING) {
    xs[slot] = ys[slot] = NAN;
    if ((float)pool_age(p, slot) > h->ticks) continue;
    object target = chosen ? world_find(w, chosen[slot]) : (object){0};
    if (!target.pool && tree.count) {
      const tree_point *nearest =
          point_tree_nearest(&tree, pool_world_value(p, FIELD_X, slot),
                             pool_world_value(p, FIELD_Y, slot), slot_id_of(p->type, slot));
      if (nearest) target = world_slot(w, nearest->id);
    }
    if (!target.pool) continue;
    xs[slot] = pool_world_value(target.pool, FIELD_X, target.slot);
    ys[slot] = pool_world_value(target.pool, FIELD_Y, target.slot);
  }
  *found = (goals){.xs = xs, .ys = ys};
  return true;
}

static bool has_limit(const pool *p, field f) { return p->columns[f] || isfinite(p->defaults[f]); }

static bool needs_steering(const pool *p) {
  for (field f = 0; f < FIELD_COUNT; f++)
    if (field_has(f, FLAG_STEERS) && pool_overrides(p, f)) return true;
  return p->heading_lags || p->traits.homing.enabled;
}

bool move_close(world *w, pool *p, bool scripted, scratch *space) {
  if (!p->active) return true;
  pool_note_all_changed(p);
  if (needs_steering(p)) {
    goals homing_to;
    bool homes = p->traits.homing.enabled;
    if (pool_uses(p, FIELD_SPIN) && !pool_add_column(p, FIELD_ROTATION)) return false;
    if (homes && !find_goals(w, p, space, &homing_to)) return false;
    if (p->traits.homing.around_walls && !paths_redirect(w, p, space, &homing_to)) return false;
    WIDE_CALL(w->lanes, steer, p, homes ? &homing_to : NULL);
  }
  bounds limits = bounds_now(w, p);
  WIDE_CALL(w->lanes, advance, p, &limits, scripted || p->links[LINK_PARENT]);
  if (p->links[LINK_PARENT]) p->travel = INFINITY;
  freeze_let_collide(p);
  p->changes_when_moved = p->changes;
  return true;
}

// Returns the square of the path's length.
static float extend_path(pool *p, uint32_t slot) {
  if (slot >= p->rows || !mask_has(p->masks[MASK_MOVING], slot)) return 0;
  if (p->traits.bounds.kind != BOUNDS_NONE) mask_add(p->masks[MASK_ENDING], slot);
  float dx = p->columns[FIELD_X][slot] - p->columns[FIELD_START_X][slot];
  float dy = p->columns[FIELD_Y][slot] - p->columns[FIELD_START_Y][slot];
  return dx * dx + dy * dy;
}

void move_extend_paths(pool *p) {
  bool logged = p->changes - p->changes_when_moved <= CHANGE_LOG;
  uint32_t count = logged ? (uint32_t)(p->changes - p->changes_when_moved) : p->rows;
  float longest = 0;
  for (uint32_t i = 0; p->active && i < count; i++) {
    float squared =
        extend_path(p, logged ? p->changed[(p->changes_when_moved + i) % CHANGE_LOG] : i);
    longest = squared > longest ? squared : longest;
  }
  p->travel = fmaxf(p->travel, sqrtf(longest));
}

void move_mark_endings(const world *w, pool *p) {
  // Movement has marked those outside the bounds, but it does not know where children end up.
  if (p->links[LINK_PARENT] && p->traits.bounds.kind != BOUNDS_NONE)
    memcpy(p->masks[MASK_ENDING], p->masks[MASK_MOVING], pool_mask_size(p));
  if (has_limit(p, FIELD_LIFETIME)) WIDE_CALL(w->lanes, mark_expiring, p);
}

uint32_t move_prefetch_ending(const pool *p, uint32_t from) {
  uint32_t slot = pool_next(p, MASK_ENDING, from);
  if (slot == NO_SLOT) return slot;
  static const field read[] = {FIELD_X, FIELD_Y, FIELD_START_X, FIELD_START_Y};
  for (size_t i = 0; i < COUNT_OF(read); i++) __builtin_prefetch(p->columns[read[i]] + slot);
  __builtin_prefetch(p->indexes[INDEX_LIFE] + slot);
  return slot + 1;
}

static double squared_distance_beyond_box(const bounds *limits, double x, double y) {
  double dx = fabs(x - limits->x) - limits->half_width;
  double dy = fabs(y - limits->y) - limits->half_height;
  return (dx > 0 ? dx * dx : 0) + (dy > 0 ? dy * dy : 0);
}

// A laser would otherwise vanish with its tail still in view.
static bool has_trail_inside(const bounds *limits, object o) {
  for (uint32_t back = 0; o.pool->trail_room && back < trail_length(o.pool, o.slot); back++) {
    trail_point at = *trail_at(o.pool, o.slot, back);
    if (!isnan(at.x) &&
        squared_distance_beyond_box(limits, at.x, at.y) <= (double)limits->radius * limits->radius)
      return true;
  }
  return false;
}

ending move_ending(const world *w, object o) {
  const pool *p = o.pool;
  if (!mask_has(p->masks[MASK_MOVING], o.slot)) return ENDING_NONE;
  if (has_limit(p, FIELD_LIFETIME) &&
      pool_age(p, o.slot) >= ticks_in(pool_value(p, FIELD_LIFETIME, o.slot)))
    return ENDING_EXPIRED;
  bounds_edge edge = p->traits.bounds.edge;
  if (p->traits.bounds.kind == BOUNDS_NONE || edge == EDGE_STOP || edge == EDGE_BOUNCE)
    return ENDING_NONE;
  bounds limits = bounds_now(w, p);
  double now = squared_distance_beyond_box(&limits, pool_world_value(p, FIELD_X, o.slot),
                                           pool_world_value(p, FIELD_Y, o.slot));
  double before = squared_distance_beyond_box(&limits, p->columns[FIELD_START_X][o.slot],
                                              p->columns[FIELD_START_Y][o.slot]);
  bool leaves = now > (double)limits.radius * limits.radius && now > before;
  if (edge == EDGE_WRAP) return leaves && !family_parent(w, o).pool ? ENDING_WRAPS : ENDING_NONE;
  return leaves && !has_trail_inside(&limits, o) ? ENDING_BOUNDS : ENDING_NONE;
}

bool move_wrap(world *w, object o) {
  bounds limits = bounds_now(w, o.pool);
  vec to = bounds_wrap(&limits, (vec){object_read(o, FIELD_X), object_read(o, FIELD_Y)});
  object_place(w, o, (float)to.x, (float)to.y);
  return blocking_move_out(w, o);
}
