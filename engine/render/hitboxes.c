// Outlining every body and wall, for debugging.
#include "base/wide_angle.h"
#include "render/map.h"
#include "render/objects.h"
#include "sim/collision/lasers.h"
#include "sim/trail.h"

#define HITBOX_THICKNESS 1.5f

static void outline_body(painter *p, const style *look, const body *b, float lag, float thickness) {
  float x = b->x + (b->start_x - b->x) * lag, y = b->y + (b->start_y - b->y) * lag;
  if (b->shape == SHAPE_BOX) {
    paint_rect(p, look, x - b->half_width, y - b->half_height, 2 * b->half_width,
               2 * b->half_height, thickness);
    return;
  }
  if (b->shape == SHAPE_CIRCLE) {
    if (b->radius > 0) paint_circle(p, look, x, y, b->radius, thickness);
    return;
  }
  direction along = direction_of(b->angle);
  float dx = along.x * b->half_width, dy = along.y * b->half_width;
  for (int side = -1; side <= 1; side += 2) {
    float sign = (float)side;
    float edge_x = x - sign * along.y * b->radius, edge_y = y + sign * along.x * b->radius;
    paint_line(p, look, edge_x - dx, edge_y - dy, edge_x + dx, edge_y + dy, thickness);
    if (b->radius > 0) paint_circle(p, look, x + sign * dx, y + sign * dy, b->radius, thickness);
  }
}

static void outline_trail(painter *p, const style *look, object laser, float radius,
                          float thickness) {
  for (uint32_t back = 1; back < trail_length(laser.pool, laser.slot); back++) {
    trail_point a = *trail_at(laser.pool, laser.slot, back - 1),
                b = *trail_at(laser.pool, laser.slot, back);
    float length = hypotf(a.x - b.x, a.y - b.y);
    for (int side = -1; length > 0 && side <= 1; side += 2) {
      float dx = (b.y - a.y) / length * radius * (float)side,
            dy = (a.x - b.x) / length * radius * (float)side;
      paint_line(p, look, a.x + dx, a.y + dy, b.x + dx, b.y + dy, thickness);
    }
  }
}

void paint_hitboxes(painter *p, const world *w, float lag) {
  static const uint32_t colors[] = {0x00FF66, 0xFF40FF, 0xFFFF33, 0x33FFFF, 0xFF5544, 0xFFFFFF};
  float thickness = HITBOX_THICKNESS / (float)w->camera.zoom;
  if (w->level) paint_wall_outlines(p, w, thickness);
  for (uint32_t type = 0; type < w->pool_count; type++) {
    pool *objects = w->pools[type];
    style look = {.color = colors[type % COUNT_OF(colors)], .space = SPACE_WORLD};
    FOR_SLOTS (slot, objects, MASK_ALIVE) {
      object o = {objects, slot};
      body b = body_of(o);
      look.alpha = pool_value(objects, FIELD_COLLIDES, slot) != 0 ? 1 : 0.3f;
      outline_body(p, &look, &b, lag, thickness);
      if (is_laser(o)) outline_trail(p, &look, o, laser_radius(&b), thickness);
    }
  }
}
