#include "sim/collision/collide.h"

#include "base/wide_angle.h"
#include "sim/collision/body.h"
#include "sim/collision/broad.h"
#include "sim/collision/rule.h"
#include "sim/family.h"

// A tick takes this much of an overlap away, and less among many neighbours. More makes a packed
// crowd shiver.
#define FIRMNESS 0.6f
enum { STEADY_NEIGHBOURS = 6 };

// Pushing alone cannot hold back a deep crowd that keeps walking inward. So an object that overlaps
// one ahead of it by this much of its size loses its own step as well.
#define BLOCKING_OVERLAP 0.25f

// Pushes are summed as integers, so that the order in which pairs are found does not matter.
#define PUSH_UNITS 65536.0f

typedef struct push {
  int64_t x, y; // in PUSH_UNITS of the pushed body's extent
  uint32_t neighbours;
  float blocked; // the part of its step that it loses
} push;

typedef struct crowd {
  pair_sink sink; // first, so that the sink's callback can find the rest
  push *pushes;   // by target
} crowd;

static float at_most(float value, float most) { return value < most ? value : most; }

static bool is_child(object o) {
  return o.pool->links[LINK_PARENT] && o.pool->links[LINK_PARENT][o.slot];
}

// Two objects on one point part along a line that depends on the pair alone.
static direction parting_direction(slot_id pushed, slot_id by) {
  uint32_t mixed = (pushed + by) * 0x9E3779B1U ^ pushed * by * 0x85EBCA6BU;
  direction along = direction_of((float)(mixed >> 8) * (2 * PI_F / 0x1p24f));
  return pushed < by ? along : (direction){-along.x, -along.y};
}

// Every pair comes twice, once for each of the two to be pushed.
static void add_pushes(pair_sink *sink) {
  push *pushes = ((crowd *)sink)->pushes;
  for (uint32_t i = 0; i < sink->count; i++) {
    const target *pushed = &sink->all_targets[sink->targets[i]];
    object by = {sink->scanned, sink->slots[i]};
    if (object_id(by) == pushed->id || is_child(by)) continue;
    body other = body_of(by);
    float size = fabsf(pushed->extent), other_size = body_extent(&other);
    float dx = pushed->x - other.x, dy = pushed->y - other.y;
    float distance = sqrtf(dx * dx + dy * dy), overlap = size + other_size - distance;
    float share = other_size * other_size / (size * size + other_size * other_size);
    float amount = overlap * share * FIRMNESS / size;
    if (!(amount > 0) || size == 0) continue;
    amount = at_most(amount, 4) * PUSH_UNITS;
    direction away = distance > 1e-6f ? (direction){dx / distance, dy / distance}
                                      : parting_direction(pushed->id, object_id(by));
    push *sum = &pushes[sink->targets[i]];
    sum->x += (int64_t)(away.x * amount);
    sum->y += (int64_t)(away.y * amount);
    sum->neighbours++;
    float step_x = pushed->x - pushed->start_x, step_y = pushed->y - pushed->start_y;
    float ahead = -(step_x * away.x + step_y * away.y);
    if (ahead <= 0) continue;
    float blocked = at_most(2 * ahead / sqrtf(step_x * step_x + step_y * step_y), 1) *
                    at_most(overlap / (size * BLOCKING_OVERLAP), 1) * at_most(2 * share, 1);
    if (blocked > sum->blocked) sum->blocked = blocked;
  }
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
  work->sink.take = add_pushes;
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
