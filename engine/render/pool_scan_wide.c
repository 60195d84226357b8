#include "render/object_lanes.h"

void WIDE_NAME(pool_order_keys)(const pool *p, float lag, uint32_t last_life, slot_range slots,
                                uint32_t *out) {
  const float *ys = world_column(p, FIELD_Y), *visible = world_column(p, FIELD_VISIBLE);
  FOR_RANGE (row, p, slots) {
    uints keys = p->traits.order == ORDER_BY_Y
                     ? keys_by_y(behind(load(ys + row), load(p->columns[FIELD_START_Y] + row), lag))
                     : load_uints(p->indexes[INDEX_LIFE] + row) - last_life - 1;
    out += store_chosen(out, keys, shown_bits(p, visible, slots, row));
  }
}

WIDE_INLINE ints differs(const pool *p, field f, uint32_t row) {
  return pool_values(p, f, row) != p->defaults[f];
}

uint32_t WIDE_NAME(next_irregular)(const pool *p, uint32_t from) {
  if (!pool_uses(p, FIELD_FLASH) && !p->columns[FIELD_SPRITE] && !p->columns[FIELD_BLEND])
    return p->rows;
  slot_range slots = {from, p->rows};
  FOR_RANGE (row, p, slots) {
    ints odd = (pool_values(p, FIELD_FLASH, row) > 0) | differs(p, FIELD_SPRITE, row) |
               differs(p, FIELD_BLEND, row);
    uint32_t bits = mask_to_bits(odd) & shown_bits(p, NULL, slots, row);
    if (bits) return row + (uint32_t)__builtin_ctz(bits);
  }
  return p->rows;
}
