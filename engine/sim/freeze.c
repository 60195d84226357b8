#include "sim/freeze.h"

#include <string.h>

static void note_any_frozen(world *w) {
  w->any_frozen = false;
  FOR_POOLS (p, w, EVERYTHING) w->any_frozen |= p->frozen_by || p->frozen_count;
}

void freeze_pool(world *w, pool *p, bool frozen) {
  if (frozen == (p->frozen_by != 0)) return;
  p->frozen_by = frozen ? ++w->last_freeze : 0;
  note_any_frozen(w);
}

void freeze_object(world *w, object o, bool frozen) {
  pool *p = o.pool;
  if (frozen == mask_has(p->masks[MASK_FROZEN], o.slot)) return;
  (frozen ? mask_add : mask_remove)(p->masks[MASK_FROZEN], o.slot);
  p->frozen_count += frozen ? 1 : -1;
  if (p->frozen_count == frozen) note_any_frozen(w);
}

void freeze_hold(pool *p) {
  uint64_t *moving = p->masks[MASK_MOVING], *held = p->masks[MASK_HELD];
  bool held_before = p->holds;
  p->holds = p->frozen_by || p->frozen_count;
  if (held_before && !p->holds) memset(held, 0, pool_mask_size(p));
  for (uint32_t block = 0; p->holds && block < p->rows / BLOCK_ROWS; block++) {
    held[block] = p->frozen_by ? moving[block] : moving[block] & p->masks[MASK_FROZEN][block];
    moving[block] &= ~held[block];
    FOR_BITS (bit, held[block]) p->indexes[INDEX_BIRTH][(size_t)block * BLOCK_ROWS + bit]++;
  }
}

void freeze_let_collide(pool *p) {
  for (uint32_t block = 0; p->holds && block < p->rows / BLOCK_ROWS; block++)
    p->masks[MASK_MOVING][block] |= p->masks[MASK_HELD][block] & p->masks[MASK_ALIVE][block];
}
