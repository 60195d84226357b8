#include "sim/collision/index.h"

#include "base/radix_sort.h"
#include "sim/collision/body_lanes.h"

enum {
  SMALL_POOL = 2 * BLOCK_ROWS,
  SCANS_PER_BUILD = 100, // what building costs
};

static bool build(spatial_index *index, scratch *space, const world *w, const pool *p) {
  circle_list list;
  size_t size = p->rows * sizeof *index->entries;
  if (!circle_list_take(&list, space, p->active) ||
      !buffer_reserve(space->system, &index->entry_space, size))
    return false;
  WIDE_CALL(w->lanes, list_bodies, p, &list);
  if (!bins_fill(&index->bins, &list, p->active / 8 + CHANGE_LOG, space->system, &index->bin_space))
    return false;
  index->entries = memset(index->entry_space.data, 0xFF, size);
  for (uint32_t i = 0; i < list.count; i++) index->entries[index->bins.circles.ids[i]] = i;
  index->built_count = list.count;
  index->wasted = 0;
  index->valid_from = NO_SLOT;
  return true;
}

// An object that has changed leaves its bin and stays loose. False if there is no room for it.
static bool refresh(spatial_index *index, const pool *p, uint32_t slot) {
  circle_list *all = &index->bins.circles;
  uint32_t *entry = &index->entries[slot];
  if (slot >= index->valid_from) index->valid_from = slot + 1;
  if (*entry != NO_SLOT) all->xs[*entry] = NAN;
  if (!mask_has(p->masks[MASK_ALIVE], slot) || pool_value(p, FIELD_COLLIDES, slot) == 0)
    return true;
  if (*entry == NO_SLOT || *entry < index->bins.sorted) {
    if (all->count == index->bins.room) return false;
    *entry = all->count++;
  }
  float extent = body_extents(p, slot / LANES * LANES, pool_has_only_circles(p))[slot % LANES];
  circle_list_set(all, *entry, pool_world_value(p, FIELD_X, slot),
                  pool_world_value(p, FIELD_Y, slot), extent, slot);
  return true;
}

static void catch_up(spatial_index *index, const pool *p) {
  if (p->changes - index->changes > CHANGE_LOG || p->rows != index->rows) {
    index->built = false;
    index->asked_before = index->asked;
    index->asked = 0;
  }
  for (uint64_t i = index->changes; index->built && i < p->changes; i++)
    index->built = refresh(index, p, p->changed[i % CHANGE_LOG]);
  index->changes = p->changes;
  index->rows = p->rows;
}

static bool make_room(spatial_indexes *indexes, uint32_t count) {
  if (!buffer_reserve(indexes->space->system, &indexes->all, count * sizeof(spatial_index)))
    return false;
  spatial_index *all = indexes->all.data;
  memset(all + indexes->count, 0, (count - indexes->count) * sizeof *all);
  indexes->count = count;
  return true;
}

spatial_index *index_of(spatial_indexes *indexes, const world *w, const pool *p, bool counts) {
  if (p->rows <= SMALL_POOL) return NULL;
  spatial_index *index = indexes->all.data;
  if (p->type >= indexes->count) {
    // It takes no memory until a game has made this many queries of large pools.
    if (indexes->scans < SCANS_PER_BUILD) {
      indexes->scans += counts;
      return NULL;
    }
    if (!make_room(indexes, w->pool_count)) return NULL;
    index = indexes->all.data;
  }
  index += p->type;
  if (index->changes != p->changes || index->rows != p->rows) catch_up(index, p);
  index->asked += counts && index->asked < UINT32_MAX;
  index->wasted += index->bins.circles.count - index->built_count;
  if (index->built && index->wasted <= (uint64_t)p->active * SCANS_PER_BUILD) return index;
  bool pays = index->asked > SCANS_PER_BUILD || index->asked_before > 2 * SCANS_PER_BUILD;
  index->built = pays && build(index, indexes->space, w, p);
  return index->built ? index : NULL;
}

static bool same_stroke(const stroke *a, const stroke *b) {
  return a->start_x == b->start_x && a->start_y == b->start_y && a->x == b->x && a->y == b->y &&
         a->radius == b->radius;
}

bool index_list_near(spatial_index *index, const world *w, const stroke *probe, uint32_t from) {
  bool known = from >= index->valid_from || (index->near_count > MAX_NEAR && from);
  if (known && same_stroke(probe, &index->probe)) return index->near_count <= MAX_NEAR;
  index->probe = *probe;
  index->valid_from = 0;
  index->near_count = WIDE_CALL(w->lanes, bins_near, &index->bins, probe, index->near, MAX_NEAR);
  if (index->near_count > MAX_NEAR) return false;
  uint32_t spare[MAX_NEAR];
  const uint32_t *sorted = radix_sort(index->near, spare, index->near_count, sizeof *spare, 0);
  if (sorted == spare) memcpy(index->near, spare, index->near_count * sizeof *spare);
  return true;
}

void indexes_forget(spatial_indexes *indexes) {
  spatial_index *all = indexes->all.data;
  for (uint32_t i = 0; i < indexes->count; i++) all[i].built = false;
}

void indexes_free(spatial_indexes *indexes) {
  spatial_index *all = indexes->all.data;
  for (uint32_t i = 0; i < indexes->count; i++) {
    buffer_free(&all[i].bin_space);
    buffer_free(&all[i].entry_space);
  }
  buffer_free(&indexes->all);
  indexes->count = 0;
}
