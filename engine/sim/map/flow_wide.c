#include "sim/map/flow_lanes.h"

#include "sim/pool_lanes.h"

uint32_t WIDE_NAME(redirect_pool)(const flow *f, pool *p, const goals *straight, float *xs,
                                  float *ys, uint32_t *lost) {
  uint32_t count = 0;
  FOR_LANES (row, p, MASK_MOVING) {
    nodes at =
        nearest_nodes(f, pool_world_values(p, FIELD_X, row), pool_world_values(p, FIELD_Y, row));
    ints way = (ints)look_up(f->ways, UINT32_MAX, (uints)(at.row * f->columns + at.column));
    floats x = straight->xs ? load(straight->xs + row) : splat(straight->x);
    floats y = straight->ys ? load(straight->ys + row) : splat(straight->y);
    follow_ways(f, at, way, &x, &y);
    store(xs + row, x);
    store(ys + row, y);
    note_ways(p, row, way, ALL_LANES);
    count += store_chosen(lost + count, lane_numbers() + row,
                          mask_to_bits(way == 0) & pool_mask_bits(p, MASK_MOVING, row));
  }
  return count;
}
