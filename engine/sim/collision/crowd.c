#include "sim/collision/crowd.h"

#include "sim/collision/collide.h"
#include "sim/family.h"

#include <math.h>
#include <string.h>

// Among more neighbours than this, each pushes less, or a packed crowd would shiver.
enum { STEADY_NEIGHBOURS = 6 };

typedef struct crowd {
  pair_sink sink; // first, so that the sink's callback can find the rest
  push *pushes;   // by target
  int lanes;
} crowd;

static void take_pairs(pair_sink *sink) {
  const crowd *work = (crowd *)sink;
  WIDE_CALL(work->lanes, add_pushes, sink, work->pushes);
}

static void apply_push(world *w, const target *t, const push *sum, float strength) {
  object o = world_slot(w, t->id);
  if (is_child(o)) return;
  float x = (float)sum->x / PUSH_UNITS, y = (float)sum->y / PUSH_UNITS, scale = strength;
  if (sum->neighbours > STEADY_NEIGHBOURS)
    scale *= sqrtf(STEADY_NEIGHBOURS / (float)sum->neighbours);
  float length = sqrtf(x * x + y * y) * scale;
  scale *= fabsf(t->extent) / (length > 1 ? length : 1); // at most its own size a tick
  pool *p = o.pool;
  pool_note_all_changed(p);
  x = p->columns[FIELD_X][o.slot] += x * scale - (t->x - t->start_x) * sum->blocked * strength;
  y = p->columns[FIELD_Y][o.slot] += y * scale - (t->y - t->start_y) * sum->blocked * strength;
  p->columns[pool_world_field(p, FIELD_X)][o.slot] = x;
  p->columns[pool_world_field(p, FIELD_Y)][o.slot] = y;
  float dx = x - t->start_x, dy = y - t->start_y, travel = sqrtf(dx * dx + dy * dy);
  if (travel > p->travel) p->travel = travel;
}

static collide_result separate(world *w, const rule *r, scratch *space) {
  uint32_t most = selection_active(w, r->a);
  crowd *work = scratch_take(space, SCRATCH_PAIRS, sizeof *work);
  push *pushes = scratch_take(space, SCRATCH_PUSHES, most * sizeof *pushes);
  if (!work || !pushes) return COLLIDE_NO_MEMORY;
  memset(pushes, 0, most * sizeof *pushes);
  work->pushes = pushes;
  work->lanes = w->lanes;
  work->sink.take = take_pairs;
  work->sink.as_circles = true;
  if (!broad_find_pairs(w, r->a, r->a, 0, space, &work->sink)) return COLLIDE_NO_MEMORY;
  if (pair_sink_overflowed(&work->sink)) return COLLIDE_TOO_MANY;
  for (uint32_t i = 0; i < most; i++)
    if (pushes[i].neighbours) apply_push(w, &work->sink.all_targets[i], &pushes[i], r->separation);
  return COLLIDE_OK;
}

collide_result crowds_separate(world *w, scratch *space, uint32_t *crowded_rule) {
  bool any = false;
  for (uint32_t i = 0; i < w->rule_count; i++) {
    if (w->rules[i].separation == 0) continue;
    *crowded_rule = i;
    collide_result result = separate(w, &w->rules[i], space);
    if (result != COLLIDE_OK) return result;
    any = true;
  }
  if (any) family_follow_all(w);
  return COLLIDE_OK;
}
