#include "render/object_lanes.h"
#include "render/quad_lanes.h"

void WIDE_NAME(pool_order_keys)(const pool *p, float lag, uint32_t last_life, slot_range slots,
                                uint32_t *out) {
  const float *ys = world_column(p, FIELD_Y), *visible = world_column(p, FIELD_VISIBLE);
  const float *starts = p->columns[FIELD_START_Y];
  const uint32_t *lives = p->traits.order == ORDER_BY_AGE ? p->indexes[INDEX_LIFE] : NULL;
  FOR_RANGE (row, live, p, slots) {
    uints keys = lives ? load_uints(lives + row) - last_life - 1
                       : keys_by_y(behind(load(ys + row), load(starts + row), lag));
    out += store_chosen(out, keys, shown_bits(live, visible, row));
  }
}

WIDE_INLINE ints differs(const pool *p, field f, uint32_t row) {
  return pool_values(p, f, row) != p->defaults[f];
}

uint32_t WIDE_NAME(next_irregular)(const pool *p, uint32_t from) {
  if (!pool_uses(p, FIELD_FLASH) && !p->columns[FIELD_SPRITE] && !p->columns[FIELD_BLEND])
    return p->rows;
  slot_range slots = {from, p->rows};
  FOR_RANGE (row, live, p, slots) {
    ints odd = (pool_values(p, FIELD_FLASH, row) > 0) | differs(p, FIELD_SPRITE, row) |
               differs(p, FIELD_BLEND, row);
    uint32_t bits = mask_to_bits(odd) & live;
    if (bits) return row + (uint32_t)__builtin_ctz(bits);
  }
  return p->rows;
}

void WIDE_NAME(gather_quads)(const qv_quad *quads, const uint32_t *order, uint32_t count,
                             qv_quad *out, bool placed) {
  typedef float whole __attribute__((vector_size(sizeof(qv_quad)), aligned(4), may_alias));
  if (can_stream(out, placed)) {
    for (uint32_t i = 0; i < count; i++) stream_quad(out + i, quads + order[i]);
    end_streaming();
    return;
  }
#pragma GCC unroll 4
  for (uint32_t i = 0; i < count; i++) *(whole *)(out + i) = *(const whole *)(quads + order[i]);
}
