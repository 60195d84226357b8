#include "render/painter.h"

#include "base/wide.h"

// An endless drawing loop should end in an error before it fills the machine's memory.
enum { MAX_QUADS = 1 << 24, MAX_VERTICES = 1 << 24 };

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

// Its ends are repeated, so that it can follow any other strip in one batch.
qv_vertex *painter_strip_room(painter *p, uint32_t count) {
  size_t total = (size_t)p->vertex_count + count + 2;
  if (total > MAX_VERTICES && p->status == ASSET_OK)
    p->status =
        ASSET_FAIL(ASSET_INVALID, &p->failure, "a frame has at most %d vertices", MAX_VERTICES);
  if (!painter_reserve(p, &p->vertices, total * sizeof(qv_vertex))) return NULL;
  return (qv_vertex *)p->vertices.data + p->vertex_count + 1;
}

uint32_t order_of(float z) {
  z += 0.0f; // -0 ties with 0
  uint32_t bits;
  memcpy(&bits, &z, sizeof bits);
  return bits >> 31 ? ~bits : bits | 1U << 31;
}

// A frame has few states, and most runs have that of the one before.
static uint32_t state_for(painter *p, const style *look, uint32_t texture, qv_batch_kind kind) {
  draw_state wanted = {texture, look->space, look->blend, kind, look->sorting},
             *states = p->states.data;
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

static inline void keep(painter *p, quad_run added, uint32_t *total) {
  quad_run *runs = p->runs.data;
  uint32_t last = p->run_count - 1;
  if (p->run_count > p->closed_runs && runs[last].order == added.order &&
      runs[last].state == added.state)
    runs[last].count += added.count;
  else
    add_run(p, added);
  if (p->status == ASSET_OK) *total += added.count;
}

void painter_keep(painter *p, const style *look, uint32_t texture, uint32_t count) {
  uint32_t state = state_for(p, look, texture, QV_BATCH_QUADS);
  keep(p, (quad_run){order_of(look->z), p->quad_count, count, state}, &p->quad_count);
}

void painter_keep_each(painter *p, const style *look, uint32_t texture, const float *depths,
                       uint64_t which) {
  uint32_t state = state_for(p, look, texture, QV_BATCH_QUADS);
  FOR_BITS (bit, which)
    keep(p, (quad_run){order_of(depths[bit]), p->quad_count, 1, state}, &p->quad_count);
}

void painter_keep_strip(painter *p, const style *look, uint32_t texture, uint32_t count) {
  qv_vertex *strip = (qv_vertex *)p->vertices.data + p->vertex_count;
  strip[0] = strip[1];
  strip[count + 1] = strip[count];
  uint32_t state = state_for(p, look, texture, QV_BATCH_STRIP);
  keep(p, (quad_run){order_of(look->z), p->vertex_count, count + 2, state}, &p->vertex_count);
}

void painter_keep_ribbon(painter *p, const style *look, uint32_t texture, uint32_t rungs) {
  if (p->has_strips) {
    painter_keep_strip(p, look, texture, 2 * rungs);
    return;
  }
  style faded = *look;
  for (const qv_vertex *v = (qv_vertex *)p->vertices.data + p->vertex_count + 1; --rungs; v += 2) {
    float x = (v[0].x + v[1].x) / 2, dx = x - (v[2].x + v[3].x) / 2;
    float y = (v[0].y + v[1].y) / 2, dy = y - (v[2].y + v[3].y) / 2, length = hypotf(dx, dy);
    faded.alpha = (float)v->color[3] / UINT8_MAX;
    paint_quad(p, &faded, texture, (texture_box){v[2].u, v[0].v, v[0].u, v[1].v},
               (placement){x - dx / 2, y - dy / 2, length / 2, hypotf(v->x - x, v->y - y),
                           dx / length, dy / length});
  }
}

void painter_defer_pool(painter *p, const style *look, uint32_t texture, uint32_t type) {
  add_run(p, (quad_run){order_of(look->z), type, WHOLE_POOL,
                        state_for(p, look, texture, QV_BATCH_QUADS)});
  p->closed_runs = p->run_count;
}

void write_color(uint8_t to[4], uint32_t color, float alpha) {
  uint8_t opacity = (uint8_t)to_ints(clamp(splat(alpha), splat(0), splat(1)) * UINT8_MAX + 0.5f)[0];
  memcpy(to, (uint8_t[]){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, opacity},
         4);
}

uint32_t colors_multiplied(uint32_t a, uint32_t b) {
  uint32_t product = 0;
  for (int shift = 0; shift < 24; shift += 8)
    product |= ((a >> shift & UINT8_MAX) * (b >> shift & UINT8_MAX) + INT8_MAX) / UINT8_MAX
               << shift;
  return product;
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
                    .u0 = box.u0,
                    .v0 = box.v0,
                    .u1 = box.u1,
                    .v1 = box.v1};
  write_color(quad->color, look->color, look->alpha);
  painter_keep(p, look, texture, 1);
}
