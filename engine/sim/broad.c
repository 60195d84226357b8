#include "sim/broad.h"

#include "base/radix_sort.h"

#include <math.h>
#include <string.h>

enum { FEW_TARGETS = 8, SAMPLES = 16 };

// A cell is this many times as wide as the largest target of its tier reaches, so a target spans
// at most two cells each way.
#define CELL_PER_REACH 2.5f

// The slack covers the rounding of the float tests, which are only there to reject.
static target target_around(object o, float margin) {
  target t = {.id = object_id(o), .body = body_of(o)};
  float dx = (t.body.x - t.body.start_x) / 2, dy = (t.body.y - t.body.start_y) / 2;
  t.x = t.body.start_x + dx;
  t.y = t.body.start_y + dy;
  t.reach = (body_extent(&t.body) + sqrtf(dx * dx + dy * dy) + margin) * 1.0001f + 0.01f +
            (fabsf(t.x) + fabsf(t.y)) * 1e-6f;
  return t;
}

// A little over the median of a sample, so that a few huge or fast bodies do not enlarge the cells.
static float ordinary_reach(const world *w, uint32_t which) {
  const pool *fullest = NULL;
  FOR_POOLS (p, w, which)
    if (!fullest || p->active > fullest->active) fullest = p;
  float reaches[SAMPLES], spare[SAMPLES];
  uint32_t count = 0;
  for (uint32_t from = 0; fullest && count < SAMPLES; from += fullest->active / SAMPLES + 1) {
    from = pool_next(fullest, MASK_MOVING, from);
    if (from == NO_SLOT) break;
    float reach = target_around((object){w->pools[fullest->type], from}, 0).reach;
    reaches[count++] = isfinite(reach) ? reach : 0;
  }
  if (!count) return 0;
  return ((float *)radix_sort(reaches, spare, count, sizeof(float), 0))[count / 2] * 1.5f;
}

// Tiers are a factor of four apart, counted from the first target. Lost bodies go in tier 0.
static uint32_t tier_of(float reach, float first_reach) {
  float ratio = reach / first_reach * 2;
  if (!(reach < 1e15f && ratio < 1e30f)) return 0;
  uint32_t bits;
  memcpy(&bits, &ratio, sizeof bits);
  return 1 + ((bits >> 23) + 1) / 2;
}

// Returns the targets sorted by tier, or NULL if memory is short.
static target *gather(const world *w, uint32_t which, float margin, float scanned_reach,
                      scratch *space, uint32_t *count) {
  size_t size = selection_active(w, which) * sizeof(target);
  target *targets = scratch_take(space, SCRATCH_TARGETS, size);
  if (!targets) return NULL;
  bool one_tier = true;
  *count = 0;
  FOR_POOLS (p, w, which) {
    FOR_SLOTS (slot, p, MASK_MOVING) {
      if (pool_value(p, FIELD_COLLIDES, slot) == 0) continue;
      target *t = &targets[(*count)++];
      *t = target_around((object){p, slot}, margin);
      float first = isfinite(targets->reach) ? targets->reach : 1;
      t->tier = tier_of(t->reach + scanned_reach, first + scanned_reach);
      one_tier &= t->tier == targets->tier;
    }
  }
  if (one_tier) return targets;
  target *spare = scratch_take(space, SCRATCH_BODIES, size);
  return spare ? radix_sort(targets, spare, *count, sizeof *targets, offsetof(target, tier)) : NULL;
}

// The buckets of the two by two cells that a target may span; unused ones are `nowhere`.
static void buckets_of(const grid *g, const target *t, uint32_t nowhere, uint32_t buckets[4]) {
  cell_range cells = grid_cells(g, t->x, t->y, t->reach + g->ordinary_reach);
  bool wide = cells.right != cells.left, tall = cells.bottom != cells.top;
  buckets[0] = grid_bucket(g, cells.left, cells.top);
  buckets[1] = wide ? grid_bucket(g, cells.left + 1, cells.top) : nowhere;
  buckets[2] = tall ? grid_bucket(g, cells.left, cells.top + 1) : nowhere;
  buckets[3] = wide && tall ? grid_bucket(g, cells.left + 1, cells.top + 1) : nowhere;
}

// A counting sort of the tier's targets into buckets. False if memory is short.
static bool fill_grid(grid *g, const target *targets, scratch *space) {
  float largest = 0;
  for (const target *t = targets + g->first; t < targets + g->first + g->count; t++)
    largest = t->reach > largest ? t->reach : largest;
  g->per_pixel = 1 / ((largest + g->ordinary_reach) * CELL_PER_REACH);
  int bits = 33 - __builtin_clz(g->count);
  uint32_t nowhere = 1U << bits;
  g->bucket_mask = nowhere - 1;
  g->row_step = (uint32_t)(sqrt(nowhere) * 1.1) | 1;

  size_t entries = 4 * (size_t)g->count + MAX_LANES;
  uint32_t *starts = scratch_take(space, SCRATCH_GRID, (nowhere + 2 + 5 * entries) * 4);
  if (!starts) return false;
  uint32_t *homes = starts + nowhere + 2, *indexes = homes + entries;
  float *xs = (float *)indexes + entries, *ys = xs + entries, *reaches = ys + entries;
  memset(starts, 0, (nowhere + 2) * sizeof *starts);
  for (size_t i = 0; i < g->count; i++) {
    buckets_of(g, &targets[g->first + i], nowhere, homes + 4 * i);
    for (size_t k = 0; k < 4; k++) starts[homes[4 * i + k]]++;
  }
  for (uint32_t bucket = 1; bucket <= nowhere; bucket++) starts[bucket] += starts[bucket - 1];
  for (uint32_t i = 0; i < 4 * g->count; i++) {
    const target *t = &targets[g->first + i / 4];
    uint32_t at = --starts[homes[i]];
    xs[at] = t->x;
    ys[at] = t->y;
    reaches[at] = t->reach;
    indexes[at] = g->first + i / 4;
  }
  g->starts = starts;
  g->indexes = indexes;
  g->xs = xs;
  g->ys = ys;
  g->reaches = reaches;
  return true;
}

static void scan(const world *w, pool *p, const grid *g, bool direct, pair_sink *sink) {
  sink->scanned = p;
  for (uint32_t i = g->first; direct && i < g->first + g->count; i++)
    WIDE_CALL(w->lanes, scan_for_target, &sink->all_targets[i], i, sink);
  if (!direct) WIDE_CALL(w->lanes, scan_grid, g, sink);
  pair_sink_drain(sink);
}

bool broad_find_pairs(const world *w, uint32_t scanned, uint32_t targets, float margin,
                      scratch *space, pair_sink *sink) {
  grid g = {0};
  if (selection_active(w, targets) > FEW_TARGETS) g.ordinary_reach = ordinary_reach(w, scanned);
  uint32_t count;
  const target *all = gather(w, targets, margin, g.ordinary_reach, space, &count);
  if (!all) return false;
  sink->all_targets = all;
  sink->count = 0;
  for (; g.first < count; g.first += g.count) {
    g.count = 1;
    while (g.first + g.count < count && all[g.first + g.count].tier == all[g.first].tier) g.count++;
    bool direct = g.count <= FEW_TARGETS || all[g.first].tier == 0;
    if (!direct && !fill_grid(&g, all, space)) return false;
    FOR_POOLS (p, w, scanned)
      if (p->active) scan(w, p, &g, direct, sink);
  }
  return true;
}
