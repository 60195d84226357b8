#include "sim/pattern.h"

#include "base/wide_angle.h"

void WIDE_NAME(resolve_launches)(const pattern *shape, launches *planned) {
  for (uint32_t i = 0; i < planned->count; i += LANES) {
    floats speed = load(planned->values[FIELD_SPEED] + i);
    directions along = directions_of(load(planned->values[FIELD_ANGLE] + i)), out = along;
    if (shape->kind == PATTERN_EDGE) out = directions_of(load(planned->bearings + i));
    store(planned->values[FIELD_X] + i, (float)shape->x + out.x * (float)shape->radius + 0.0f);
    store(planned->values[FIELD_Y] + i, (float)shape->y + out.y * (float)shape->radius + 0.0f);
    store(planned->values[FIELD_VX] + i, along.x * speed + 0.0f);
    store(planned->values[FIELD_VY] + i, along.y * speed + 0.0f);
  }
}
