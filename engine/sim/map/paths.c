#include "sim/map/paths.h"

#include "sim/map/flow.h"
#include "sim/map/level.h"
#include "sim/map/walls.h"

#include <string.h>

enum {
  MAX_FLOWS = 32,
  MAX_CHOSEN_FLOWS = 8, // of those, the ones that lead to a single object
  CHOSEN_IDLE_TICKS = 30,
  IDLE_TICKS = 600,          // after which a field's memory is given back
  MOST_FINE_NODES = 1 << 20, // a lattice is made no finer than this allows
  FINEST_SPACING = 8,
  PLAIN_SPACING = 16, // with no level
  LARGEST_HALF = 64,  // in nodes; a larger body is routed as one of that size
};

typedef struct resting_solid {
  slot_id id;
  rect box;
} resting_solid;

typedef struct paths {
  flow flows[MAX_FLOWS];
  uint32_t flow_count;
  resting_solid *resting; // as the fields know them, in order of id
  uint32_t resting_count;
  rect area;     // that fields cover
  uint32_t step; // the last world.step in which those were checked
} paths;

void paths_note_change(world *w, rect area) {
  w->walls_changed = true;
  for (uint32_t i = 0; w->paths && i < w->paths->flow_count; i++)
    flow_note_change(&w->paths->flows[i], area);
}

static void close_flows(world *w, bool only_idle) {
  paths *all = w->paths;
  uint32_t kept = 0;
  for (const flow *f = all->flows; f < all->flows + all->flow_count; f++)
    if (only_idle && w->step - f->step < (f->key.chosen ? CHOSEN_IDLE_TICKS : IDLE_TICKS))
      all->flows[kept++] = *f;
    else
      arena_free(w->memory, f->ways);
  all->flow_count = kept;
}

void paths_forget(world *w) {
  if (!w->paths) return;
  close_flows(w, false);
  arena_free(w->memory, w->paths->resting);
  arena_free(w->memory, w->paths);
  w->paths = NULL;
}

// Tells the fields of each solid that has come to rest or gone.
static bool follow_solids(world *w, scratch *space) {
  paths *all = w->paths;
  resting_solid *now = scratch_take(space, SCRATCH_NEAR, w->solids.count * sizeof *now);
  if (!now) return false;
  uint32_t count = 0;
  for (uint32_t i = 0; i < w->solids.count; i++) {
    object o = world_slot(w, w->solids.ids[i]);
    if (!solid_is_at_rest(o)) continue;
    body b = body_of(o);
    probe p = probe_of(&b);
    float across = (float)(fabs(p.core.half.x) + p.radius);
    float down = (float)(fabs(p.core.half.y) + p.radius);
    now[count++] =
        (resting_solid){object_id(o), {b.x - across, b.y - down, b.x + across, b.y + down}};
  }
  bool differs = false;
  for (uint32_t i = 0, old = 0; i < count || old < all->resting_count;) {
    slot_id id = i < count ? now[i].id : UINT32_MAX;
    slot_id old_id = old < all->resting_count ? all->resting[old].id : UINT32_MAX;
    bool same = id == old_id && rects_equal(now[i].box, all->resting[old].box);
    if (!same && id <= old_id) paths_note_change(w, now[i].box);
    if (!same && id >= old_id) paths_note_change(w, all->resting[old].box);
    differs |= !same;
    i += id <= old_id;
    old += id >= old_id;
  }
  if (!differs) return true;
  resting_solid *kept = arena_resize(w->memory, all->resting, (count + 1) * sizeof *kept);
  if (!kept) return false;
  all->resting = memcpy(kept, now, count * sizeof *kept);
  all->resting_count = count;
  return true;
}

// Paths stay on the level. With none, they cover the solids and room to go round them.
static void choose_area(world *w) {
  enum { ROOM = 16 * PLAIN_SPACING };
  paths *all = w->paths;
  const level *map = w->level;
  if (map)
    all->area =
        (rect){0, 0, (float)map->columns * map->tile_width, (float)map->rows * map->tile_height};
  if (map || !all->resting_count) return;
  rect needed = all->resting[0].box;
  for (uint32_t i = 1; i < all->resting_count; i++)
    needed = rect_union(needed, all->resting[i].box);
  if (all->flow_count && rects_equal(rect_union(all->area, rect_grown(needed, ROOM)), all->area))
    return;
  close_flows(w, false);
  all->area = rect_grown(needed, 2 * ROOM);
}

static bool prepare(world *w, scratch *space) {
  if (!solids_refresh(w)) return false;
  if (w->paths && w->paths->step == w->step) return true;
  if (!w->paths) w->paths = arena_alloc_zeroed(w->memory, sizeof *w->paths);
  if (!w->paths) return false;
  w->paths->step = w->step;
  close_flows(w, true);
  if (!follow_solids(w, space)) return false;
  choose_area(w);
  return true;
}

// Sizes are rounded up, so that many share a field. Among whole tiles that loses nothing. Among
// shapes, the boxes at neighbouring nodes must overlap, or a thin wall could lie between them.
static float rounded_half(float half, float spacing, bool among_shapes, bool is_only_size) {
  float grain = among_shapes && is_only_size ? 1 : spacing / 2;
  half = ceilf(fminf(half, LARGEST_HALF * spacing) / grain) * grain;
  return fmaxf(half, spacing / 2 + (among_shapes ? 0.125f : 0));
}

static flow_key key_for(const world *w, object o, handle chosen, bool is_only_size) {
  const level *map = w->level;
  rect area = w->paths->area;
  body b = body_of(o);
  float half_width = b.shape == SHAPE_BOX ? b.half_width : body_extent(&b);
  float half_height = b.shape == SHAPE_BOX ? b.half_height : half_width;
  float across = map ? map->tile_width : PLAIN_SPACING, down = map ? map->tile_height : across;
  float nodes = ((area.right - area.left) / across + 2) * ((area.bottom - area.top) / down + 2);
  bool among_shapes = !map || map->has_shapes || w->solids.any_rule;
  float finest = fmaxf(fminf(half_width, half_height), FINEST_SPACING), scale = 1;
  while (among_shapes && fminf(across, down) * scale > finest &&
         4 * nodes <= MOST_FINE_NODES * scale * scale)
    scale /= 2;
  while (!map && ((area.right - area.left) / (across * scale) + 2) *
                         ((area.bottom - area.top) / (down * scale) + 2) >
                     MOST_FINE_NODES)
    scale *= 2;
  across *= scale;
  down *= scale;
  return (flow_key){chosen,
                    chosen ? NO_SELECTION : o.pool->traits.homing.targets,
                    rounded_half(half_width, across, among_shapes, is_only_size),
                    rounded_half(half_height, down, among_shapes, is_only_size),
                    across,
                    down};
}

static bool leads_alike(flow_key a, flow_key b) {
  return a.chosen == b.chosen && a.targets == b.targets;
}

// With every field in use, the body makes do with the smallest that is large enough, or with none.
static flow *stand_in(paths *all, flow_key key) {
  flow *best = NULL;
  for (flow *f = all->flows; f < all->flows + all->flow_count; f++)
    if (leads_alike(f->key, key) && f->key.half_width >= key.half_width &&
        f->key.half_height >= key.half_height &&
        (!best || f->key.half_width < best->key.half_width))
      best = f;
  return best;
}

// False if memory is short.
static bool find_flow(world *w, flow_key key, scratch *space, flow **found) {
  paths *all = w->paths;
  flow *f = all->flows, *end = f + all->flow_count;
  int chosen_count = 0;
  for (; f < end; f++) {
    if (leads_alike(f->key, key) && f->key.across == key.across &&
        f->key.half_width == key.half_width && f->key.half_height == key.half_height)
      break;
    chosen_count += f->key.chosen != 0;
  }
  if (f == end &&
      (all->flow_count == MAX_FLOWS || (key.chosen && chosen_count == MAX_CHOSEN_FLOWS))) {
    f = stand_in(all, key);
  } else if (f == end) {
    if (!flow_open(f, w->memory, key, all->area)) return false;
    f->step = w->step - 1;
    all->flow_count++;
  }
  *found = f;
  if (!f || f->step == w->step) return true;
  f->step = w->step;
  return flow_spread(f, w, space);
}

static bool has_one_size(const pool *p) {
  for (field f = 0; f < FIELD_COUNT; f++)
    if (field_has(f, FLAG_BODY) && p->columns[pool_world_field(p, f)]) return false;
  return true;
}

// The object's own `target`, unless that is dead or is all that homing.target would give.
static handle chosen_by(const world *w, object o) {
  handle chosen = o.pool->links[LINK_TARGET] ? o.pool->links[LINK_TARGET][o.slot] : 0;
  const pool *found = world_find(w, chosen).pool;
  uint32_t all = o.pool->traits.homing.targets;
  return !found || (selection_has(w, all, found->type) && selection_active(w, all) == 1) ? 0
                                                                                         : chosen;
}

static bool redirect_each(world *w, pool *p, scratch *space, goals straight, float *xs, float *ys) {
  flow *f = NULL;
  body last = {.radius = -1};
  handle last_chosen = 0;
  FOR_SLOTS (slot, p, MASK_MOVING) {
    object o = {p, slot};
    if (!straight.xs) xs[slot] = straight.x, ys[slot] = straight.y;
    handle chosen = chosen_by(w, o);
    body b = body_of(o);
    if ((chosen != last_chosen || b.radius != last.radius || b.half_width != last.half_width ||
         b.half_height != last.half_height) &&
        !find_flow(w, key_for(w, o, chosen, false), space, &f))
      return false;
    last = b;
    last_chosen = chosen;
    if (f) flow_redirect(f, w, o, &xs[slot], &ys[slot]);
  }
  return true;
}

bool paths_redirect(world *w, pool *p, scratch *space, goals *found) {
  uint32_t first = pool_next(p, MASK_MOVING, 0);
  memset(p->masks[MASK_SKIRTING], 0, pool_mask_size(p));
  memset(p->masks[MASK_DETOURING], 0, pool_mask_size(p));
  if (!prepare(w, space)) return false;
  if (first == NO_SLOT || (!w->level && !w->paths->resting_count)) return true;
  float *xs = scratch_take(space, SCRATCH_GOALS, 2 * (size_t)p->rows * sizeof *xs);
  if (!xs) return false;
  float *ys = xs + p->rows;
  goals straight = *found;
  if (!has_one_size(p) || p->links[LINK_TARGET]) {
    *found = (goals){.xs = xs, .ys = ys};
    return redirect_each(w, p, space, straight, xs, ys);
  }
  flow *f;
  if (!find_flow(w, key_for(w, (object){p, first}, 0, true), space, &f)) return false;
  uint32_t *lost = scratch_take(space, SCRATCH_NEAR, (p->active + MAX_LANES) * sizeof *lost);
  if (!lost || !f) return lost;
  uint32_t count = WIDE_CALL(w->lanes, redirect_pool, f, p, &straight, xs, ys, lost);
  for (uint32_t i = 0; i < count; i++)
    flow_redirect(f, w, (object){p, lost[i]}, &xs[lost[i]], &ys[lost[i]]);
  *found = (goals){.xs = xs, .ys = ys};
  return true;
}
