#include "sim/collision/broad.h"

#include "base/radix_sort.h"
#include "sim/collision/body.h"
#include "sim/collision/long_bodies.h"

#include <math.h>
#include <string.h>

enum { FEW_TARGETS = 8, SAMPLES = 16 };

// A little over the median of a sample, so that a few huge or fast bodies do not enlarge the cells.
static float ordinary_reach(const world *w, uint32_t which) {
  pool *fullest = NULL;
  FOR_POOLS (p, w, which)
    if (!fullest || p->active > fullest->active) fullest = p;
  float reaches[SAMPLES], spare[SAMPLES];
  uint32_t count = 0;
  for (uint32_t from = 0; fullest && count < SAMPLES; from += fullest->active / SAMPLES + 1) {
    from = pool_next(fullest, MASK_MOVING, from);
    if (from == NO_SLOT) break;
    body b = body_of((object){fullest, from});
    float dx = b.x - b.start_x, dy = b.y - b.start_y;
    float reach = body_extent(&b) + sqrtf(dx * dx + dy * dy) / 2;
    reaches[count++] = reach < 1e15f ? reach : 0;
  }
  if (!count) return 0;
  return ((float *)radix_sort(reaches, spare, count, sizeof(float), 0))[count / 2] * 1.5f;
}

// Tiers are a factor of four apart. Bodies too large or too lost for any grid go in tier 0.
static uint32_t tier_of(float size) {
  uint32_t bits;
  memcpy(&bits, &size, sizeof bits);
  return size < 1e15f ? 1 + (bits >> 23) / 2 : 0;
}

// Returns the targets sorted by tier, or NULL if memory is short.
static target *gather(const world *w, uint32_t which, float margin, float scanned_reach,
                      scratch *space, uint32_t *count) {
  size_t size = selection_active(w, which) * sizeof(target);
  target *targets = scratch_take(space, SCRATCH_TARGETS, size);
  if (!targets) return NULL;
  *count = 0;
  FOR_POOLS (p, w, which)
    if (p->active)
      *count += WIDE_CALL(w->lanes, list_targets, p, margin, scanned_reach, targets + *count);
  if (!*count) return targets;
  // The first target is put in the middle of its tier, so that others like it share that.
  float scale = targets->reach < 1e15f ? 2 / (targets->reach + scanned_reach) : 1;
  bool one_tier = true;
  for (target *t = targets; t < targets + *count; t++) {
    if (t->tier != LONG_TIER)
      t->tier = t->reach < 1e15f ? tier_of((t->reach + scanned_reach) * scale * 2) : 0;
    one_tier &= t->tier == targets->tier;
  }
  if (one_tier) return targets;
  target *spare = scratch_take(space, SCRATCH_SPARE_TARGETS, size);
  return spare ? radix_sort(targets, spare, *count, sizeof *targets, offsetof(target, tier)) : NULL;
}

static bool has_only_circles(const world *w, uint32_t which) {
  FOR_POOLS (p, w, which)
    if (p->active && !pool_has_only_circles(p)) return false;
  return true;
}

static bool scan_with_grid(const world *w, const grid *g, scratch *space, pair_sink *sink) {
  const pool *p = sink->scanned;
  uint32_t *long_slots = NULL;
  if (!pool_has_only_circles(p)) {
    long_slots = scratch_take(space, SCRATCH_LONG, (p->active + MAX_LANES) * sizeof *long_slots);
    if (!long_slots) return false;
  }
  uint32_t count = WIDE_CALL(w->lanes, scan_grid, g, sink, long_slots);
  return !count || pair_long_scanned(w, g, long_slots, count, space, sink);
}

static void scan_for_each(const world *w, const grid *g, pair_sink *sink) {
  for (uint32_t i = g->first; i < g->first + g->count && !pair_sink_overflowed(sink); i++)
    WIDE_CALL(w->lanes, scan_for_target, &g->targets[i], i, sink);
}

static bool scan_tier(const world *w, uint32_t scanned, grid *g, float margin, scratch *space,
                      pair_sink *sink) {
  uint32_t tier = g->targets[g->first].tier;
  bool has_grid = tier != LONG_TIER && tier != 0 && g->count > FEW_TARGETS;
  if (has_grid && !WIDE_CALL(w->lanes, fill_grid, g, space)) return false;
  FOR_POOLS (p, w, scanned) {
    if (!p->active) continue;
    sink->scanned = p;
    if (tier == LONG_TIER) {
      if (!pair_long_targets(w, g, margin, space, sink)) return false;
    } else if (has_grid) {
      if (!scan_with_grid(w, g, space, sink)) return false;
    } else {
      scan_for_each(w, g, sink);
    }
    pair_sink_drain(sink);
  }
  return true;
}

bool broad_find_pairs(const world *w, uint32_t scanned, uint32_t targets, float margin,
                      scratch *space, pair_sink *sink) {
  grid g = {0};
  if (selection_active(w, targets) > FEW_TARGETS || !has_only_circles(w, targets))
    g.ordinary_reach = ordinary_reach(w, scanned);
  uint32_t count;
  const target *all = gather(w, targets, margin, g.ordinary_reach, space, &count);
  if (!all) return false;
  sink->all_targets = g.targets = all;
  sink->count = sink->offered = 0;
  for (; g.first < count; g.first += g.count) {
    const target *t = all + g.first;
    for (g.largest_reach = 0; t < all + count && t->tier == all[g.first].tier; t++)
      g.largest_reach = t->reach > g.largest_reach ? t->reach : g.largest_reach;
    g.count = (uint32_t)(t - all) - g.first;
    if (!scan_tier(w, scanned, &g, margin, space, sink)) return false;
  }
  return true;
}
