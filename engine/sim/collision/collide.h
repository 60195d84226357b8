// Turns the paths of this tick's movement into a list of hits for the script to act on.
#pragma once

#include "sim/collision/rule.h"
#include "sim/scratch.h"

// For one rule in one tick.
enum { MAX_CONTACTS = 1 << 22 };

typedef struct hit {
  float time;
  uint32_t rule; // an index
  slot_id a, b;
  float x, y;
} hit;

typedef struct hit_list {
  const hit *hits; // in scratch space
  size_t count;
  uint32_t crowded_rule; // the index of the one that passed MAX_CONTACTS
} hit_list;

typedef enum collide_result { COLLIDE_OK, COLLIDE_NO_MEMORY, COLLIDE_TOO_MANY } collide_result;

// Hits are in order of time, then of rule, then of the objects' types and slots.
collide_result collide_find_hits(world *w, scratch *space, hit_list *found);

// Whether an object of a hit has been neither released nor switched off since.
static inline bool collide_still_counts(object o) {
  return o.slot < o.pool->rows && mask_has(o.pool->masks[MASK_MOVING], o.slot) &&
         pool_value(o.pool, FIELD_COLLIDES, o.slot) != 0;
}

// Pushes apart the objects of every RULE_SEPARATION. It is a part of movement, so the pushes are
// swept. `*crowded_rule` is the index of a rule with too many pairs.
collide_result crowds_separate(world *w, scratch *space, uint32_t *crowded_rule);
