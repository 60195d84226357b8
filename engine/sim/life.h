// Slots and the lives in them. A slot is made, then goes round free, alive and dead, until it is
// unmade. It stays dead while its release hook reads it.
#pragma once

#include "sim/world.h"

// Returns a new slot, which is neither free nor alive yet, or NO_SLOT if the arena is full.
uint32_t slot_make(pool *p);
void slot_unmake(pool *p, uint32_t slot);

static inline uint32_t slot_take_end(pool *p, bool front) {
  uint32_t at = p->free_head;
  p->free_count--;
  if (front)
    p->free_head = at + 1 == p->rows ? 0 : at + 1;
  else
    at += p->free_count;
  return p->indexes[INDEX_FREE][at < p->rows ? at : at - p->rows];
}

// These take the free slot that the reuse policy puts first, or last. There must be one.
static inline uint32_t slot_take(pool *p) { return slot_take_end(p, p->traits.reuses_queue); }
static inline uint32_t slot_take_last(pool *p) { return slot_take_end(p, !p->traits.reuses_queue); }

static inline void slot_free(pool *p, uint32_t slot) {
  uint32_t at = p->free_head + p->free_count++;
  p->indexes[INDEX_FREE][at < p->rows ? at : at - p->rows] = slot;
}

// Lists the free slots so that the lowest is used first, which keeps objects close together.
// No slot may be dead.
void slots_tidy(pool *p);

// Gives back the storage above the highest slot.
void slots_shrink(pool *p);

// Starts a life with every field at its default.
handle life_begin(world *w, pool *p, uint32_t slot);

// The same, except that `start` has the fields from FIELD_X to FIELD_SPEED.
handle life_begin_at(world *w, pool *p, uint32_t slot, const float *start);

// The same for the next `count` free slots, which are listed in `slots`, a column at a time. It
// leaves out the position and the velocity. Only for a pool with no children and no order to keep.
void life_begin_many(world *w, pool *p, uint32_t count, uint32_t *slots);

// The object is dead from here on. Its children are the caller's to end.
void life_end(world *w, object o);

// Also frees the slot at once.
void life_end_and_free(world *w, object o);

// Ends every life and frees its slot. Only for a pool with no parents or children and no dead slot.
void life_end_all(pool *p);

// Starts keeping the order of birth, which recycling needs. False if the arena is full.
bool life_track_order(world *w, pool *p, heap *system);
