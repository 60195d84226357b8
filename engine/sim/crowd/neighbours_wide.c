// Finding the members of a crowd that may overlap, each pair once.
#include "sim/crowd/crowd.h"

#include "base/wide_transpose.h"
#include "sim/collision/unit_lanes.h"

WIDE_INLINE uints buckets_of(const crowd_tier *t, ints x, ints y) {
  return ((uints)(x >> CELL_BITS) + (uints)(y >> CELL_BITS) * t->row_step) & t->bucket_mask;
}

// How far apart a member of each tier can be and overlap, in the second's units. Far from 0, 0, a
// float cannot hold every unit.
static int32_t reach_between(const crowd *c, const crowd_tier *askers, const crowd_tier *t) {
  float scale = CELL_UNITS / t->cell;
  return reach_in_units(scale, splat(askers->largest_size + t->largest_size))[0] +
         (to_units(scale, splat(c->farthest))[0] >> 23);
}

// A counting sort.
void WIDE_NAME(crowd_sort_tier)(const crowd *c, crowd_tier *shared) {
  const crowd_tier local = *shared, *t = &local; // so that stores cannot alias it
  uint32_t *starts = t->starts, buckets = t->bucket_mask + 1;
  for (uint32_t i = 0; i < t->count; i += LANES) {
    floats motion[4];
    gather_records(motion, c->motions, t->members + i);
    ints x = to_units(CELL_UNITS / t->cell, motion[0]),
         y = to_units(CELL_UNITS / t->cell, motion[1]);
    store_uints(t->homes + i, buckets_of(t, x, y));
    store_uints(t->points + i, packed(x, y));
  }
  memset(starts, 0, buckets * sizeof *starts);
  for (size_t i = 0; i < t->count; i++) starts[t->homes[i]]++;
#pragma GCC unroll 8
  for (size_t bucket = 0, sum = 0; bucket < buckets; bucket++)
    starts[bucket] = (uint32_t)(sum += starts[bucket]);
  for (size_t i = 0; i < t->count; i++) {
    uint32_t home = t->homes[i], at = --starts[home];
    t->rows[at] = t->members[i];
    t->entries[at] = t->points[i];
    t->sorted_homes[at] = home;
  }
  for (uint32_t i = 0; i <= t->row_step; i++) starts[buckets + i] = t->count + starts[i];
  memcpy(t->rows + t->count, t->rows, starts[t->row_step] * sizeof *t->rows);
  memcpy(t->entries + t->count, t->entries, starts[t->row_step] * sizeof *t->entries);
}

typedef struct asker {
  uint32_t row, point;
  int32_t limit;
} asker;

// Offers the asker's pairs with a run of entries. Returns the new length of the batch.
WIDE_INLINE size_t meet_run(crowd *c, size_t count, asker a, const crowd_tier *t, size_t at,
                            size_t end) {
  do {
    uint32_t bits = near_bits(t->entries + at, a.point, a.limit) & first_bits((uint32_t)(end - at));
    store_uints(c->firsts + count, (uints){0} + a.row);
    count += store_chosen(c->seconds + count, load_uints(t->rows + at), bits);
    if (__builtin_expect(count >= PAIR_BATCH, 0)) {
      c->pair_count = (uint32_t)count;
      WIDE_NAME(crowd_push)(c);
      count = 0;
    }
    at += LANES;
  } while (__builtin_expect(at < end, 0));
  return count;
}

// Each looks only ahead: at the rest of its own cell, the next one, and the three below.
void WIDE_NAME(crowd_pair_within)(crowd *c, const crowd_tier *shared) {
  const crowd_tier local = *shared, *t = &local;
  int32_t limit = limit_of(reach_between(c, t, t));
  size_t count = c->pair_count;
  for (size_t i = 0; i < t->count && !crowd_overflowed(c); i++) {
    size_t own = t->sorted_homes[i], below = (own + t->row_step - 1) & t->bucket_mask;
    asker a = {t->rows[i], t->entries[i], limit};
    count = meet_run(c, count, a, t, i + 1, t->starts[own + 2]);
    count = meet_run(c, count, a, t, t->starts[below], t->starts[below + 3]);
  }
  c->pair_count = (uint32_t)count;
}

// An asker that reaches so far that it would come to a bucket twice meets every entry.
void WIDE_NAME(crowd_pair_across)(crowd *c, const crowd_tier *askers, const crowd_tier *shared) {
  const crowd_tier local = *shared, *t = &local;
  int32_t reach = reach_between(c, askers, t);
  size_t count = c->pair_count;
  for (uint32_t i = 0; i < askers->count && !crowd_overflowed(c); i++) {
    uint32_t row = askers->members[i];
    ints x = to_units(CELL_UNITS / t->cell, splat(c->motions[row][0]));
    ints y = to_units(CELL_UNITS / t->cell, splat(c->motions[row][1]));
    asker a = {row, packed(x, y)[0], limit_of(reach)};
    uint32_t bucket = buckets_of(t, x - reach, y - reach)[0];
    uint32_t columns = (uint32_t)(((x + reach) >> CELL_BITS) - ((x - reach) >> CELL_BITS))[0] + 1;
    uint32_t rows = (uint32_t)(((y + reach) >> CELL_BITS) - ((y - reach) >> CELL_BITS))[0] + 1;
    if (columns > t->row_step || (uint64_t)rows * t->row_step > t->bucket_mask) {
      count = meet_run(c, count, a, t, 0, t->count);
      continue;
    }
    for (; rows; rows--, bucket = (bucket + t->row_step) & t->bucket_mask)
      count = meet_run(c, count, a, t, t->starts[bucket], t->starts[bucket + columns]);
  }
  c->pair_count = (uint32_t)count;
}
