#include "sim/map/flow_lanes.h"

#include "sim/map/level.h"
#include "sim/map/walls.h"

enum {
  NEAR_NODES = 1024,
  LEAST_FAR_NODES = 1024, // in a tick
  MOST_FAR_TICKS = 128,
  CORNER_NODES = 8,          // how far back a body in a narrow corner looks
  FIRST_FAR_NODES = 1 << 18, // a new field has no old ways to go by
};

// A node's marks. Whether it is open is worked out when a wave first needs to know.
enum {
  UNKNOWN = 1,
  CLOSED = 2,
  FAR_QUEUED = 4,
  FAR_DONE = 8,
  NEAR_QUEUED = 16,
  NEAR_DONE = 32,
  FRESH = 64, // a near wave has come since the far one began
};

#define EACH_BYTE 0x0101010101010101U

static size_t node_count(const flow *f) { return (size_t)f->columns * (size_t)f->rows; }

// A body that needs an even number of cells fits between cells, and any other in their middles.
static float first_node(float edge, float half, float spacing) {
  return edge - spacing * ((int64_t)ceilf(2 * half / spacing) % 2 ? 0.5f : 1);
}

bool flow_open(flow *f, arena *memory, flow_key key, rect area) {
  *f = (flow){key, area, first_node(area.left, key.half_width, key.across),
              first_node(area.top, key.half_height, key.down), .near_is_stale = true};
  f->columns = (int32_t)((area.right - f->x) / key.across) + 2;
  f->rows = (int32_t)((area.bottom - f->y) / key.down) + 2;
  size_t count = (node_count(f) + 7) / 8 * 8;
  f->ways = arena_alloc_zeroed(memory, count * (2 * sizeof(uint32_t) + 1));
  if (!f->ways) return false;
  f->far.queue = f->ways + count;
  f->marks = memset(f->far.queue + count, CLOSED, count);
  flow_note_change(f, rect_grown(area, key.across + key.down));
  return true;
}

void flow_note_change(flow *f, rect area) {
  nodes corners =
      nearest_nodes(f, (floats){area.left - f->key.half_width, area.right + f->key.half_width},
                    (floats){area.top - f->key.half_height, area.bottom + f->key.half_height});
  for (int32_t row = corners.row[0]; row <= corners.row[1]; row++)
    for (int32_t column = corners.column[0]; column <= corners.column[1]; column++) {
      uint8_t *mark = &f->marks[(size_t)row * (size_t)f->columns + (size_t)column];
      *mark = (uint8_t)((*mark & ~CLOSED) | UNKNOWN);
    }
  f->near_is_stale = true;
}

static vec node_place(const flow *f, int32_t column, int32_t row) {
  return (vec){f->x + (double)column * f->key.across, f->y + (double)row * f->key.down};
}

// What the field leads to is no wall to it.
static probe seeking(const flow *f, const world *w, probe p) {
  p.seen = SOLIDS_AT_REST;
  p.sought = f->key.targets;
  if (f->key.chosen) p.self = world_find(w, f->key.chosen);
  return p;
}

static bool fits(const flow *f, const world *w, vec at) {
  const level *map = w->level;
  if (map) {
    double across = f->key.half_width - 1e-2, down = f->key.half_height - 1e-2;
    int32_t left = cell_at(at.x - across, map->tile_width, -1, map->columns);
    int32_t right = cell_at(at.x + across, map->tile_width, -1, map->columns);
    int32_t bottom = cell_at(at.y + down, map->tile_height, -1, map->rows);
    uint32_t seen = 0;
    for (int32_t row = cell_at(at.y - down, map->tile_height, -1, map->rows); row <= bottom; row++)
      for (int32_t column = left; column <= right; column++) seen |= *level_cell(map, column, row);
    if (seen & ANY_FULL) return false;
    if (seen < ONE_SHAPE && !map->free_count && !w->solids.count) return true;
  }
  probe p = probe_of(&(body){.x = (float)at.x,
                             .y = (float)at.y,
                             .half_width = f->key.half_width,
                             .half_height = f->key.half_height,
                             .shape = SHAPE_BOX});
  p = seeking(f, w, p);
  return walls_are_clear_of(w, &p);
}

static void survey(flow *f, const world *w, uint32_t node) {
  f->marks[node] &= (uint8_t)~UNKNOWN;
  if (fits(f, w, node_place(f, (int32_t)node % f->columns, (int32_t)node / f->columns))) return;
  f->marks[node] |= CLOSED;
  f->ways[node] = 0;
}

static inline uint8_t mark_of(flow *f, const world *w, uint32_t node) {
  if (f->marks[node] & UNKNOWN) survey(f, w, node);
  return f->marks[node];
}

static inline uint32_t step_bits(int dx, int dy) {
  return (uint32_t)(dx + WAY_STEP_BIAS) | (uint32_t)(dy + WAY_STEP_BIAS) << 2 | WAY_FOUND;
}

static inline uint32_t origin_bits(int dx, int dy) {
  return ((uint32_t)(dx + WAY_ORIGIN_BIAS) | (uint32_t)(dy + WAY_ORIGIN_BIAS) << WAY_ORIGIN_BITS)
             << WAY_ORIGIN_SHIFT |
         WAY_SEES;
}

// A node sees an origin if its one or two neighbours toward that do. `from` is one that sees some.
static uint32_t sight_of(flow *f, const world *w, uint32_t node, int from_x, int from_y,
                         uint8_t done) {
  enum { LAST = (1 << WAY_ORIGIN_BITS) - 1, SIGHT = 2 * WAY_SEES - (1 << WAY_ORIGIN_SHIFT) };
  int pitch = f->columns;
  uint32_t origin = f->ways[node + from_x + from_y * pitch] >> WAY_ORIGIN_SHIFT;
  int dx = (int)(origin & LAST) - WAY_ORIGIN_BIAS + from_x;
  int dy = (int)(origin >> WAY_ORIGIN_BITS & LAST) - WAY_ORIGIN_BIAS + from_y;
  int x = (dx > 0) - (dx < 0), y = (dy > 0) - (dy < 0);
  if (dx * x >= WAY_ORIGIN_BIAS || dy * y >= WAY_ORIGIN_BIAS || (!x && !y)) return 0;
  uint32_t beside = node + x, above = node + y * pitch;
  if (x && !(f->marks[beside] & done && (f->ways[beside] & SIGHT) == origin_bits(dx - x, dy)))
    return 0;
  if (y && !(f->marks[above] & done && (f->ways[above] & SIGHT) == origin_bits(dx, dy - y)))
    return 0;
  uint8_t around = 0;
  for (int i = 0; i < 9; i++) around |= mark_of(f, w, node + (i / 3 - 1) * pitch + i % 3 - 1);
  return origin_bits(dx, dy) | (around & CLOSED ? 0 : WAY_STRAIGHT);
}

// Neighbours that are done are nearer to a target. Two at a corner allow a diagonal step.
static inline void spread(flow *f, const world *w, wave *v, uint8_t queued, size_t budget) {
  uint8_t *marks = f->marks, done = (uint8_t)(queued << 1);
  uint32_t *queue = v->queue, head = v->head, tail = v->tail;
  int pitch = f->columns;
  for (; head < tail && budget; budget--, head++) {
    uint32_t node = queue[head];
    const uint32_t next[] = {node - 1, node + 1, node - pitch, node + pitch};
    uint8_t was[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
      was[i] = mark_of(f, w, next[i]);
      bool is_new = !(was[i] & (CLOSED | queued));
      marks[next[i]] = was[i] | (is_new ? queued : 0);
      queue[tail] = next[i];
      tail += is_new;
    }
    uint8_t own = marks[node];
    marks[node] = own | done | (queued == NEAR_QUEUED ? FRESH : 0);
    if (own & CLOSED || (queued == FAR_QUEUED && own & FRESH)) continue;
    if (head < v->seed_count) {
      f->ways[node] = step_bits(0, 0) | origin_bits(0, 0) | WAY_STRAIGHT;
      continue;
    }
    int dx = was[0] & done ? -1 : was[1] & done ? 1 : 0;
    int dy = was[2] & done ? -1 : was[3] & done ? 1 : 0;
    if (!(marks[node + dx + dy * pitch] & done)) dy = 0;
    int from_y = dx ? 0 : dy;
    uint32_t way = step_bits(dx, dy);
    if (f->ways[node + dx + from_y * pitch] & WAY_SEES)
      way |= sight_of(f, w, node, dx, from_y, done);
    f->ways[node] = way;
  }
  v->head = head;
  v->tail = tail;
}

static bool is_in_sight(const flow *f, const world *w, vec from, vec to) {
  probe eye = seeking(f, w, probe_point(from));
  return !walls_sweep(w, &eye, minus(to, from), 1).hits;
}

// The nearest node in sight that has a way, or else that is just open. 0 for none.
static uint32_t node_near(flow *f, const world *w, vec from, int reach, bool with_way) {
  nodes at = nearest_nodes(f, splat((float)from.x), splat((float)from.y));
  uint32_t best = 0;
  double least = INFINITY;
  for (int32_t row = at.row[0] - reach; row <= at.row[0] + reach; row++)
    for (int32_t column = at.column[0] - reach; column <= at.column[0] + reach; column++) {
      if (row < 0 || row >= f->rows || column < 0 || column >= f->columns) continue;
      uint32_t node = (uint32_t)(row * f->columns + column);
      vec place = node_place(f, column, row), off = minus(place, from);
      if (dot(off, off) >= least || (with_way ? !f->ways[node] : mark_of(f, w, node) & CLOSED) ||
          !is_in_sight(f, w, from, place))
        continue;
      best = node;
      least = dot(off, off);
    }
  return best;
}

// A small target may stand where the body does not fit. 0 for none.
static uint32_t seed_of(flow *f, const world *w, object o) {
  if (!o.pool) return 0;
  vec at = {pool_world_value(o.pool, FIELD_X, o.slot), pool_world_value(o.pool, FIELD_Y, o.slot)};
  if (!isfinite(at.x + at.y)) return 0;
  float span = fmaxf(f->key.half_width / f->key.across, f->key.half_height / f->key.down);
  uint32_t node = node_near(f, w, at, 0, false);
  return node ? node : node_near(f, w, at, (int)fminf(span + 1.5f, 32), false);
}

static uint32_t list_seeds(flow *f, const world *w, uint32_t *seeds) {
  uint32_t count = 0;
  if (f->key.chosen) {
    seeds[0] = seed_of(f, w, world_find(w, f->key.chosen));
    count = seeds[0] != 0;
  } else {
    FOR_POOLS (p, w, f->key.targets)
      FOR_SLOTS (slot, p, MASK_ALIVE) {
        seeds[count] = seed_of(f, w, (object){p, slot});
        count += seeds[count] != 0;
      }
  }
  uint64_t hash = 0;
  for (uint32_t i = 0; i < count; i++) hash = (hash + seeds[i]) * 0x9E3779B97F4A7C15U;
  f->near_is_stale |= hash != f->seeds_hash;
  f->seeds_hash = hash;
  return count;
}

static void start_wave(flow *f, wave *v, uint8_t queued, const uint32_t *seeds, uint32_t count) {
  v->head = v->tail = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (!(f->marks[seeds[i]] & queued)) v->queue[v->tail++] = seeds[i];
    f->marks[seeds[i]] |= queued;
  }
  v->seed_count = v->tail;
}

// What the far wave did not reach has no way any more.
static void end_far_wave(flow *f) {
  for (size_t first = 0; first < node_count(f); first += 8) {
    uint64_t eight;
    memcpy(&eight, f->marks + first, sizeof eight);
    uint64_t kept = eight / CLOSED | eight / FAR_DONE | eight / FRESH;
    for (size_t i = first; ~kept & EACH_BYTE && i < first + 8; i++)
      if (!(f->marks[i] & (FAR_DONE | FRESH))) f->ways[i] = 0;
  }
  f->far.head = f->far.tail = 0;
}

static void clear_far_marks(flow *f) {
  for (size_t first = 0; first < node_count(f); first += 8) {
    uint64_t eight;
    memcpy(&eight, f->marks + first, sizeof eight);
    eight &= EACH_BYTE * (UNKNOWN | CLOSED);
    memcpy(f->marks + first, &eight, sizeof eight);
  }
}

bool flow_spread(flow *f, const world *w, scratch *space) {
  size_t most = f->key.chosen ? 1 : selection_active(w, f->key.targets);
  size_t near_budget = NEAR_NODES + most;
  uint32_t *seeds =
      scratch_take(space, SCRATCH_NEAR, (2 * most + 4 * near_budget + 1) * sizeof *seeds);
  if (!seeds) return false;
  uint32_t count = list_seeds(f, w, seeds);
  f->far_is_stale |= f->near_is_stale;
  bool starts = f->far_is_stale && !f->far.tail;
  if (starts) {
    clear_far_marks(f);
    start_wave(f, &f->far, FAR_QUEUED, seeds, count);
    f->far_is_stale = false;
  } else if (f->near_is_stale) {
    wave near = {.queue = seeds + most};
    start_wave(f, &near, NEAR_QUEUED, seeds, count);
    spread(f, w, &near, NEAR_QUEUED, near_budget);
    for (uint32_t i = 0; i < near.tail; i++)
      f->marks[near.queue[i]] &= (uint8_t) ~(NEAR_QUEUED | NEAR_DONE);
  }
  f->near_is_stale = false;
  if (!starts && !f->far.tail) return true;
  size_t budget = LEAST_FAR_NODES + most + node_count(f) / MOST_FAR_TICKS;
  spread(f, w, &f->far, FAR_QUEUED, f->has_spread ? budget : FIRST_FAR_NODES);
  f->has_spread |= count > 0;
  if (f->far.head == f->far.tail) end_far_wave(f);
  return true;
}

// Beside a wall the nearest node may be closed, and then the body first makes for one with a way.
// In a narrow corner that may be some way back.
void flow_redirect(flow *f, const world *w, object o, float *goal_x, float *goal_y) {
  float x = pool_world_value(o.pool, FIELD_X, o.slot),
        y = pool_world_value(o.pool, FIELD_Y, o.slot);
  if (!isfinite(*goal_x + x + y)) return;
  nodes at = nearest_nodes(f, splat(x), splat(y));
  uint32_t way = f->ways[at.row[0] * f->columns + at.column[0]];
  if (!way) {
    vec from = {x, y};
    int32_t node = (int32_t)node_near(f, w, from, 1, true);
    if (!node && !node_near(f, w, from, 1, false))
      node = (int32_t)node_near(f, w, from, CORNER_NODES, false);
    if (!f->ways[node]) return;
    at = (nodes){(ints){0} + node % f->columns, (ints){0} + node / f->columns};
    way = f->ways[node];
    if (!(way & WAY_STRAIGHT)) way = step_bits(0, 0) | (way & WAY_SEES);
  }
  floats to_x = splat(*goal_x), to_y = splat(*goal_y);
  follow_ways(f, at, (ints){0} + (int32_t)way, &to_x, &to_y);
  note_ways(o.pool, o.slot, (ints){0} + (int32_t)way, 1);
  *goal_x = to_x[0];
  *goal_y = to_y[0];
}
