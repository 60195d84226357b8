#include "sim/crowd/crowd.h"

#include "sim/collision/collide.h"
#include "sim/collision/unit_lanes.h"
#include "sim/family.h"

#include <math.h>
#include <string.h>

enum { TIER_RATIO = 3, MAX_TIERS = 12, LEAST_BUCKETS = 64 };

// Cuts an array of 32-bit values off a block, with a vector to spare.
static void *take_array(uint32_t **block, size_t count) {
  *block += count + MAX_LANES;
  return *block - count - MAX_LANES;
}

static bool enlist(const world *w, uint32_t which, scratch *space, crowd *c) {
  enum { WORDS_A_ROW = 13 };
  size_t rows = 0;
  FOR_POOLS (p, w, which) rows += p->active < p->rows / MAX_LANES ? p->active * MAX_LANES : p->rows;
  uint32_t *block = scratch_take(space, SCRATCH_PUSHES, WORDS_A_ROW * (rows + MAX_LANES) * 4);
  if (!block) return false;
  c->motions = take_array(&block, 4 * rows);
  c->pushes = take_array(&block, 4 * rows);
  c->bodies = take_array(&block, 4 * rows);
  c->members = take_array(&block, rows);
  c->rows = c->count = c->pair_count = 0;
  c->paired = 0;
  c->least_size = INFINITY;
  c->largest_size = c->farthest = 0;
  FOR_POOLS (p, w, which)
    if (p->active) WIDE_CALL(w->lanes, crowd_enlist, c, p);
  memset(c->pushes, 0, c->rows * sizeof(push));
  return true;
}

// From the largest down. Returns how many tiers there are.
static int split_into_tiers(crowd *c, crowd_tier *tiers) {
  int count = 0;
  float largest = c->largest_size;
  for (uint32_t *first = c->members, *end = first + c->count; first < end; count++) {
    float least = count == MAX_TIERS - 1 ? 0 : largest / TIER_RATIO, next_largest = 0;
    uint32_t *rest = c->least_size >= least ? end : first;
    for (uint32_t *member = rest; member < end; member++) {
      uint32_t row = *member;
      bool belongs = c->bodies[row].size >= least;
      if (!belongs && c->bodies[row].size > next_largest) next_largest = c->bodies[row].size;
      *member = *rest;
      *rest = row;
      rest += belongs;
    }
    tiers[count] = (crowd_tier){first, (uint32_t)(rest - first), .largest_size = largest};
    first = rest;
    largest = next_largest;
  }
  return count;
}

static bool lay_out(crowd_tier *tiers, int count, scratch *space) {
  size_t words = 0;
  for (crowd_tier *t = tiers; t < tiers + count; t++) {
    uint32_t buckets = 1U << (32 - __builtin_clz(t->count | LEAST_BUCKETS / 2));
    t->bucket_mask = buckets - 1;
    t->row_step = row_step_for(buckets);
    t->cell = fmaxf(t->largest_size, 1e-6f) * 2.15f; // with room for rounding
    words += buckets + t->row_step + 7 * (size_t)t->count + 6 * (size_t)MAX_LANES;
  }
  uint32_t *block = scratch_take(space, SCRATCH_GRID, words * sizeof *block);
  for (crowd_tier *t = tiers; block && t < tiers + count; t++) {
    t->starts = take_array(&block, t->bucket_mask + 1 + t->row_step);
    t->rows = take_array(&block, 2 * (size_t)t->count);
    t->entries = take_array(&block, 2 * (size_t)t->count);
    t->homes = take_array(&block, t->count);
    t->sorted_homes = take_array(&block, t->count);
    t->points = take_array(&block, t->count);
  }
  return block;
}

// Of the members of one tier, each looking through the rows of another's cells.
static float cost_of_asking(const crowd_tier *askers, const crowd_tier *tier) {
  return (float)askers->count * (2 * askers->largest_size / tier->cell + 2);
}

// With itself, and with the tiers of larger bodies before it.
static void pair_tier(const world *w, crowd *c, const crowd_tier *tiers, crowd_tier *small) {
  WIDE_CALL(w->lanes, crowd_sort_tier, c, small);
  WIDE_CALL(w->lanes, crowd_pair_within, c, small);
  for (const crowd_tier *large = tiers; large < small; large++) {
    bool large_ask = cost_of_asking(large, small) < cost_of_asking(small, large);
    WIDE_CALL(w->lanes, crowd_pair_across, c, large_ask ? large : small, large_ask ? small : large);
  }
}

static collide_result separate(world *w, const rule *r, scratch *space) {
  crowd *c = scratch_take(space, SCRATCH_PAIRS, sizeof *c);
  if (!c || !enlist(w, r->a, space, c)) return COLLIDE_NO_MEMORY;
  crowd_tier tiers[MAX_TIERS];
  int count = split_into_tiers(c, tiers);
  if (!lay_out(tiers, count, space)) return COLLIDE_NO_MEMORY;
  for (int i = 0; i < count; i++) pair_tier(w, c, tiers, &tiers[i]);
  WIDE_CALL(w->lanes, crowd_push, c);
  if (crowd_overflowed(c)) return COLLIDE_TOO_MANY;
  uint32_t first = 0;
  FOR_POOLS (p, w, r->a)
    if (p->active) first = WIDE_CALL(w->lanes, crowd_move, c, p, first, r->separation);
  return COLLIDE_OK;
}

collide_result crowds_separate(world *w, scratch *space, uint32_t *crowded_rule) {
  bool any = false;
  for (uint32_t i = 0; i < w->rule_count; i++) {
    if (w->rules[i].kind != RULE_SEPARATION) continue;
    *crowded_rule = i;
    collide_result result = separate(w, &w->rules[i], space);
    if (result != COLLIDE_OK) return result;
    any = true;
  }
  if (any) family_follow_all(w);
  return COLLIDE_OK;
}
