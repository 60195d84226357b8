#include "sim/broad.h"

#include "sim/body_lanes.h"

typedef struct circles {
  floats x, y, reach;
} circles;

// The circles around the whole paths.
WIDE_INLINE circles path_circles(const pool *p, uint32_t row, bool only_circles) {
  floats start_x = load(p->columns[FIELD_START_X] + row);
  floats start_y = load(p->columns[FIELD_START_Y] + row);
  floats dx = (pool_world_values(p, FIELD_X, row) - start_x) * 0.5f;
  floats dy = (pool_world_values(p, FIELD_Y, row) - start_y) * 0.5f;
  floats reach = body_extents(p, row, only_circles) + square_root(dx * dx + dy * dy);
  return (circles){start_x + dx, start_y + dy, reach * 1.0001f};
}

WIDE_INLINE uint32_t overlapping_bits(circles a, circles b) {
  floats dx = a.x - b.x, dy = a.y - b.y, reach = a.reach + b.reach;
  return bits_at_most(dx * dx + dy * dy, reach * reach);
}

static void offer(pair_sink *sink, uint32_t slot, uint32_t index) {
  sink->slots[sink->count] = slot;
  sink->targets[sink->count] = index;
  if (++sink->count >= PAIR_BATCH) pair_sink_drain(sink);
}

void WIDE_NAME(scan_for_target)(const target *t, uint32_t index, pair_sink *sink) {
  const pool *p = sink->scanned;
  const float *xs = p->columns[pool_world_field(p, FIELD_X)];
  const float *ys = p->columns[pool_world_field(p, FIELD_Y)];
  bool only_circles = pool_has_only_circles(p);
  bool one_size =
      only_circles && !p->columns[FIELD_RADIUS] && !p->columns[pool_world_field(p, FIELD_SCALE)];
  circles around = {splat(t->x), splat(t->y), splat(t->reach)};
  floats size = body_extents(p, 0, only_circles), travel = splat(p->travel);
  for (uint32_t first = 0; first < p->rows; first += BLOCK_ROWS) {
    uint64_t moving = p->masks[MASK_MOVING][first / BLOCK_ROWS], near = 0;
    if (!moving) continue;
      // Most blocks are rejected on their end positions alone, which halves the memory read.
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < BLOCK_ROWS; lane += LANES) {
      if (!one_size) size = body_extents(p, first + lane, only_circles);
      circles ends = {load(xs + first + lane), load(ys + first + lane), (size + travel) * 1.0001f};
      near |= (uint64_t)overlapping_bits(ends, around) << lane;
    }
    for (near &= moving; near;) {
      uint32_t lane = (uint32_t)__builtin_ctzll(near) / LANES * LANES, row = first + lane;
      near &= ~((uint64_t)ALL_LANES << lane);
      uint32_t bits = overlapping_bits(path_circles(p, row, only_circles), around) &
                      colliding_bits(p, MASK_MOVING, row);
      for (; bits; bits &= bits - 1) offer(sink, row + (uint32_t)__builtin_ctz(bits), index);
    }
  }
}

// The entries from `at` up to `end`, at most LANES of them, that overlap the circle.
WIDE_INLINE uint32_t entry_bits(const grid *g, uint32_t at, uint32_t end, circles scanned) {
  circles entries = {load(g->xs + at), load(g->ys + at), load(g->reaches + at)};
  uint32_t left = end - at < LANES ? end - at : LANES;
  return overlapping_bits(entries, scanned) & ((1U << left) - 1);
}

static int32_t later(int32_t a, int32_t b) { return a > b ? a : b; }

// For a body too large or fast for one cell. It meets a target in several, and reports it in the
// first that they share.
static void scan_cells(const grid *g, uint32_t slot, float x, float y, float reach,
                       pair_sink *sink) {
  cell_range cells = grid_cells(g, x, y, reach);
  float cell_count = (float)(cells.right - cells.left + 1) * (float)(cells.bottom - cells.top + 1);
  if (cell_count > (float)g->count / 4) {
    for (uint32_t i = g->first; i < g->first + g->count; i++) {
      const target *t = &sink->all_targets[i];
      float dx = t->x - x, dy = t->y - y, both = t->reach + reach;
      if (dx * dx + dy * dy <= both * both) offer(sink, slot, i);
    }
    return;
  }
  circles scanned = {splat(x), splat(y), splat(reach)};
  for (int32_t row = cells.top; row <= cells.bottom; row++) {
    for (int32_t column = cells.left; column <= cells.right; column++) {
      const uint32_t *span = g->starts + grid_bucket(g, column, row);
      for (uint32_t at = span[0]; at < span[1]; at += LANES) {
        for (uint32_t bits = entry_bits(g, at, span[1], scanned); bits; bits &= bits - 1) {
          uint32_t i = at + (uint32_t)__builtin_ctz(bits);
          cell_range its = grid_cells(g, g->xs[i], g->ys[i], g->reaches[i] + g->ordinary_reach);
          if (later(its.left, cells.left) == column && later(its.top, cells.top) == row)
            offer(sink, slot, g->indexes[i]);
        }
      }
    }
  }
}

// The same as grid_cell.
WIDE_INLINE uints cells_of(const grid *g, floats at) {
  return (uints)to_ints(
      clamp(at * g->per_pixel + 4096, splat(-FARTHEST_CELL), splat(FARTHEST_CELL)));
}

void WIDE_NAME(scan_grid)(const grid *shared, pair_sink *sink) {
  const grid local = *shared, *g = &local; // so that stores to the sink cannot alias it
  const pool *p = sink->scanned;
  bool only_circles = pool_has_only_circles(p);
  FOR_LANES (row, p, MASK_MOVING) {
    circles all = path_circles(p, row, only_circles);
    uint32_t colliding = colliding_bits(p, MASK_MOVING, row);
    uint32_t ordinary = colliding & bits_at_most(all.reach, splat(g->ordinary_reach));
    float xs[LANES], ys[LANES], reaches[LANES];
    uint32_t buckets[LANES], count = sink->count;
    store(xs, all.x);
    store(ys, all.y);
    store(reaches, all.reach);
    store_uints(buckets, (cells_of(g, all.x) + cells_of(g, all.y) * g->row_step) & g->bucket_mask);
    for (uint32_t bits = ordinary; bits; bits &= bits - 1) {
      uint32_t lane = (uint32_t)__builtin_ctz(bits);
      uint32_t at = g->starts[buckets[lane]], end = g->starts[buckets[lane] + 1];
      circles one = {splat(xs[lane]), splat(ys[lane]), splat(reaches[lane])};
      do { // with no branch on what is found, which a CPU could not predict
        store_uints(sink->slots + count, (uints){0} + row + lane);
        count += store_chosen(sink->targets + count, load_uints(g->indexes + at),
                              entry_bits(g, at, end, one));
        if (count >= PAIR_BATCH) {
          sink->count = count;
          pair_sink_drain(sink);
          count = 0;
        }
      } while ((at += LANES) < end);
    }
    sink->count = count;
    for (uint32_t bits = colliding & ~ordinary; bits; bits &= bits - 1) {
      uint32_t lane = (uint32_t)__builtin_ctz(bits);
      scan_cells(g, row + lane, xs[lane], ys[lane], reaches[lane], sink);
    }
  }
}
