#include "sim/life.h"

#include "base/radix_sort.h"
#include "sim/family.h"

#include <stdlib.h>
#include <string.h>

// A pool up to this size stays in the cache from tick to tick.
enum { CACHED_ROWS = 8192 };

uint32_t slot_make(pool *p) {
  uint32_t slot = p->first_unmade;
  while (slot < p->rows && mask_has(p->masks[MASK_MADE], slot)) slot++;
  if (slot == p->rows) {
    uint32_t rows = slot + slot / 4 + 1;
    if (rows > p->traits.max) rows = p->traits.max;
    if (!pool_resize(p, rows > slot ? rows : slot + 1)) return NO_SLOT;
  }
  mask_add(p->masks[MASK_MADE], slot);
  if (p->indexes[INDEX_FIRST_CHILD]) p->indexes[INDEX_FIRST_CHILD][slot] = NO_SLOT;
  p->first_unmade = slot + 1;
  p->capacity++;
  return slot;
}

void slot_unmake(pool *p, uint32_t slot) {
  mask_remove(p->masks[MASK_MADE], slot);
  if (slot < p->first_unmade) p->first_unmade = slot;
  p->capacity--;
}

void slots_tidy(pool *p) {
  p->free_head = 0;
  p->free_count = p->capacity - p->active;
  ptrdiff_t step = p->traits.reuses_queue ? 1 : -1,
            at = step > 0 ? 0 : (ptrdiff_t)p->free_count - 1;
  for (uint32_t block = 0; block < p->rows / BLOCK_ROWS; block++) {
    uint64_t idle = p->masks[MASK_MADE][block] & ~p->masks[MASK_ALIVE][block];
    for (; idle; idle &= idle - 1, at += step)
      p->indexes[INDEX_FREE][at] = block * BLOCK_ROWS + (uint32_t)__builtin_ctzll(idle);
  }
}

void slots_shrink(pool *p) {
  uint32_t blocks = p->rows / BLOCK_ROWS;
  while (blocks && !p->masks[MASK_MADE][blocks - 1]) blocks--;
  pool_resize(p, blocks * BLOCK_ROWS);
}

static void append_to_order(pool *p, uint32_t slot) {
  p->indexes[INDEX_OLDER][slot] = p->newest;
  p->indexes[INDEX_NEWER][slot] = NO_SLOT;
  *(p->newest == NO_SLOT ? &p->oldest : &p->indexes[INDEX_NEWER][p->newest]) = slot;
  p->newest = slot;
}

static void remove_from_order(pool *p, uint32_t slot) {
  uint32_t older = p->indexes[INDEX_OLDER][slot], newer = p->indexes[INDEX_NEWER][slot];
  *(older == NO_SLOT ? &p->oldest : &p->indexes[INDEX_NEWER][older]) = newer;
  *(newer == NO_SLOT ? &p->newest : &p->indexes[INDEX_OLDER][newer]) = older;
}

bool life_track_order(world *w, pool *p, heap *system) {
  if (p->indexes[INDEX_NEWER]) return true;
  typedef struct birth {
    uint32_t order, slot;
  } birth;
  birth *births = heap_alloc(system, 2 * (size_t)p->active * sizeof *births);
  bool ok = births && pool_add_index(p, INDEX_OLDER) && pool_add_index(p, INDEX_NEWER);
  if (ok) {
    uint32_t count = 0;
    FOR_SLOTS (slot, p, MASK_ALIVE)
      births[count++] = (birth){p->indexes[INDEX_LIFE][slot] - w->last_life - 1, slot};
    birth *sorted = radix_sort(births, births + count, count, sizeof *births, 0);
    for (uint32_t i = 0; i < count; i++) append_to_order(p, sorted[i].slot);
  }
  free(births);
  return ok;
}

static uint32_t life_after(uint32_t life) { return life + 1 ? life + 1 : 1; }

// What only some pools have.
static inline void reset_extras(pool *p, uint32_t slot) {
  for (uint32_t i = 0; i < p->optional_count; i++)
    p->columns[p->optional[i]][slot] = p->defaults[p->optional[i]];
  for (uint32_t i = 0; i < p->declared_count; i++)
    p->declared[i].cells[slot] = p->declared[i].initial;
  for (int i = 0; i < LINK_COUNT; i++)
    if (p->links[i]) p->links[i][slot] = 0;
}

handle life_begin_at(world *w, pool *p, uint32_t slot, const float *start) {
  w->last_life = life_after(w->last_life);
  p->indexes[INDEX_LIFE][slot] = w->last_life;
  p->indexes[INDEX_BIRTH][slot] = w->step;
  mask_add(p->masks[MASK_ALIVE], slot);
  mask_add(p->masks[MASK_FORGET_CONTACTS], slot);
  pool_note_change(p, slot);
  if (++p->active > p->peak) p->peak = p->active;

  p->columns[FIELD_START_X][slot] = start[FIELD_X];
  p->columns[FIELD_START_Y][slot] = start[FIELD_Y];
#pragma GCC unroll 6
  for (field f = FIELD_X; f <= FIELD_SPEED; f++) p->columns[f][slot] = start[f];
  reset_extras(p, slot);
  if (p->indexes[INDEX_NEWER]) append_to_order(p, slot);
  if (p->links[LINK_PARENT]) family_follow(w, (object){p, slot}, false);
  return pool_handle(p, slot);
}

handle life_begin(world *w, pool *p, uint32_t slot) {
  return life_begin_at(w, p, slot, p->defaults);
}

static void take_slots(pool *p, uint32_t count, uint32_t *slots) {
  const uint32_t *ring = p->indexes[INDEX_FREE];
  uint32_t rows = p->rows, step = p->traits.reuses_queue ? 1 : -1U;
  uint32_t at = p->free_head + (p->traits.reuses_queue ? 0 : p->free_count - 1);
  for (uint32_t i = 0; i < count; i++, at += step) slots[i] = ring[at < rows ? at : at - rows];
  p->free_count -= count;
  if (p->traits.reuses_queue) p->free_head = at % rows;
}

void life_begin_many(world *w, pool *p, uint32_t count, uint32_t *slots) {
  take_slots(p, count, slots);
  // Slots lie far apart. Stores would wait for their lines in turn; prefetches overlap.
  for (uint32_t i = 0; p->rows > CACHED_ROWS && i < count; i++) {
    __builtin_prefetch(p->indexes[INDEX_BIRTH] + slots[i], 1);
    for (field f = FIELD_X; f <= FIELD_SPEED; f++) __builtin_prefetch(p->columns[f] + slots[i], 1);
    for (int axis = 0; axis < 2; axis++)
      __builtin_prefetch(p->columns[FIELD_START_X + axis] + slots[i], 1);
  }
  uint32_t *lives = p->indexes[INDEX_LIFE], *births = p->indexes[INDEX_BIRTH];
  uint32_t life = w->last_life, step = w->step;
  uint64_t *alive = p->masks[MASK_ALIVE], *forgets_contacts = p->masks[MASK_FORGET_CONTACTS];
  for (uint32_t i = 0; i < count; i++) {
    uint32_t slot = slots[i];
    lives[slot] = life = life_after(life);
    births[slot] = step;
    mask_add(alive, slot);
    mask_add(forgets_contacts, slot);
  }
  if (count > CHANGE_LOG) pool_note_all_changed(p);
  for (uint32_t i = 0; count <= CHANGE_LOG && i < count; i++) pool_note_change(p, slots[i]);
  w->last_life = life;
  p->active += count;
  if (p->active > p->peak) p->peak = p->active;
  bool has_extras = p->optional_count || p->declared_count || p->links[LINK_TARGET] ||
                    p->links[LINK_OWNER] || p->indexes[INDEX_FIRST_CHILD];
  for (uint32_t i = 0; has_extras && i < count; i++) reset_extras(p, slots[i]);
}

void life_end(world *w, object o) {
  pool *p = o.pool;
  if (p->links[LINK_PARENT]) family_leave(w, o);
  if (p->indexes[INDEX_NEWER]) remove_from_order(p, o.slot);
  p->indexes[INDEX_LIFE][o.slot] = 0;
  mask_remove(p->masks[MASK_ALIVE], o.slot);
  mask_remove(p->masks[MASK_MOVING], o.slot);
  pool_note_change(p, o.slot);
  p->active--;
}

void life_end_and_free(world *w, object o) {
  life_end(w, o);
  slot_free(o.pool, o.slot);
}

void life_end_all(pool *p) {
  if (!p->active) return;
  if (p->traits.reuses_queue) {
    FOR_SLOTS (slot, p, MASK_ALIVE) slot_free(p, slot);
  }
  for (uint32_t block = 0; block < p->rows / BLOCK_ROWS; block++) {
    if (!p->masks[MASK_ALIVE][block]) continue;
    memset(p->indexes[INDEX_LIFE] + (size_t)block * BLOCK_ROWS, 0, BLOCK_ROWS * sizeof(uint32_t));
    p->masks[MASK_ALIVE][block] = p->masks[MASK_MOVING][block] = 0;
  }
  pool_note_all_changed(p);
  p->active = 0;
  p->oldest = p->newest = NO_SLOT;
  if (!p->traits.reuses_queue) slots_tidy(p);
}
