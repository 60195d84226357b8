// Painting trails as ribbons.
#include "render/objects.h"

#include "sim/trail.h"

#define PLAIN_WIDTH 2.f // for an object with no body

// What all the pieces of one object's ribbon share.
typedef struct ribbon {
  style look;
  band picture;
  bool has_sprite, tapers;
} ribbon;

static float body_width(const pool *objects, uint32_t slot) {
  float box =
      fminf(pool_value(objects, FIELD_WIDTH, slot), pool_value(objects, FIELD_HEIGHT, slot));
  return box > 0 ? box : 2 * pool_value(objects, FIELD_RADIUS, slot);
}

static bool find_picture(painter *p, const pool *objects, uint32_t slot, ribbon *r) {
  const trail_traits *trail = &objects->traits.trail;
  float scale = fabsf(pool_world_value(objects, FIELD_SCALE, slot));
  float width = trail->width > 0 ? trail->width : body_width(objects, slot);
  if (!trail->sprite)
    return painter_band(p, &r->look, (width > 0 ? width : PLAIN_WIDTH) * scale / 2, &r->picture);
  cut_request wanted = {trail->sprite, .slicing = {.frames = 1}};
  cut cells;
  if (!painter_cut(p, wanted, &cells)) return false;
  float reach = (width > 0 ? width / 2 : cells.half_heights[0]) * scale;
  wanted.level = painter_level(p, &r->look, INFINITY, reach / cells.half_heights[0]);
  if (!painter_cut(p, wanted, &cells)) return false;
  r->picture = (band){cells.texture, cell_box(&cells, 0), reach};
  return true;
}

static trail_point toward(trail_point from, trail_point to, float share) {
  return (trail_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

// `distances` are along the path, from its head. A sprite reaches as far past each end as a capsule
// would. Each rung lies square to the chord between its neighbours.
static void paint_path(painter *p, const ribbon *r, trail_point *path, float *distances,
                       uint32_t count) {
  qv_vertex *out = count > 1 ? painter_strip_room(p, 2 * count) : NULL;
  if (!out) return;
  uint32_t last = count - 1;
  float past = r->has_sprite ? r->picture.reach : 0;
  trail_point head = toward(path[0], path[1], -past / distances[1]);
  path[last] = toward(path[last], path[last - 1], -past / (distances[last] - distances[last - 1]));
  path[0] = head;
  distances[0] -= past;
  distances[last] += past;
  texture_box box = r->picture.box;
  float inverse_length = 1 / (distances[last] + past), across = (float)(box.u1 - box.u0);
  qv_vertex rung;
  write_color(rung.color, r->look.color, r->look.alpha);
  float opacity = rung.color[3];
  for (uint32_t i = 0; i < count; i++) {
    trail_point ahead = path[i ? i - 1 : 0], astern = path[i < last ? i + 1 : last];
    float dx = ahead.x - astern.x, dy = ahead.y - astern.y;
    float left = fmaxf(1 - (distances[i] + past) * inverse_length, 0), taper = r->tapers ? left : 1;
    float reach = r->picture.reach * taper / sqrtf(dx * dx + dy * dy + 1e-12f);
    rung.color[3] = (uint8_t)(opacity * taper + 0.5f);
    rung.u = (uint16_t)((float)box.u0 + across * left + 0.5f);
    for (int side = -1; side <= 1; side += 2, out++) {
      *out = rung;
      out->x = path[i].x - dy * reach * (float)side;
      out->y = path[i].y + dx * reach * (float)side;
      out->v = side < 0 ? box.v0 : box.v1;
    }
  }
  painter_keep_ribbon(p, &r->look, r->picture.texture, count);
}

// Points that hardly differ are left out, since they say nothing of the direction.
static void paint_trail(painter *p, const ribbon *r, const pool *objects, uint32_t slot,
                        float lag) {
  trail_point path[MAX_TRAIL_TICKS + 1];
  float distances[MAX_TRAIL_TICKS + 1];
  uint32_t count = 0;
  for (uint32_t back = 0, length = trail_length(objects, slot); back < length; back++) {
    trail_point at = *trail_at(objects, slot, back);
    if (!back && lag > 0) at = toward(at, *trail_at(objects, slot, 1), lag);
    if (!isfinite(at.x + at.y)) {
      paint_path(p, r, path, distances, count);
      count = 0;
      continue;
    }
    float dx = count ? at.x - path[count - 1].x : 0, dy = count ? at.y - path[count - 1].y : 0;
    float step = sqrtf(dx * dx + dy * dy);
    if (count && step < 0.1f) continue;
    distances[count] = count ? distances[count - 1] + step : 0;
    path[count++] = at;
  }
  paint_path(p, r, path, distances, count);
}

void paint_trails(painter *p, const pool *objects, float lag) {
  const trail_traits *trail = &objects->traits.trail;
  FOR_SLOTS (slot, objects, MASK_ALIVE) {
    if (!is_visible(objects, slot)) continue;
    // What can hit is drawn in full.
    ribbon r = {object_style(objects, slot), .has_sprite = trail->sprite,
                !trail->sprite && !trail->collides};
    r.look.sorting = ORDER_BY_SLOT;
    if (trail->color >= 0) r.look.color = (uint32_t)trail->color;
    if (find_picture(p, objects, slot, &r))
      paint_trail(p, &r, objects, slot, mask_has(objects->masks[MASK_HELD], slot) ? 0 : lag);
  }
}
