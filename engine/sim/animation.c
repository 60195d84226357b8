#include "sim/animation.h"

#include "base/ticks.h"

#include <string.h>

// `passes` is how much of a pass a tick makes. Rounded up, so that no step comes a tick late.
static uint32_t animation_speed(double passes) {
  return (uint32_t)(uint64_t)ceil((passes - floor(passes)) * 0x1p32);
}

// Kernels read two whole vectors of a table.
static bool resize_table(pool *p, uint32_t **table, uint32_t count) {
  uint32_t *resized =
      arena_resize(p->memory, *table, ((size_t)count + 2 * (size_t)MAX_LANES) * sizeof **table);
  if (resized) *table = resized;
  return resized;
}

static bool add_entry(pool *p, uint32_t sprite, const char *name) {
  animations *all = &p->animations;
  animation_label *labels = arena_resize(p->memory, all->labels, (all->count + 1) * sizeof *labels);
  if (!labels) return false;
  all->labels = labels;
  uint32_t **const tables[] = {&all->speeds, &all->step_counts, &all->first_steps, &all->ticks};
  for (size_t i = 0; i < COUNT_OF(tables); i++)
    if (!resize_table(p, tables[i], all->count + 1)) return false;
  char *copy = arena_alloc(p->memory, strlen(name) + 1);
  if (!copy || !resize_table(p, &all->cells, all->step_total + 1)) return false;
  labels[all->count] = (animation_label){memcpy(copy, name, strlen(name) + 1), sprite, true};
  all->speeds[all->count] = all->first_steps[all->count] = all->cells[0] = 0;
  all->step_counts[all->count] = 1;
  all->ticks[all->count++] = LOOPS_FOR_EVER;
  if (!all->step_total) all->step_total = 1;
  return true;
}

// Number 0, and step 0, stand for no animation.
uint32_t animations_add(pool *p, uint32_t sprite, const char *name) {
  if (!p->animations.count && !add_entry(p, 0, "")) return 0;
  return add_entry(p, sprite, name) ? p->animations.count - 1 : 0;
}

uint32_t animations_find(const pool *p, uint32_t sprite, const char *name) {
  const animation_label *labels = p->animations.labels;
  for (uint32_t which = 1; which < p->animations.count; which++)
    if (labels[which].sprite == sprite && strcmp(labels[which].name, name) == 0) return which;
  return 0;
}

uint32_t *animations_set_steps(pool *p, uint32_t which, uint32_t count, double seconds,
                               bool loops) {
  animations *all = &p->animations;
  if (!resize_table(p, &all->cells, all->step_total + count)) return NULL;
  all->labels[which].missing = false;
  all->speeds[which] = animation_speed(1 / (seconds * TICK_RATE));
  all->step_counts[which] = count;
  all->first_steps[which] = all->step_total;
  all->ticks[which] = loops ? LOOPS_FOR_EVER : (uint32_t)fmin(ticks_in(seconds), LOOPS_FOR_EVER);
  all->step_total += count;
  return all->cells + all->first_steps[which];
}

void animations_clear_steps(pool *p) {
  animations *all = &p->animations;
  for (uint32_t which = 1; which < all->count; which++) {
    all->labels[which].missing = true;
    all->first_steps[which] = 0;
    all->step_counts[which] = all->step_total = 1;
  }
}

static bool set(object o, field f, float value) {
  if (!o.pool->columns[f] && value == o.pool->defaults[f]) return true;
  if (!pool_add_column(o.pool, f)) return false;
  o.pool->columns[f][o.slot] = value;
  return true;
}

bool animation_start(object o, uint32_t which) {
  return set(o, FIELD_ANIMATION_AGE, which ? (float)pool_age(o.pool, o.slot) : 0) &&
         set(o, FIELD_ANIMATION_ENDED, 0) && set(o, FIELD_ANIMATION, (float)which);
}

bool animation_replace(object o, uint32_t which) { return set(o, FIELD_ANIMATION, (float)which); }

bool animation_stop(object o) {
  return !animation_of(o) ||
         (set(o, FIELD_FRAME, (float)pool_frame(o.pool, o.slot) + 1) && animation_start(o, 0));
}

uint32_t pool_frame(const pool *p, uint32_t slot) {
  const animations *all = &p->animations;
  uint32_t which = (uint32_t)pool_value(p, FIELD_ANIMATION, slot);
  if (which) {
    uint32_t played = animation_ticks_played(p, slot);
    uint32_t phase = played < all->ticks[which] ? played * all->speeds[which] : UINT32_MAX;
    return all->cells[all->first_steps[which] + ((uint64_t)phase * all->step_counts[which] >> 32)];
  }
  uint32_t first = (uint32_t)pool_value(p, FIELD_FRAME, slot) - 1;
  if (p->cell_count) return first;
  return (first + pool_frames_played(p, pool_age(p, slot))) % p->traits.slicing.frames;
}
