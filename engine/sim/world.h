// Everything that the simulation remembers. It lives in the arena, reads no clock or file and
// calls no script.
#pragma once

#include "base/random.h"
#include "sim/map/solids.h"
#include "sim/pool.h"

#define NO_SELECTION UINT32_MAX

// The selection that holds every type.
enum { EVERYTHING = 0 };

// What a type's or a group's name stands for: types, in order of definition.
typedef struct selection {
  uint16_t *types;
  uint32_t count;
} selection;

// The world point at the screen's centre.
typedef struct camera {
  double x, y, zoom;
} camera;

typedef struct world {
  pool **pools;
  uint32_t pool_count;
  uint32_t last_life;  // lives are numbered across all pools, in order of birth
  uint32_t first_life; // what that was at the last seeded restart; the hash counts from there
  uint32_t step;       // how many times movement has begun
  int64_t tick;        // game.tick
  random_stream random;
  selection *selections;
  uint32_t selection_count;
  struct rule *rules;
  uint32_t rule_count, last_rule_id;
  struct level *level; // NULL for none
  solids solids;
  struct paths *paths; // NULL until some are needed
  bool walls_changed;  // since objects last moved
  bool any_frozen;
  uint32_t last_freeze; // each freezing of a pool has a number
  camera camera;
  camera previous_camera; // before this tick, for interpolation
  int width, height;      // of the screen
  int lanes;
  arena *memory;
} world;

// A slot, for as long as no script runs that could release it.
typedef struct object {
  pool *pool;
  uint32_t slot;
} object;

static inline object world_slot(const world *w, slot_id id) {
  return (object){w->pools[id_type(id)], id_slot(id)};
}

// The pool is NULL unless the handle's object is alive. Any value is safe to look up.
static inline object world_find(const world *w, handle h) {
  slot_id id = handle_id(h);
  if (!handle_life(h) || id_type(id) >= w->pool_count) return (object){0};
  object o = world_slot(w, id);
  bool alive = o.slot < o.pool->rows && o.pool->indexes[INDEX_LIFE][o.slot] == handle_life(h);
  return alive ? o : (object){0};
}

static inline slot_id object_id(object o) { return slot_id_of(o.pool->type, o.slot); }
static inline handle object_handle(object o) { return pool_handle(o.pool, o.slot); }

// Whether a life began after the moment when world.last_life was `mark`.
static inline bool world_born_since(const world *w, uint32_t life, uint32_t mark) {
  return life - mark - 1 < w->last_life - mark;
}

static inline pool *selection_pool(const world *w, uint32_t which, uint32_t index) {
  const selection *s = &w->selections[which];
  return index < s->count ? w->pools[s->types[index]] : NULL;
}

#define FOR_POOLS(p, w, which)                                                                     \
  for (uint32_t p##_index = 0; p##_index < (w)->selections[which].count; p##_index++)              \
    for (pool * (p) = selection_pool(w, which, p##_index); (p); (p) = NULL)

// These return NULL, NO_SELECTION or false when the arena is full.
world *world_create(arena *memory, uint64_t seed, int lanes);
pool *world_add_pool(world *w, const char *name);
uint32_t world_add_selection(world *w);
bool selection_set(world *w, uint32_t which, uint32_t type, bool included);

bool selection_has(const world *w, uint32_t which, uint32_t type);
uint32_t selection_active(const world *w, uint32_t which);
void world_reset_camera(world *w);
void world_forget_jumps(world *w);
