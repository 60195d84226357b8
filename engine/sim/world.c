#include "sim/world.h"

#include <string.h>

world *world_create(arena *memory, uint64_t seed, int lanes) {
  world *w = arena_alloc(memory, sizeof *w);
  if (!w) return NULL;
  *w = (world){.random = random_seeded(seed),
               .width = 1280,
               .height = 720,
               .lanes = lanes,
               .memory = memory};
  world_reset_camera(w);
  return world_add_selection(w) == EVERYTHING ? w : NULL;
}

void world_reset_camera(world *w) {
  w->camera = w->previous_camera = (camera){w->width / 2.0, w->height / 2.0, 1};
}

void world_forget_jumps(world *w) {
  FOR_POOLS (p, w, EVERYTHING) memset(p->masks[MASK_JUMPED], 0, pool_mask_size(p));
}

pool *world_add_pool(world *w, const char *name) {
  pool **pools = arena_resize(w->memory, w->pools, (w->pool_count + 1) * sizeof(pool *));
  if (!pools) return NULL;
  w->pools = pools;
  pool *p = arena_alloc(w->memory, sizeof *p);
  if (!p || !pool_init(p, w->memory, w->pool_count, name)) return NULL;
  if (!selection_set(w, EVERYTHING, p->type, true)) return NULL;
  p->step = w->step;
  return pools[w->pool_count++] = p;
}

uint32_t world_add_selection(world *w) {
  selection *all = arena_resize(w->memory, w->selections, (w->selection_count + 1) * sizeof *all);
  if (!all) return NO_SELECTION;
  w->selections = all;
  all[w->selection_count] = (selection){0};
  return w->selection_count++;
}

// Where the type is in the list, or would go.
static uint32_t place_of(const selection *s, uint32_t type) {
  uint32_t at = 0;
  while (at < s->count && s->types[at] < type) at++;
  return at;
}

bool selection_has(const world *w, uint32_t which, uint32_t type) {
  const selection *s = &w->selections[which];
  uint32_t at = place_of(s, type);
  return at < s->count && s->types[at] == type;
}

bool selection_set(world *w, uint32_t which, uint32_t type, bool included) {
  if (selection_has(w, which, type) == included) return true;
  selection *s = &w->selections[which];
  uint32_t at = place_of(s, type);
  if (!included) {
    memmove(s->types + at, s->types + at + 1, (--s->count - at) * sizeof *s->types);
    return true;
  }
  uint16_t *types = arena_resize(w->memory, s->types, (s->count + 1) * sizeof *types);
  if (!types) return false;
  memmove(types + at + 1, types + at, (s->count++ - at) * sizeof *types);
  types[at] = (uint16_t)type;
  s->types = types;
  return true;
}

uint32_t selection_active(const world *w, uint32_t which) {
  uint32_t active = 0;
  FOR_POOLS (p, w, which) active += p->active;
  return active;
}
