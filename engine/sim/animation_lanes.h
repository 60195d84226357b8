// pool_frame for a vector of rows. Dead rows hold leftovers, but those index the tables safely too.
#pragma once

#include "sim/animation.h"
#include "sim/pool_lanes.h"

WIDE_INLINE ints ages_in_ticks(const uint32_t *births, uint32_t step, uint32_t row) {
  ints ages = (ints)(step - load_uints(births + row));
  return ages & (ages > 0);
}

// What the functions below read from a pool, gathered once for a loop.
typedef struct playback {
  const uint32_t *births;
  const float *began, *which;
  uint32_t step;
  bool all_loop;
  animations all;
  uints speed, step_count, first_step, ticks; // of the type's own animation
} playback;

WIDE_INLINE playback playback_of(const pool *p) {
  playback made = {p->indexes[INDEX_BIRTH], p->columns[FIELD_ANIMATION_AGE],
                   p->columns[FIELD_ANIMATION], p->step, .all = p->animations};
  uint32_t own = (uint32_t)p->defaults[FIELD_ANIMATION];
  if (!own) return made;
  made.all_loop = !made.which && made.all.ticks[own] == LOOPS_FOR_EVER;
  made.speed += made.all.speeds[own];
  made.step_count += made.all.step_counts[own];
  made.first_step += made.all.first_steps[own];
  made.ticks += made.all.ticks[own];
  return made;
}

WIDE_INLINE ints ticks_played(const playback *b, uint32_t row) {
  ints played = ages_in_ticks(b->births, b->step, row);
  if (!b->began) return played;
  played -= to_ints(load(b->began + row));
  return played & (played > 0);
}

WIDE_INLINE uints animation_values(const playback *b, const uint32_t *table, uints own,
                                   uint32_t row) {
  return b->which ? look_up(table, b->all.count, (uints)to_ints(load(b->which + row))) : own;
}

WIDE_INLINE ints animations_over(const playback *b, uint32_t row) {
  return ticks_played(b, row) >= (ints)animation_values(b, b->all.ticks, b->ticks, row);
}

// The top 32 bits of phase * count, for a count below 2^16.
WIDE_INLINE uints steps_at(uints phase, uints count) {
  return ((phase >> 16) * count + ((phase & UINT16_MAX) * count >> 16)) >> 16;
}

WIDE_INLINE uints chosen_cells(const pool *p, uint32_t row) {
  return (uints)to_ints(pool_values(p, FIELD_FRAME, row) - 1);
}

// For a pool that does not count cells. Floats would lose step with the ticks in an hour.
WIDE_INLINE uints strip_cells(const pool *p, uint32_t row) {
  double frames = p->traits.slicing.frames, inverse = 1 / frames,
         rate = p->traits.fps * TICK_SECONDS;
  rate -= (int32_t)(rate * inverse) * frames;
  ints ages = ages_in_ticks(p->indexes[INDEX_BIRTH], p->step, row);
  ints starts = (ints)chosen_cells(p, row), cells = {0};
  for (int lane = 0; lane < LANES; lane++) { // GCC 12 fails on a vector of this many doubles
    double played = ages[lane] * rate + 1e-4 + starts[lane];
    cells[lane] = (int32_t)(played - (int32_t)(played * inverse) * frames);
  }
  return (uints)cells;
}

// For a pool that uses FIELD_ANIMATION. It is 0 for an object that plays none.
WIDE_INLINE uints steps_shown(const playback *b, uint32_t row) {
  uints phase = (uints)ticks_played(b, row) * animation_values(b, b->all.speeds, b->speed, row);
  if (!b->all_loop) phase |= (uints)animations_over(b, row);
  return animation_values(b, b->all.first_steps, b->first_step, row) +
         steps_at(phase, animation_values(b, b->all.step_counts, b->step_count, row));
}

WIDE_INLINE uints animated_cells(const pool *p, const playback *b, uint32_t row) {
  uints steps = steps_shown(b, row), cells = look_up(b->all.cells, b->all.step_total, steps);
  return b->which ? (uints)choose(steps == 0, (floats)chosen_cells(p, row), (floats)cells) : cells;
}
