// pool_frame for a vector of rows. Those of dead rows are within the tables too.
#pragma once

#include "sim/animation.h"
#include "sim/pool_lanes.h"

WIDE_INLINE ints animation_ticks(const pool *p, uint32_t row) {
  ints played = (ints)(p->step - load_uints(p->indexes[INDEX_BIRTH] + row));
  const float *began = p->columns[FIELD_ANIMATION_AGE];
  played &= played > 0;
  if (!began) return played;
  played -= to_ints(load(began + row));
  return played & (played > 0);
}

// The top 32 bits of phase * count, for a count below 2^16.
WIDE_INLINE uints steps_at(uints phase, uints count) {
  return ((phase >> 16) * count + ((phase & UINT16_MAX) * count >> 16)) >> 16;
}

WIDE_INLINE uints animation_values(const pool *p, const uint32_t *table, uint32_t row) {
  const float *which = p->columns[FIELD_ANIMATION];
  return which ? look_up(table, p->animations.count, (uints)to_ints(load(which + row)))
               : (uints){0} + table[(uint32_t)p->defaults[FIELD_ANIMATION]];
}

WIDE_INLINE uints chosen_cells(const pool *p, uint32_t row) {
  return (uints)to_ints(pool_values(p, FIELD_FRAME, row) - 1);
}

// For a pool that does not count cells. Floats would lose step with the ticks in an hour.
WIDE_INLINE uints strip_cells(const pool *p, uint32_t row) {
  typedef double wide_doubles __attribute__((vector_size(LANES * 8)));
  double frames = p->traits.slicing.frames, rate = p->traits.fps * (1.0 / 60);
  rate -= (int32_t)(rate / frames) * frames;
  ints ages = (ints)(p->step - load_uints(p->indexes[INDEX_BIRTH] + row));
  wide_doubles played = __builtin_convertvector(ages & (ages > 0), wide_doubles) * rate + 1e-4 +
                        __builtin_convertvector((ints)chosen_cells(p, row), wide_doubles);
  ints loops = __builtin_convertvector(played * (1 / frames), ints);
  return (uints) __builtin_convertvector(
      played - __builtin_convertvector(loops, wide_doubles) * frames, ints);
}

// For a pool that uses FIELD_ANIMATION.
WIDE_INLINE uints animated_cells(const pool *p, uint32_t row) {
  const animations *all = &p->animations;
  ints played = animation_ticks(p, row),
       over = played >= (ints)animation_values(p, all->ticks, row);
  uints phase = (uints)played * animation_values(p, all->speeds, row) | (uints)over;
  uints step = animation_values(p, all->first_steps, row) +
               steps_at(phase, animation_values(p, all->step_counts, row));
  uints cells = look_up(all->cells, all->step_total, step);
  const float *which = p->columns[FIELD_ANIMATION];
  if (!which) return cells;
  return (uints)choose(load(which + row) == 0, (floats)chosen_cells(p, row), (floats)cells);
}
