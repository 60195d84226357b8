// Painting an object by itself, for those that the kernel cannot take.
#include "render/objects.h"

#include "render/object_lanes.h"
#include "sim/animation.h"
#include "sim/velocity.h"

style object_style(const pool *objects, uint32_t slot) {
  return (style){.color = (uint32_t)pool_value(objects, FIELD_COLOR, slot),
                 .alpha = pool_world_value(objects, FIELD_ALPHA, slot),
                 .z = pool_value(objects, FIELD_Z, slot),
                 .space = SPACE_WORLD,
                 .blend = (qv_blend)pool_value(objects, FIELD_BLEND, slot),
                 .sorting = objects->traits.order};
}

static float drawn_position(const viewpoint *seen, const pool *objects, uint32_t slot, int axis) {
  return drawn_positions(seen, axis, splat(pool_world_value(objects, FIELD_X + axis, slot)),
                         splat(objects->columns[FIELD_START_X + axis][slot]),
                         (ints){0} - (int)mask_has(objects->masks[MASK_JUMPED], slot))[0];
}

static uint32_t toward_white(uint32_t color, float share) {
  for (int shift = 0; shift < 24; shift += 8)
    color += (uint32_t)((float)(~color >> shift & UINT8_MAX) * share + 0.5f) << shift;
  return color;
}

// Stretches the quads from `first` on, which all lie along the spine, around its middle.
static void stretch_quads(painter *p, uint32_t first, placement spine, float ahead, float aside) {
  for (qv_quad *q = (qv_quad *)p->quads.data + first; first < p->quad_count; first++, q++) {
    float dx = q->x - spine.x, dy = q->y - spine.y;
    float s = (dx * spine.along_x + dy * spine.along_y) * ahead,
          t = (dy * spine.along_x - dx * spine.along_y) * aside;
    q->x = spine.x + s * spine.along_x - t * spine.along_y;
    q->y = spine.y + s * spine.along_y + t * spine.along_x;
    q->axis_x *= ahead;
    q->axis_y *= ahead;
    q->aspect *= aside / ahead;
  }
}

// `s` has all but an image.
static void paint_body(painter *p, style look, const sprite *s, direction along) {
  if (s->flash > 0) look.color = toward_white(look.color, fminf(s->flash, 1));
  poses at = {splat(s->x),
              splat(s->y),
              {splat(along.x), splat(along.y)},
              .pivot_x = splat(s->pivot_x),
              splat(s->pivot_y)};
  body_halves(splat(s->width), splat(s->height), splat(s->length), splat(s->radius), &at);
  at.half_width *= s->scale_x;
  at.half_height *= s->scale_y;
  bool is_box = s->width > 0 || s->height > 0;
  centre_poses(&at, p->pixels && is_box);
  float x = at.x[0], y = at.y[0], half_width = at.half_width[0], half_height = at.half_height[0];
  if (is_box) {
    paint_rect(p, &look, x - half_width, y - half_height, 2 * half_width, 2 * half_height,
               INFINITY);
    return;
  }
  float ahead = fabsf(s->scale_x), aside = fabsf(s->scale_y), scale = fmaxf(ahead, aside);
  if (ahead == 0 || aside == 0) return;
  placement spine = {x, y, s->length * scale / 2, s->radius * scale, along.x, along.y};
  uint32_t first = p->quad_count;
  paint_capsule(p, &look, spine);
  if (ahead != aside && (!p->pixels || along.y == 0))
    stretch_quads(p, first, spine, ahead / scale, aside / scale);
}

void paint_object(painter *p, const viewpoint *seen, const pool *objects, uint32_t slot) {
  style look = object_style(objects, slot);
  float scale = pool_world_value(objects, FIELD_SCALE, slot);
  sprite s = {.image = (uint32_t)pool_value(objects, FIELD_SPRITE, slot),
              .slicing = objects->traits.slicing,
              .x = drawn_position(seen, objects, slot, 0),
              .y = drawn_position(seen, objects, slot, 1),
              .scale_x = scale * pool_value(objects, FIELD_SCALE_X, slot),
              .scale_y = scale * pool_value(objects, FIELD_SCALE_Y, slot),
              .pivot_x = pool_value(objects, FIELD_PIVOT_X, slot),
              .pivot_y = pool_value(objects, FIELD_PIVOT_Y, slot),
              .flash = pool_value(objects, FIELD_FLASH, slot),
              .width = pool_value(objects, FIELD_WIDTH, slot),
              .height = pool_value(objects, FIELD_HEIGHT, slot),
              .length = pool_value(objects, FIELD_LENGTH, slot),
              .radius = pool_value(objects, FIELD_RADIUS, slot),
              .stretch = objects->traits.stretch,
              .flip_x = pool_value(objects, FIELD_FLIP_X, slot) != 0,
              .flip_y = pool_value(objects, FIELD_FLIP_Y, slot) != 0};
  if (!s.image) {
    bool turns = s.length > 0 && s.width == 0 && s.height == 0;
    if (!objects->traits.trail.sprite)
      paint_body(p, look, &s,
                 turns ? direction_of(velocity_angle(objects, slot)) : (direction){1, 0});
    return;
  }
  if (objects->cell_count || s.slicing.frames > 1) s.cell = pool_frame(objects, slot);
  // The object's own heading, since the world rotation holds the parent's already.
  s.rotation = pool_world_value(objects, FIELD_ROTATION, slot) +
               (pool_faces(objects) ? velocity_heading(objects, slot).angle : 0);
  paint_sprite(p, &look, &s);
}
