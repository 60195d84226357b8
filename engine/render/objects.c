#include "render/canvas.h"

#include "render/pool_quads.h"
#include "sim/velocity.h"

// What all the objects of a pool share, if it has no z column.
static style pool_style(const pool *objects) {
  return (style){.z = objects->defaults[FIELD_Z],
                 .space = SPACE_WORLD,
                 .blend = objects->traits.additive ? QV_BLEND_ADD : QV_BLEND_ALPHA};
}

static bool is_visible(const pool *objects, uint32_t slot) {
  return pool_world_value(objects, FIELD_VISIBLE, slot) != 0;
}

static float drawn_position(const pool *objects, field axis, field start, uint32_t slot,
                            float lag) {
  float now = pool_world_value(objects, axis, slot);
  return lag == 0 ? now : now + (objects->columns[start][slot] - now) * lag;
}

static void paint_body(painter *p, const style *look, const pool *objects, uint32_t slot, float x,
                       float y) {
  float scale = fabsf(pool_world_value(objects, FIELD_SCALE, slot));
  float width = pool_value(objects, FIELD_WIDTH, slot) * scale;
  float height = pool_value(objects, FIELD_HEIGHT, slot) * scale;
  if (width > 0 || height > 0) {
    paint_rect(p, look, x - width / 2, y - height / 2, width, height, INFINITY);
    return;
  }
  float length = pool_value(objects, FIELD_LENGTH, slot) * scale;
  float radius = pool_value(objects, FIELD_RADIUS, slot) * scale;
  direction along = length > 0 ? direction_of(velocity_angle(objects, slot)) : (direction){1, 0};
  paint_capsule(p, look, (placement){x, y, length / 2, radius, along.x, along.y});
}

static void paint_object(painter *p, const pool *objects, uint32_t slot, float lag) {
  style look = pool_style(objects);
  look.color = (uint32_t)pool_value(objects, FIELD_COLOR, slot);
  look.alpha = pool_world_value(objects, FIELD_ALPHA, slot);
  look.z = pool_value(objects, FIELD_Z, slot);
  float x = drawn_position(objects, FIELD_X, FIELD_START_X, slot, lag);
  float y = drawn_position(objects, FIELD_Y, FIELD_START_Y, slot, lag);
  uint32_t image = (uint32_t)pool_value(objects, FIELD_SPRITE, slot);
  if (!image) {
    paint_body(p, &look, objects, slot, x, y);
    return;
  }
  // The object's own heading, since the world rotation holds the parent's already.
  float facing = objects->traits.face ? velocity_heading(objects, slot).angle : 0;
  paint_sprite(p, &look,
               &(sprite){.image = image,
                         .frames = objects->traits.frames,
                         .frame = objects->traits.frames > 1 ? pool_frame(objects, slot) : 0,
                         .x = x,
                         .y = y,
                         .rotation = pool_world_value(objects, FIELD_ROTATION, slot) + facing,
                         .scale = pool_world_value(objects, FIELD_SCALE, slot),
                         .flip_x = pool_value(objects, FIELD_FLIP_X, slot) != 0,
                         .flip_y = pool_value(objects, FIELD_FLIP_Y, slot) != 0});
}

static bool shared_body(painter *p, const pool *objects, strip *cut) {
  float *const *columns = objects->columns;
  const float *usual = objects->defaults;
  if (columns[FIELD_WIDTH] || columns[FIELD_HEIGHT]) return false;
  if (usual[FIELD_WIDTH] > 0 || usual[FIELD_HEIGHT] > 0)
    return box_as_strip(p, usual[FIELD_WIDTH], usual[FIELD_HEIGHT], cut);

  // A disc's smooth edge is made for one size.
  if (columns[FIELD_RADIUS] || columns[pool_world_field(objects, FIELD_SCALE)]) return false;
  style look = pool_style(objects);
  float scale = fabsf(usual[FIELD_SCALE]);
  if (pool_uses(objects, FIELD_LENGTH) ||
      !disc_as_strip(p, &look, usual[FIELD_RADIUS] * scale, cut))
    return false;
  cut->half_width = cut->half_height /= scale; // the kernel applies the scale
  return true;
}

// Whether one picture serves for all the objects.
static bool shared_picture(painter *p, const pool *objects, pool_picture *picture) {
  if (objects->columns[FIELD_SPRITE]) return false;
  uint32_t image = (uint32_t)objects->defaults[FIELD_SPRITE];
  picture->is_sprite = image != 0;
  return image ? painter_strip(p, image, objects->traits.frames, &picture->strip)
               : shared_body(p, objects, &picture->strip);
}

static bool has_no_look(const pool *objects) {
  return !pool_uses(objects, FIELD_SPRITE) && !pool_uses(objects, FIELD_RADIUS) &&
         !pool_uses(objects, FIELD_WIDTH);
}

static void paint_at_own_depths(painter *p, const scene *s, const pool *objects,
                                const pool_picture *picture) {
  qv_quad *room = painter_room(p, objects->active + 1);
  if (!room) return;
  WIDE_CALL(s->world->lanes, pool_quads, objects, picture, room, false);
  style look = pool_style(objects);
  FOR_SLOTS (slot, objects, MASK_ALIVE) {
    look.z = objects->columns[FIELD_Z][slot];
    if (is_visible(objects, slot)) painter_keep(p, &look, picture->strip.texture, 1);
  }
}

// Returns the most quads left for later.
static uint32_t paint_pool(painter *p, const scene *s, const pool *objects, pool_picture *picture) {
  if (!objects->active || has_no_look(objects)) return 0;
  picture->lag = s->lag;
  if (!shared_picture(p, objects, picture)) {
    FOR_SLOTS (slot, objects, MASK_ALIVE) {
      if (is_visible(objects, slot)) paint_object(p, objects, slot, s->lag);
    }
    return 0;
  }
  if (objects->columns[FIELD_Z]) {
    paint_at_own_depths(p, s, objects, picture);
    return 0;
  }
  style look = pool_style(objects);
  painter_defer_pool(p, &look, picture->strip.texture, objects->type);
  return objects->active;
}

size_t paint_objects(painter *p, scene *s) {
  size_t deferred = 0;
  if (!painter_reserve(p, &s->pictures, s->world->pool_count * sizeof(pool_picture))) return 0;
  for (uint32_t type = 0; type < s->world->pool_count; type++) {
    const pool *objects = s->world->pools[type];
    deferred += paint_pool(p, s, objects, (pool_picture *)s->pictures.data + type);
    if (p->status == ASSET_OK) continue;
    error cause = p->failure;
    error_set(&p->failure, "cannot draw the type '%s': %s", objects->name, cause.text);
    break;
  }
  return deferred;
}

uint32_t write_deferred_pool(const scene *s, uint32_t type, qv_quad *out, bool placed) {
  const pool_picture *picture = (const pool_picture *)s->pictures.data + type;
  return WIDE_CALL(s->world->lanes, pool_quads, s->world->pools[type], picture, out, placed);
}
