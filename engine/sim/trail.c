#include "sim/trail.h"

#include <math.h>

static float squared_distance(trail_point a, trail_point b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static trail_point position_of(object o) {
  return (trail_point){pool_world_value(o.pool, FIELD_X, o.slot),
                       pool_world_value(o.pool, FIELD_Y, o.slot)};
}

void trail_measure(object o) {
  trail_point head = position_of(o);
  float farthest = 0;
  for (uint32_t back = trail_length(o.pool, o.slot); back-- > 0;) {
    float squared = squared_distance(*trail_at(o.pool, o.slot, back), head);
    farthest = squared > farthest ? squared : farthest;
  }
  o.pool->columns[FIELD_TRAIL_REACH][o.slot] = sqrtf(farthest) * 1.0001f;
}

static void extend(object o) {
  pool *p = o.pool;
  uint32_t length = trail_length(p, o.slot);
  trail_point start = {p->columns[FIELD_START_X][o.slot], p->columns[FIELD_START_Y][o.slot]};
  trail_point *last = trail_at(p, o.slot, 1);
  if (!length++) {
    *last = start;
    length++;
  } else if (squared_distance(*last, start) > LONGEST_JOINED_JUMP * LONGEST_JOINED_JUMP) {
    *last = (trail_point){NAN, NAN};
  }
  *trail_at(p, o.slot, 0) = position_of(o);
  p->columns[FIELD_TRAIL_POINTS][o.slot] = (float)(length < p->trail_room ? length : p->trail_room);
  if (p->traits.trail.collides) trail_measure(o);
}

// The ring has turned, so its points turn with it.
static void hold(object o) {
  pool *p = o.pool;
  trail_point oldest = *trail_at(p, o.slot, 0);
  for (uint32_t back = 0; back < trail_length(p, o.slot); back++)
    *trail_at(p, o.slot, back) = back + 1 < p->trail_room ? *trail_at(p, o.slot, back + 1) : oldest;
}

void trails_extend(world *w) {
  FOR_POOLS (p, w, EVERYTHING) {
    if (!p->trail_room || !p->active) continue;
    p->trail_head = (p->trail_head + 1) % p->trail_room;
    FOR_SLOTS (slot, p, MASK_MOVING) {
      if (p->holds && mask_has(p->masks[MASK_HELD], slot))
        hold((object){p, slot});
      else
        extend((object){p, slot});
    }
    pool_note_all_changed(p);
  }
}
