#include "sim/pattern.h"

#include "base/maths.h"
#include "sim/family.h"
#include "sim/life.h"

void pattern_plan(world *w, const pattern *shape, uint32_t first, launches *planned) {
  random_stream random = w->random;
  uint32_t left = shape->count - first;
  planned->count = left < LAUNCH_BATCH ? left : LAUNCH_BATCH;
  double angle = shape->angle, step = 2 * PI / shape->count;
  if (shape->kind == PATTERN_FAN) {
    step = shape->count > 1 ? shape->spread / (shape->count - 1) : 0;
    if (shape->count > 1) angle -= shape->spread / 2;
  }
  for (uint32_t i = 0; i < planned->count; i++) {
    pool *p =
        shape->pools[shape->pool_count > 1 ? random_up_to(&random, shape->pool_count - 1) : 0];
    double bearing = angle + step * (first + i), heading = bearing;
    if (shape->kind == PATTERN_EDGE) {
      bearing = random_unit(&random) * (2 * PI);
      heading = bearing - PI + (random_unit(&random) - 0.5) * shape->spread;
    }
    double speed = shape->has_speed ? shape->least_speed : p->defaults[FIELD_SPEED];
    if (shape->most_speed > shape->least_speed)
      speed += (shape->most_speed - shape->least_speed) * random_unit(&random);
    planned->pools[i] = p;
    planned->bearings[i] = (float)bearing;
    planned->values[FIELD_ANGLE][i] = (float)heading;
    planned->values[FIELD_SPEED][i] = (float)(speed * shape->speed_scale);
  }
  w->random = random;
  WIDE_CALL(w->lanes, resolve_launches, shape, planned);
}

static inline void write_launch(const pool *p, uint32_t slot, const launches *planned,
                                uint32_t index) {
  for (field f = FIELD_X; f <= FIELD_SPEED; f++) p->columns[f][slot] = planned->values[f][index];
  p->columns[FIELD_START_X][slot] = planned->values[FIELD_X][index];
  p->columns[FIELD_START_Y][slot] = planned->values[FIELD_Y][index];
}

void pattern_launch(world *w, object o, const launches *planned, uint32_t index) {
  write_launch(o.pool, o.slot, planned, index);
  if (o.pool->links[LINK_PARENT]) family_follow(w, o, false);
}

bool pattern_launch_all(world *w, pool *p, const launches *planned) {
  uint32_t slots[LAUNCH_BATCH], count = planned->count;
  if (p->free_count < count || p->active + count > p->traits.max || p->links[LINK_PARENT] ||
      p->indexes[INDEX_NEWER])
    return false;
  life_begin_many(w, p, count, slots);
  for (uint32_t i = 0; i < count; i++) write_launch(p, slots[i], planned, i);
  return true;
}
