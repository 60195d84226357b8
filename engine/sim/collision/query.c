#include "sim/collision/query.h"

#include "sim/collision/lasers.h"

#include <math.h>

object query_nearest(const world *w, spatial_indexes *indexes, uint32_t which, float x, float y,
                     double *distance) {
  object best = {0};
  float squared = INFINITY;
  FOR_POOLS (p, w, which) {
    if (!p->active) continue;
    const spatial_index *index = index_of(indexes, w, p, true);
    uint32_t slot =
        index ? WIDE_CALL(w->lanes, bins_nearest, &index->bins, x, y, (float)*distance, &squared)
              : WIDE_CALL(w->lanes, nearest_slot, p, x, y, &squared);
    if (slot != NO_SLOT) best = (object){p, slot};
  }
  if (!best.pool) return best;
  double dx = (double)pool_world_value(best.pool, FIELD_X, best.slot) - x;
  double dy = (double)pool_world_value(best.pool, FIELD_Y, best.slot) - y;
  double range = *distance;
  *distance = sqrt(dx * dx + dy * dy);
  return *distance <= range ? best : (object){0};
}

// The first slot from `from` on that may touch the probe, or NO_SLOT.
static uint32_t next_near(const world *w, spatial_indexes *indexes, const pool *p,
                          const body *probe, uint32_t from) {
  stroke path = {probe->start_x, probe->start_y, probe->x, probe->y, probe->radius};
  spatial_index *index = index_of(indexes, w, p, from == 0);
  if (!index || !index_list_near(index, w, &path, from))
    return WIDE_CALL(w->lanes, next_slot_near, p, &path, from);
  uint32_t passed = 0;
  for (uint32_t i = 0; i < index->near_count; i++) passed += index->near[i] < from;
  return passed < index->near_count ? index->near[passed] : NO_SLOT;
}

object query_next_touched(const world *w, spatial_indexes *indexes, uint32_t which,
                          const body *probe, slot_id from, touch *found) {
  FOR_POOLS (p, w, which) {
    if (p->type < id_type(from) || !p->active) continue;
    for (uint32_t slot = p->type == id_type(from) ? id_slot(from) : 0;; slot++) {
      slot = next_near(w, indexes, p, probe, slot);
      if (slot == NO_SLOT) break;
      object o = {p, slot};
      body other = body_stopped(body_of(o));
      if (is_laser(o) ? laser_is_touched(o, probe, found) : bodies_touch(probe, &other, 0, found))
        return o;
    }
  }
  return (object){0};
}

object query_first_touched(const world *w, spatial_indexes *indexes, uint32_t which,
                           const body *probe, touch *found) {
  object first = {0}, o;
  touch met;
  for (slot_id from = 0; (o = query_next_touched(w, indexes, which, probe, from, &met)).pool;
       from = object_id(o) + 1) {
    if (first.pool && met.time >= found->time) continue;
    first = o;
    *found = met;
  }
  return first;
}
