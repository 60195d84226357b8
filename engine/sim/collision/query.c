#include "sim/collision/query.h"

#include <math.h>

object query_nearest(const world *w, uint32_t which, float x, float y, double *distance) {
  object best = {0};
  float squared = INFINITY;
  FOR_POOLS (p, w, which) {
    uint32_t slot = p->active ? WIDE_CALL(w->lanes, nearest_slot, p, x, y, &squared) : NO_SLOT;
    if (slot != NO_SLOT) best = (object){p, slot};
  }
  if (!best.pool) return best;
  double dx = (double)pool_world_value(best.pool, FIELD_X, best.slot) - x;
  double dy = (double)pool_world_value(best.pool, FIELD_Y, best.slot) - y;
  double range = *distance;
  *distance = sqrt(dx * dx + dy * dy);
  return *distance <= range ? best : (object){0};
}

object query_next_touched(const world *w, uint32_t which, const body *probe, slot_id from,
                          touch *found) {
  FOR_POOLS (p, w, which) {
    if (p->type < id_type(from) || !p->active) continue;
    for (uint32_t slot = p->type == id_type(from) ? id_slot(from) : 0;; slot++) {
      slot = WIDE_CALL(w->lanes, next_slot_near, p, probe, slot);
      if (slot == NO_SLOT) break;
      body other = body_at_rest((object){p, slot});
      if (bodies_touch(probe, &other, 0, found)) return (object){p, slot};
    }
  }
  return (object){0};
}

object query_first_touched(const world *w, uint32_t which, const body *probe, touch *found) {
  object first = {0}, o;
  touch met;
  for (slot_id from = 0; (o = query_next_touched(w, which, probe, from, &met)).pool;
       from = object_id(o) + 1) {
    if (first.pool && met.time >= found->time) continue;
    first = o;
    *found = met;
  }
  return first;
}
