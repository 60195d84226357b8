// Where the last frame shows objects, for a host to pick one with the mouse.
#include "render/canvas.h"
#include "runtime/engine.h"
#include "sim/collision/lasers.h"
#include "sim/trail.h"

enum { MOST_PICKED = 64 };

// How much an object's size counts against it beside its distance, so that a bullet in front of a
// boss can be picked without being hit exactly.
#define SIZE_WEIGHT 0.25f

static qv_box body_box(object o) {
  body b = body_of(o);
  return (qv_box){b.x, b.y, b.half_width + b.radius, b.half_height + b.radius,
                  b.shape == SHAPE_CAPSULE ? b.angle : 0};
}

// Paints a sprite to see where its quad goes. Nothing is appended, so the frame stays as it is.
static qv_box picture_box(canvas *c, object o) {
  if (pool_value(o.pool, FIELD_SPRITE, o.slot) == 0 || !is_visible(o.pool, o.slot))
    return body_box(o);
  painter *p = canvas_reopen(c);
  p->pixels = c->list.pixels;
  paint_object(p, &c->scene.seen, o.pool, o.slot);
  if (!p->quad_count) return body_box(o);
  const qv_quad *q = p->quads.data;
  float half_width = hypotf(q->axis_x, q->axis_y);
  return (qv_box){q->x, q->y, half_width, fabsf(half_width * q->aspect),
                  atan2f(q->axis_y, q->axis_x)};
}

static float distance_to(qv_box box, float x, float y) {
  float dx = x - box.x, dy = y - box.y, along_x = cosf(box.angle), along_y = sinf(box.angle);
  return hypotf(fmaxf(fabsf(dx * along_x + dy * along_y) - box.half_width, 0),
                fmaxf(fabsf(dy * along_x - dx * along_y) - box.half_height, 0));
}

static float distance_to_laser(object o, float x, float y) {
  body head = body_of(o);
  float least = INFINITY;
  for (uint32_t back = 1; back < trail_length(o.pool, o.slot); back++) {
    trail_point a = *trail_at(o.pool, o.slot, back - 1), b = *trail_at(o.pool, o.slot, back);
    qv_box link = {(a.x + b.x) / 2, (a.y + b.y) / 2, hypotf(b.x - a.x, b.y - a.y) / 2,
                   laser_radius(&head), atan2f(b.y - a.y, b.x - a.x)};
    if (!isnan(link.x)) least = fminf(least, distance_to(link, x, y));
  }
  return least;
}

// Less is likelier to be meant, and infinite is out of reach. All is in the world.
static double rank_of(canvas *c, object o, float x, float y, float reach) {
  qv_box picture = picture_box(c, o);
  float distance = fminf(distance_to(picture, x, y), distance_to(body_box(o), x, y));
  if (is_laser(o)) distance = fminf(distance, distance_to_laser(o, x, y));
  if (!(distance <= reach)) return INFINITY;
  bool shows = is_visible(o.pool, o.slot) && pool_world_value(o.pool, FIELD_ALPHA, o.slot) > 0;
  float size = 2 * sqrtf(picture.half_width * picture.half_height);
  return distance + SIZE_WEIGHT * size + (shows ? 0 : 1e9);
}

size_t qv_objects_at(qv_engine *engine, float x, float y, float reach, qv_object *objects,
                     size_t capacity) {
  if (engine_check_playing(engine) != QV_OK || !objects || !isfinite(x + y)) return 0;
  canvas *c = engine->services.canvas;
  view v = c->painter.views[SPACE_WORLD];
  x = (x - v.offset_x) / v.scale;
  y = (y - v.offset_y) / v.scale;
  if (capacity > MOST_PICKED) capacity = MOST_PICKED;
  double ranks[MOST_PICKED];
  size_t count = 0;
  FOR_POOLS (p, engine->services.world, EVERYTHING) {
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      double rank = rank_of(c, (object){p, slot}, x, y, reach / v.scale);
      if (!isfinite(rank)) continue;
      size_t at = count; // of two alike, the later is drawn on top
      for (; at && ranks[at - 1] >= rank; at--)
        if (at < capacity) ranks[at] = ranks[at - 1], objects[at] = objects[at - 1];
      if (at == capacity) continue;
      ranks[at] = rank;
      objects[at] = host_flip_handle(&engine->services.host, pool_handle(p, slot));
      count += count < capacity;
    }
  }
  return count;
}

bool qv_object_box(qv_engine *engine, qv_object id, qv_box *box) {
  if (engine_check_playing(engine) != QV_OK || !box) return false;
  object o = engine_find_object(engine, id);
  if (!o.pool) return false;
  canvas *c = engine->services.canvas;
  view v = c->painter.views[SPACE_WORLD];
  qv_box found = picture_box(c, o);
  *box = (qv_box){found.x * v.scale + v.offset_x, found.y * v.scale + v.offset_y,
                  found.half_width * v.scale, found.half_height * v.scale, found.angle};
  return true;
}
