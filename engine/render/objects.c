#include "render/objects.h"

#include "render/object_lanes.h"

// What the objects that the kernel takes share, if the pool has no z column.
static style pool_style(const pool *objects) {
  return (style){.z = objects->defaults[FIELD_Z],
                 .space = SPACE_WORLD,
                 .blend = (qv_blend)objects->defaults[FIELD_BLEND],
                 .sorting = objects->traits.order};
}

static bool take_stamp(pool_picture *picture, const stamp *s, float half_width, float half_height) {
  picture->halves[0] = half_width;
  picture->halves[1] = half_height;
  picture->corners[0] = s->box.u0 | (uint32_t)s->box.v0 << 16;
  picture->corners[1] = s->box.u1 | (uint32_t)s->box.v1 << 16;
  picture->cut =
      (cut){s->texture,          1, 1, true, picture->halves, picture->halves + 1, picture->corners,
            picture->corners + 1};
  return true;
}

static bool shared_body(painter *p, const pool *objects, pool_picture *picture) {
  const float *usual = objects->defaults;
  style look = pool_style(objects);
  stamp shape;
  if (objects->columns[FIELD_WIDTH] || objects->columns[FIELD_HEIGHT] ||
      objects->traits.trail.sprite)
    return false;
  float scale = fabsf(usual[FIELD_SCALE]), width = usual[FIELD_WIDTH], height = usual[FIELD_HEIGHT];
  if (width > 0 || height > 0) {
    picture->is_plain &= fminf(width, height) * scale * painter_density(p, &look) >= 1;
    return width > 0 && height > 0 && painter_white(p, &shape) &&
           take_stamp(picture, &shape, width / 2, height / 2);
  }
  // A disc's smooth edge is made for one size. The kernel applies the scale.
  float reach;
  return picture->is_plain && !world_column(objects, FIELD_SCALE) &&
         !objects->columns[FIELD_RADIUS] && !pool_uses(objects, FIELD_LENGTH) &&
         painter_disc(p, &look, usual[FIELD_RADIUS] * scale, &shape, &reach) &&
         take_stamp(picture, &shape, reach / scale, reach / scale);
}

// Whether some object may be drawn small enough for a reduced level.
static bool may_shrink(const painter *p, const pool *objects, const style *look) {
  const float *usual = objects->defaults;
  return !p->pixels && (objects->traits.stretch || world_column(objects, FIELD_SCALE) ||
                        objects->columns[FIELD_SCALE_X] || objects->columns[FIELD_SCALE_Y] ||
                        painter_level(p, look, usual[FIELD_SCALE] * usual[FIELD_SCALE_X],
                                      usual[FIELD_SCALE] * usual[FIELD_SCALE_Y]));
}

static bool shared_sprite(painter *p, const pool *objects, pool_picture *picture) {
  style look = pool_style(objects);
  cut_request wanted = {(uint32_t)objects->defaults[FIELD_SPRITE],
                        .slicing = objects->traits.slicing};
  cut *cells = &picture->cut;
  if (!painter_cut(p, wanted, cells)) return false;
  float scale = fabsf(objects->defaults[FIELD_SCALE]);
  float least =
      2 * fminf(cells->half_widths[0], cells->half_heights[0]) * scale * painter_density(p, &look);
  wanted.level = painter_level(p, &look, scale, scale);
  picture->is_plain &=
      cells->one_size && !objects->traits.stretch && least >= (wanted.level ? TINY_SPRITE : 1);
  if (picture->is_plain && !world_column(objects, FIELD_SCALE))
    return painter_cut(p, wanted, cells);
  if (!may_shrink(p, objects, &look)) return true;
  wanted.level = EVERY_LEVEL;
  return painter_cut(p, wanted, cells) && cells->levels > 1;
}

// Whether one picture serves for all the objects that are not irregular.
static bool shared_picture(painter *p, const pool *objects, pool_picture *picture) {
  picture->is_sprite = objects->defaults[FIELD_SPRITE] != 0;
  picture->has_pivot =
      pool_overrides(objects, FIELD_PIVOT_X) || pool_overrides(objects, FIELD_PIVOT_Y);
  picture->is_plain = !p->pixels && !picture->has_pivot &&
                      !pool_overrides(objects, FIELD_SCALE_X) &&
                      !pool_overrides(objects, FIELD_SCALE_Y);
  return (picture->is_sprite ? shared_sprite : shared_body)(p, objects, picture);
}

static bool has_no_look(const pool *objects) {
  return (!pool_uses(objects, FIELD_SPRITE) && !pool_uses(objects, FIELD_RADIUS) &&
          !pool_uses(objects, FIELD_WIDTH)) ||
         (!world_column(objects, FIELD_VISIBLE) && objects->defaults[FIELD_VISIBLE] == 0);
}

// Writes the keys of the range's objects, the first for the quad `first`. NULL if none are needed.
static uint32_t *write_keys(painter *p, const scene *s, const pool *objects, slot_range slots,
                            uint32_t first) {
  if (objects->traits.order == ORDER_BY_SLOT ||
      !painter_reserve(p, &p->keys, ((size_t)p->quad_count + MAX_LANES) * sizeof(uint32_t)))
    return NULL;
  uint32_t *keys = (uint32_t *)p->keys.data + first;
  WIDE_CALL(s->world->lanes, pool_order_keys, objects, s->seen.lag, s->world->last_life, slots,
            keys);
  return keys;
}

static void paint_alone(painter *p, const scene *s, const pool *objects, uint32_t slot) {
  uint32_t first = p->quad_count;
  if (is_visible(objects, slot)) paint_object(p, &s->seen, objects, slot);
  uint32_t *keys = write_keys(p, s, objects, (slot_range){slot, slot + 1}, first);
  for (uint32_t i = 1; keys && first + i < p->quad_count; i++) keys[i] = keys[0];
}

static void paint_range(painter *p, const scene *s, const pool *objects,
                        const pool_picture *picture, slot_range slots) {
  uint32_t first = p->quad_count, most = slots.to - slots.from;
  qv_quad *room = painter_room(p, (most < objects->active ? most : objects->active) + 1);
  if (!room) return;
  uint32_t count =
      WIDE_CALL(s->world->lanes, pool_quads, objects, picture, &s->seen, slots, room, false);
  style look = pool_style(objects);
  const float *depths = objects->columns[FIELD_Z];
  if (!depths && count) painter_keep(p, &look, picture->cut.texture, count);
  const float *visible = world_column(objects, FIELD_VISIBLE);
  for (uint32_t block = slots.from / BLOCK_ROWS * BLOCK_ROWS; depths && block < slots.to;
       block += BLOCK_ROWS) {
    uint64_t shown = live_in_block(objects, slots, block);
    for (int bit = 0; visible && bit < BLOCK_ROWS; bit++)
      shown &= ~((uint64_t)(visible[block + bit] == 0) << bit);
    painter_keep_each(p, &look, picture->cut.texture, depths + block, shown);
  }
  write_keys(p, s, objects, slots, first);
}

// Returns the most quads left for later.
static uint32_t paint_pool(painter *p, const scene *s, const pool *objects) {
  if (has_no_look(objects)) return 0;
  pool_picture *picture = (pool_picture *)s->pictures.data + objects->type;
  if (!shared_picture(p, objects, picture)) {
    FOR_SLOTS (slot, objects, MASK_ALIVE) paint_alone(p, s, objects, slot);
    return 0;
  }
  for (uint32_t from = 0, to; (from = pool_next(objects, MASK_ALIVE, from)) != NO_SLOT;
       from = to + 1) {
    to = WIDE_CALL(s->world->lanes, next_irregular, objects, from);
    if (to == objects->rows && from == pool_next(objects, MASK_ALIVE, 0) &&
        !objects->columns[FIELD_Z] && objects->traits.order == ORDER_BY_SLOT) {
      style look = pool_style(objects);
      painter_defer_pool(p, &look, picture->cut.texture, objects->type);
      return objects->active;
    }
    if (to > from) paint_range(p, s, objects, picture, (slot_range){from, to});
    if (to < objects->rows) paint_alone(p, s, objects, to);
  }
  return 0;
}

static bool name_failure(painter *p, const pool *objects) {
  if (p->status == ASSET_OK) return false;
  error cause = p->failure;
  error_set(&p->failure, "cannot draw the type '%s': %s", objects->name, cause.text);
  return true;
}

// The type, and with an `order` every later one that has the same. All their trails lie below them.
static size_t paint_group(painter *p, const scene *s, uint32_t first) {
  const world *w = s->world;
  draw_order order = w->pools[first]->traits.order;
  uint32_t end = order == ORDER_BY_SLOT ? first + 1 : w->pool_count;
  size_t deferred = 0;
  for (int trails = 1; trails >= 0; trails--)
    for (uint32_t type = first; type < end; type++) {
      const pool *objects = w->pools[type];
      if (!objects->active || objects->traits.order != order) continue;
      if (trails && objects->trail_room) paint_trails(p, objects, s->seen.lag);
      if (!trails) deferred += paint_pool(p, s, objects);
      if (name_failure(p, objects)) return 0;
    }
  return deferred;
}

size_t paint_objects(painter *p, scene *s) {
  size_t deferred = 0;
  bool painted[ORDER_BY_AGE + 1] = {0};
  if (!painter_reserve(p, &s->pictures, s->world->pool_count * sizeof(pool_picture))) return 0;
  for (uint32_t type = 0; type < s->world->pool_count && p->status == ASSET_OK; type++) {
    draw_order order = s->world->pools[type]->traits.order;
    if (!painted[order]) deferred += paint_group(p, s, type);
    painted[order] = order != ORDER_BY_SLOT;
  }
  return deferred;
}

uint32_t write_deferred_pool(const scene *s, uint32_t type, qv_quad *out, bool placed) {
  const pool_picture *picture = (const pool_picture *)s->pictures.data + type;
  const pool *objects = s->world->pools[type];
  return WIDE_CALL(s->world->lanes, pool_quads, objects, picture, &s->seen,
                   (slot_range){0, objects->rows}, out, placed);
}
