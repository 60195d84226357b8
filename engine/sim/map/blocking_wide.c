// Most objects are clearly nowhere near a wall. This finds the rest.
#include "sim/map/blocking.h"

#include "sim/collision/body_lanes.h"
#include "sim/map/level.h"

// Along one axis: the cell of the grid that each path is centred in, and which of the three rows or
// columns around that it reaches. `first` has the bits of the first of those, and `shift` the next.
typedef struct spans {
  ints cell, reached;
} spans;

WIDE_INLINE spans spans_of(floats at, floats reach, float size, int32_t count, int first,
                           int shift) {
  floats place = clamp(at * (1 / size) + 1, splat(0), splat((float)count + 1));
  ints cell = to_ints(place);
  floats within = (place - to_floats(cell)) * size;
  return (spans){cell, ((within < reach) & first) | first << shift |
                           ((size - within < reach) & first << 2 * shift)};
}

// Each path's box lies in a cell and at most its neighbours, which are taken to be full.
WIDE_INLINE ints near_tiles(const level *map, circles path) {
  spans across = spans_of(path.x, path.reach, map->tile_width, map->columns, NEAR_LEFT_COLUMN, 1);
  spans down = spans_of(path.y, path.reach, map->tile_height, map->rows, NEAR_TOP_ROW, 3);
  ints cell =
      (ints)look_up(map->grid, UINT32_MAX, (uints)(down.cell * (map->columns + 2) + across.cell));
  return ((cell & across.reached & down.reached) != 0) |
         (path.reach > fminf(map->tile_width, map->tile_height));
}

WIDE_INLINE uints grid_cells(const box_grid *g, floats at) {
  return (uints)to_ints(
      round_nearest(clamp(at / g->cell, splat(-FARTHEST_CELL), splat(FARTHEST_CELL))));
}

WIDE_INLINE ints near_boxes(const box_grid *g, circles path) {
  uints bucket = (grid_cells(g, path.x) + grid_cells(g, path.y) * GRID_ROW_STEP) & g->bucket_mask;
  ints near = (look_up(g->near, UINT32_MAX, bucket) != 0) | (path.reach > g->cell / 2);
  const uint32_t *large = g->starts + g->bucket_mask + 1;
  for (uint32_t at = large[0]; at < large[1]; at++) {
    rect b = g->boxes[g->entries[at]];
    near |= (path.x + path.reach >= b.left) & (path.x - path.reach <= b.right) &
            (path.y + path.reach >= b.top) & (path.y - path.reach <= b.bottom);
  }
  return near;
}

WIDE_INLINE ints may_be_outside(const bounds *edges, floats x, floats y) {
  x = magnitude(x - edges->x), y = magnitude(y - edges->y);
  if (edges->kind == BOUNDS_CIRCLE) return x * x + y * y >= edges->radius * edges->radius * 0.9999f;
  return (x >= edges->half_width * 0.9999f) | (y >= edges->half_height * 0.9999f);
}

uint32_t WIDE_NAME(list_blocked)(const world *w, const pool *p, const bounds *edges,
                                 uint32_t *slots) {
  const level *map = p->traits.walls ? w->level : NULL;
  bool only_circles = pool_has_only_circles(p);
  uint32_t count = 0;
  FOR_LANES (row, p, MASK_MOVING) {
    circles path = path_circles(p, row, only_circles);
    path.reach += 0x1p-7f + (magnitude(path.x) + magnitude(path.y)) * 0x1p-19f; // see probe_of
    ints near = {0};
    if (map) near |= near_tiles(map, path);
    if (map && map->free_count) near |= near_boxes(&map->free_grid, path);
    if (p->traits.walls && w->solids.count) near |= near_boxes(&w->solids.grid, path);
    if (edges)
      near |= may_be_outside(edges, pool_values(p, FIELD_X, row), pool_values(p, FIELD_Y, row));
    count += store_chosen(slots + count, lane_numbers() + row,
                          mask_to_bits(near) & pool_mask_bits(p, MASK_MOVING, row));
  }
  return count;
}
