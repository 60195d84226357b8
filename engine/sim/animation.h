// Which cell of its sprite an object shows. It follows from the object's age, so an animation that
// plays costs a tick nothing.
//
// An animation is a list of steps of equal length, each with a cell; a longer frame is several
// steps. Its phase is a 32-bit fraction of one pass, to which each tick adds its `speed`. That
// wraps by itself, and gives the same cell in a vector as alone. FIELD_ANIMATION_AGE is the
// object's age when it began, and FIELD_ANIMATION_ENDED says that its end has been reported.
#pragma once

#include "base/lanes.h"
#include "base/ticks.h"
#include "sim/world.h"

enum { MAX_STEPS_IN_ANIMATION = 65535, MAX_ANIMATIONS = 65535, LOOPS_FOR_EVER = INT32_MAX };

typedef struct animation_label {
  char *name;
  uint32_t sprite;
  bool missing; // a reload has taken it away, and it shows one cell
} animation_label;

// Returns the new one's number, which has no steps yet, or 0 if the arena is full.
uint32_t animations_add(pool *p, uint32_t sprite, const char *name);
uint32_t animations_find(const pool *p, uint32_t sprite, const char *name); // 0 for none

// Gives room for the cells of its steps, or NULL if the arena is full.
uint32_t *animations_set_steps(pool *p, uint32_t which, uint32_t count, double seconds, bool loops);

// Takes back all that room. Every animation must then be given its steps again.
void animations_clear_steps(pool *p);

static inline uint32_t animation_of(object o) {
  return (uint32_t)pool_value(o.pool, FIELD_ANIMATION, o.slot);
}

static inline uint32_t animation_ticks_played(const pool *p, uint32_t slot) {
  uint32_t age = pool_age(p, slot), began = (uint32_t)pool_value(p, FIELD_ANIMATION_AGE, slot);
  return age > began ? age - began : 0;
}

static inline bool animation_is_over(object o) {
  return animation_ticks_played(o.pool, o.slot) >= o.pool->animations.ticks[animation_of(o)];
}

// These return false if the arena is full. Replacing keeps the time played, and stopping keeps the
// cell that shows.
bool animation_start(object o, uint32_t which);
bool animation_replace(object o, uint32_t which);
bool animation_stop(object o);

// For a type with `frames` and `fps`: how far it has moved on after `age` ticks, less whole loops.
static inline uint32_t pool_frames_played(const pool *p, uint32_t age) {
  return (uint32_t)((uint64_t)(age * (double)p->traits.fps / TICK_RATE + 1e-4) %
                    p->traits.slicing.frames);
}

// Any object can take a `frame` up to this one. A higher one is checked against its sprite.
static inline uint32_t pool_safe_frames(const pool *p) {
  return !p->cell_count ? UINT32_MAX : p->columns[FIELD_SPRITE] ? 1 : p->cell_count;
}

// The cell that shows now, counting from 0.
uint32_t pool_frame(const pool *p, uint32_t slot);

// The first slot from `from` on whose animation is over but not yet reported, or NO_SLOT.
WIDE_DECLARE(uint32_t, next_animation_end, const pool *p, uint32_t from);
