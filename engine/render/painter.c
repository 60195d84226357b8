#include "render/painter.h"

#include "base/wide_angle.h"

// An endless drawing loop should end in an error before it fills the machine's memory.
enum { MAX_QUADS = 1 << 24 };

asset_status painter_take_failure(painter *p, error *failure) {
  asset_status status = p->status;
  if (status != ASSET_OK) *failure = p->failure;
  p->status = ASSET_OK;
  return status;
}

bool painter_reserve(painter *p, buffer *space, size_t size) {
  if (p->status != ASSET_OK) return false;
  return buffer_reserve(p->system, space, size) || painter_check(p, asset_no_memory(&p->failure));
}

qv_quad *painter_room(painter *p, uint32_t count) {
  size_t total = (size_t)p->quad_count + count;
  if (total > MAX_QUADS && p->status == ASSET_OK)
    p->status = ASSET_FAIL(ASSET_INVALID, &p->failure, "a frame has at most %d quads", MAX_QUADS);
  if (!painter_reserve(p, &p->quads, total * sizeof(qv_quad))) return NULL;
  return (qv_quad *)p->quads.data + p->quad_count;
}

static uint32_t order_of(float z) {
  z += 0.0f; // -0 ties with 0
  uint32_t bits;
  memcpy(&bits, &z, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}

// A frame has few states, and most runs have that of the one before.
static uint32_t state_for(painter *p, const style *look, uint32_t texture) {
  draw_state wanted = {texture, look->space, look->blend}, *states = p->states.data;
  uint32_t at = p->last_state;
  if (at < p->state_count && memcmp(&states[at], &wanted, sizeof wanted) == 0) return at;
  for (at = 0; at < p->state_count && memcmp(&states[at], &wanted, sizeof wanted) != 0;) at++;
  if (at == p->state_count && painter_reserve(p, &p->states, (at + 1) * sizeof wanted))
    ((draw_state *)p->states.data)[p->state_count++] = wanted;
  return p->last_state = at;
}

static void add_run(painter *p, quad_run added) {
  if (painter_reserve(p, &p->runs, (p->run_count + 1) * sizeof added))
    ((quad_run *)p->runs.data)[p->run_count++] = added;
}

void painter_keep(painter *p, const style *look, uint32_t texture, uint32_t count) {
  quad_run added = {order_of(look->z), p->quad_count, count, state_for(p, look, texture)};
  quad_run *last =
      p->run_count > p->closed_runs ? (quad_run *)p->runs.data + p->run_count - 1 : NULL;
  if (last && last->order == added.order && last->state == added.state)
    last->count += count;
  else
    add_run(p, added);
  if (p->status == ASSET_OK) p->quad_count += count;
}

void painter_defer_pool(painter *p, const style *look, uint32_t texture, uint32_t type) {
  add_run(p, (quad_run){order_of(look->z), type, WHOLE_POOL, state_for(p, look, texture)});
  p->closed_runs = p->run_count;
}

static uint8_t alpha_byte(float alpha) {
  return (uint8_t)to_ints(clamp(splat(alpha), splat(0), splat(1)) * UINT8_MAX + 0.5f)[0];
}

void paint_quad(painter *p, const style *look, uint32_t texture, texture_box box, placement at) {
  if (at.half_width == 0 || at.half_height == 0) return;
  qv_quad *quad = painter_room(p, 1);
  if (!quad) return;
  *quad = (qv_quad){.x = at.x,
                    .y = at.y,
                    .axis_x = at.along_x * at.half_width,
                    .axis_y = at.along_y * at.half_width,
                    .aspect = at.half_height / at.half_width,
                    .color = {(uint8_t)(look->color >> 16), (uint8_t)(look->color >> 8),
                              (uint8_t)look->color, alpha_byte(look->alpha)},
                    .u0 = box.u0,
                    .v0 = box.v0,
                    .u1 = box.u1,
                    .v1 = box.v1};
  painter_keep(p, look, texture, 1);
}

bool painter_strip(painter *p, uint32_t image, uint32_t frames, strip *cut) {
  return p->status == ASSET_OK &&
         painter_check(p, images_strip(assets_images(p->assets), image, frames, cut, &p->failure));
}

bool painter_shape(painter *p, stamp_shape form, stamp *out) {
  return p->status == ASSET_OK &&
         painter_check(p, stamps_shape(&p->stamps, form, out, &p->failure));
}

static uint16_t coordinate(float exact) { return (uint16_t)(exact + 0.5f); }

void paint_sprite(painter *p, const style *look, const sprite *s) {
  strip cut;
  if (!painter_strip(p, s->image, s->frames, &cut)) return;
  float shift = (float)s->frame * cut.u_step;
  uint16_t left = coordinate(cut.u0 + shift), right = coordinate(cut.u1 + shift);
  uint16_t top = coordinate(cut.v0), bottom = coordinate(cut.v1);
  texture_box box = {s->flip_x ? right : left, s->flip_y ? bottom : top, s->flip_x ? left : right,
                     s->flip_y ? top : bottom};
  direction along = s->rotation == 0 ? (direction){1, 0} : direction_of(s->rotation);
  paint_quad(p, look, cut.texture, box,
             (placement){s->x, s->y, cut.half_width * s->scale, cut.half_height * s->scale, along.x,
                         along.y});
}
