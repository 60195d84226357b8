#include "sim/collision/grid.h"

#include "sim/collision/body_lanes.h"
#include "sim/collision/unit_lanes.h"

// A cell is this many times as wide as a target is filed from its centre, so a target spans at
// most two cells each way. Wider vectors test fuller buckets at the same cost.
#define CELL_PER_REACH (LANES == 16 ? 3.2f : 2.4f)

// A body that reaches further than this cannot be put in cells at all.
#define BOUNDLESS_REACH 1e15f

WIDE_INLINE uints buckets_of(const grid *g, ints column, ints row) {
  return ((uints)column + (uints)row * g->row_step) & g->bucket_mask;
}

typedef struct cell_ranges {
  ints left, top, right, bottom;
} cell_ranges;

WIDE_INLINE cell_ranges cells_around(ints x, ints y, ints reach) {
  return (cell_ranges){(x - reach) >> CELL_BITS, (y - reach) >> CELL_BITS, (x + reach) >> CELL_BITS,
                       (y + reach) >> CELL_BITS};
}

// Lists the entries of up to LANES targets, each with its bucket. Returns how many there are.
WIDE_INLINE uint32_t list_entries(const grid *g, uint32_t first, uint32_t count, uint32_t *homes,
                                  uint32_t *entries, uint32_t *indexes) {
  float xs[LANES] = {0}, ys[LANES] = {0}, reaches[LANES] = {0};
  for (uint32_t lane = 0; lane < count; lane++) {
    xs[lane] = target_centre_x(&g->targets[first + lane]);
    ys[lane] = target_centre_y(&g->targets[first + lane]);
    reaches[lane] = g->targets[first + lane].reach;
  }
  ints x = to_units(g->units_per_pixel, load(xs)), y = to_units(g->units_per_pixel, load(ys));
  cell_ranges cells =
      cells_around(x, y, reach_in_units(g->units_per_pixel, load(reaches) + g->ordinary_reach));
  uint32_t wide = mask_to_bits(cells.right != cells.left),
           tall = mask_to_bits(cells.bottom != cells.top);
  uint32_t listed = 0;
  for (int corner = 0; corner < 4; corner++) {
    uint32_t bits = first_bits(count) & (corner & 1 ? wide : ~0U) & (corner & 2 ? tall : ~0U);
    store_chosen(homes + listed, buckets_of(g, cells.left + (corner & 1), cells.top + corner / 2),
                 bits);
    store_chosen(entries + listed, packed(x, y), bits);
    listed += store_chosen(indexes + listed, lane_numbers() + first, bits);
  }
  return listed;
}

// A counting sort of up to four entries for each target. There are one to two buckets for each
// target, or twice that for narrow vectors, so that one load usually covers a bucket.
bool WIDE_NAME(fill_grid)(grid *g, scratch *space) {
  g->units_per_pixel = CELL_UNITS / ((g->largest_reach + g->ordinary_reach) * CELL_PER_REACH);
  uint32_t buckets = 1U << ((LANES == 16 ? 32 : 33) - __builtin_clz(g->count));
  g->bucket_mask = buckets - 1;
  g->row_step = row_step_for(buckets);
  size_t room = 4 * (size_t)g->count + MAX_LANES;
  uint32_t *starts = scratch_take(space, SCRATCH_GRID, (buckets + 1 + 5 * room) * sizeof *starts);
  if (!starts) return false;
  uint32_t *entries = starts + buckets + 1, *indexes = entries + room;
  uint32_t *homes = indexes + room, *listed_entries = homes + room,
           *listed_indexes = listed_entries + room;

  uint32_t total = 0;
  for (uint32_t i = 0; i < g->count; i += LANES)
    total += list_entries(g, g->first + i, g->count - i < LANES ? g->count - i : LANES,
                          homes + total, listed_entries + total, listed_indexes + total);
  memset(starts, 0, (buckets + 1) * sizeof *starts);
  for (uint32_t i = 0; i < total; i++) starts[homes[i]]++;
  for (uint32_t bucket = 0, sum = 0; bucket <= buckets; bucket++)
    starts[bucket] = sum += starts[bucket];
  for (uint32_t i = 0; i < total; i++) {
    uint32_t at = --starts[homes[i]];
    entries[at] = listed_entries[i];
    indexes[at] = listed_indexes[i];
  }
  g->starts = starts;
  g->entries = entries;
  g->indexes = indexes;
  return true;
}

static int32_t later(int32_t a, int32_t b) { return a > b ? a : b; }

static void scan_all(const grid *g, uint32_t slot, float x, float y, float reach, pair_sink *sink) {
  for (uint32_t i = g->first; i < g->first + g->count; i++) {
    const target *t = &g->targets[i];
    float dx = target_centre_x(t) - x, dy = target_centre_y(t) - y, both = t->reach + reach;
    if (dx * dx + dy * dy <= both * both) pair_sink_offer(sink, slot, i);
  }
}

// For a body too large or fast for one cell. It meets a target in several, and reports it in the
// first that they share.
static void scan_cells(const grid *g, uint32_t slot, float x, float y, float reach,
                       pair_sink *sink) {
  ints at_x = to_units(g->units_per_pixel, splat(x)), at_y = to_units(g->units_per_pixel, splat(y));
  cell_ranges cells = cells_around(
      at_x, at_y, reach_in_units(g->units_per_pixel, splat(reach - g->ordinary_reach)));
  int32_t left = cells.left[0], top = cells.top[0],
          limit = reach_in_units(g->units_per_pixel, splat(reach + g->largest_reach))[0];
  if ((float)(cells.right[0] - left + 1) * (float)(cells.bottom[0] - top + 1) >
          (float)g->count / 2 ||
      !(reach < BOUNDLESS_REACH)) {
    scan_all(g, slot, x, y, reach, sink);
    return;
  }
  uint32_t point = packed(at_x, at_y)[0];
  limit = limit_of(limit);
  for (int32_t row = top; row <= cells.bottom[0]; row++) {
    for (int32_t column = left; column <= cells.right[0]; column++) {
      const uint32_t *span =
          g->starts + (((uint32_t)column + (uint32_t)row * g->row_step) & g->bucket_mask);
      for (uint32_t at = span[0]; at < span[1]; at += LANES) {
        uint32_t bits = near_bits(g->entries + at, point, limit) & first_bits(span[1] - at);
        for (; bits; bits &= bits - 1) {
          uint32_t index = g->indexes[at + (uint32_t)__builtin_ctz(bits)];
          const target *t = &g->targets[index];
          cell_ranges its =
              cells_around(to_units(g->units_per_pixel, splat(target_centre_x(t))),
                           to_units(g->units_per_pixel, splat(target_centre_y(t))),
                           reach_in_units(g->units_per_pixel, splat(t->reach + g->ordinary_reach)));
          if (later(its.left[0], left) == column && later(its.top[0], top) == row)
            pair_sink_offer(sink, slot, index);
        }
      }
    }
  }
}

// Bodies are taken through each stage a batch at a time, with no branch on what is found, which a
// CPU could not predict.
// The room is a little over 4 KB, since stores stall loads that are a multiple of that away.
enum { BATCH = PAIR_BATCH - 2 * MAX_LANES, BATCH_ROOM = BATCH + 5 * MAX_LANES };

typedef struct batch {
  uint32_t slots[BATCH_ROOM], points[BATCH_ROOM], limits[BATCH_ROOM];
  uint32_t ats[BATCH_ROOM], ends[BATCH_ROOM]; // of the entries still to test; at first, the bucket
  uint32_t found[BATCH_ROOM];
  uint32_t count;
} batch;

// Turns the entries just offered into their targets.
static void name_targets(const grid *g, pair_sink *sink, uint32_t from) {
  for (uint32_t i = from, end = sink->count; i < end; i++)
    sink->targets[i] = g->indexes[sink->targets[i]];
}

// Offers a pair for each bit found, taking the lowest bit of every body in a round. Vectors cannot
// count trailing zeros, but a lone bit converts to a float exactly, and its position is then that
// float's exponent: bits 23 and up, less the bias of 127.
static void offer_found(const grid *g, const batch *b, pair_sink *sink) {
  uint32_t slots[BATCH_ROOM], ats[BATCH_ROOM], found[BATCH_ROOM];
  const uint32_t *from_slots = b->slots, *from_ats = b->ats, *from_found = b->found;
  for (uint32_t count = b->count; count;) {
    if (sink->count + count > PAIR_BATCH) pair_sink_drain(sink);
    uint32_t offered = sink->count, kept = 0, first = offered;
    for (uint32_t i = 0; i < count; i += LANES) {
      uints slot = load_uints(from_slots + i), at = load_uints(from_ats + i),
            bits = load_uints(from_found + i);
      uints rest = bits & (bits - 1), lowest = ((uints)to_floats((ints)(bits ^ rest)) >> 23) - 127;
      uint32_t any = mask_to_bits(bits != 0) & first_bits(count - i),
               more = mask_to_bits(rest != 0) & any;
      store_chosen(sink->slots + offered, slot, any);
      offered += store_chosen(sink->targets + offered, at + lowest, any);
      store_chosen(slots + kept, slot, more);
      store_chosen(ats + kept, at, more);
      kept += store_chosen(found + kept, rest, more);
    }
    sink->count = offered;
    name_targets(g, sink, first);
    count = kept;
    from_slots = slots;
    from_ats = ats;
    from_found = found;
  }
}

// Tests each body against one vector of its bucket's entries, and masks off what lies past the
// bucket's end. Bodies whose bucket holds more are packed to the front and go round again.
static void test_batch(const grid *g, batch *b, pair_sink *sink) {
  const uint32_t *starts = g->starts, *entries = g->entries;
#pragma GCC unroll 4
  for (size_t i = 0, count = b->count; i < count; i++) {
    const uint32_t *span = starts + b->ats[i];
    uint32_t at = span[0], end = span[1];
    b->found[i] = near_bits(entries + at, b->points[i], (int32_t)b->limits[i]);
    b->ats[i] = at;
    b->ends[i] = end;
  }
  while (b->count) {
    uint32_t count = b->count, unfinished[BATCH_ROOM], kept = 0;
    for (uint32_t i = 0; i < count; i += LANES) {
      ints left = (ints)(load_uints(b->ends + i) - load_uints(b->ats + i)), more = left > LANES;
      uints inside = (uints)more | ((1U << ((uints)left & 31)) - 1);
      store_uints(b->found + i, load_uints(b->found + i) & inside);
      kept += store_chosen(unfinished + kept, lane_numbers() + i,
                           mask_to_bits(more) & first_bits(count - i));
    }
    offer_found(g, b, sink);
    for (uint32_t to = 0; to < kept; to++) {
      uint32_t from = unfinished[to];
      b->slots[to] = b->slots[from];
      b->points[to] = b->points[from];
      b->limits[to] = b->limits[from];
      b->ats[to] = b->ats[from] + LANES;
      b->ends[to] = b->ends[from];
      b->found[to] = near_bits(entries + b->ats[to], b->points[to], (int32_t)b->limits[to]);
    }
    b->count = pair_sink_overflowed(sink) ? 0 : kept;
  }
}

uint32_t WIDE_NAME(scan_grid)(const grid *shared, pair_sink *sink, uint32_t *long_slots) {
  const grid local = *shared, *g = &local; // so that stores cannot alias it
  const pool *p = sink->scanned;
  bool only_circles = pool_has_only_circles(p);
  batch b = {.count = 0};
  uint32_t long_count = 0;
  FOR_LANES (row, p, MASK_MOVING) {
    if (pair_sink_overflowed(sink)) return 0;
    circles all = path_circles(p, row, only_circles);
    uint32_t colliding = colliding_bits(p, MASK_MOVING, row);
    if (long_slots) {
      uint32_t long_ones = colliding & long_bits(p, row, g->largest_reach);
      long_count += store_chosen(long_slots + long_count, lane_numbers() + row, long_ones);
      colliding ^= long_ones;
    }
    uint32_t ordinary = colliding & bits_at_most(all.reach, splat(g->ordinary_reach));
    ints x = to_units(g->units_per_pixel, all.x), y = to_units(g->units_per_pixel, all.y);
    uints limit = (uints)reach_in_units(g->units_per_pixel, all.reach + g->largest_reach);
    store_chosen(b.slots + b.count, lane_numbers() + row, ordinary);
    store_chosen(b.points + b.count, packed(x, y), ordinary);
    store_chosen(b.limits + b.count, limit * limit, ordinary);
    b.count +=
        store_chosen(b.ats + b.count, buckets_of(g, x >> CELL_BITS, y >> CELL_BITS), ordinary);
    if (b.count >= BATCH) test_batch(g, &b, sink);
    for (uint32_t bits = colliding & ~ordinary; bits; bits &= bits - 1) {
      int lane = __builtin_ctz(bits);
      scan_cells(g, row + (uint32_t)lane, all.x[lane], all.y[lane], all.reach[lane], sink);
    }
  }
  test_batch(g, &b, sink);
  return long_count;
}
