#include "render/canvas.h"

#include "base/radix_sort.h"

#include <stdlib.h>
#include <string.h>

#define LEAST_PIXEL_SCALE (1.f / 64)
#define MOST_PIXEL_SCALE 64.f

canvas *canvas_create(heap *system, assets *source) {
  canvas *c = heap_alloc(system, sizeof *c);
  if (!c) return NULL;
  c->painter.system = system;
  c->painter.assets = source;
  c->painter.pixel_scale = 1;
  c->painter.views[SPACE_SCREEN].scale = c->painter.views[SPACE_WORLD].scale = 1;
  c->painter.layout.line = (shaper){.system = system, .fonts = assets_fonts(source)};
  c->painter.labels[0] = c->painter.labels[1] = (key_map){.system = system, .record_size = 1};
  stamps_init(&c->painter.stamps, assets_atlas(source));
  return c;
}

void canvas_destroy(canvas *c) {
  if (!c) return;
  stamps_free(&c->painter.stamps);
  layout_free(&c->painter.layout);
  key_map_free(&c->painter.labels[0]);
  key_map_free(&c->painter.labels[1]);
  buffer_free(&c->painter.quads);
  buffer_free(&c->painter.runs);
  buffer_free(&c->painter.states);
  buffer_free(&c->scene.pictures);
  buffer_free(&c->spare_runs);
  buffer_free(&c->quads);
  buffer_free(&c->batches);
  free(c);
}

painter *canvas_reopen(canvas *c) {
  painter *p = &c->painter;
  p->quad_count = p->run_count = p->closed_runs = 0;
  p->status = ASSET_OK;
  return p;
}

void canvas_clear(canvas *c) {
  canvas_reopen(c)->state_count = 0;
  c->list.quad_count = c->list.placed_count = c->list.batch_count = 0;
  c->list.placed_quads = NULL;
}

void canvas_forget_glyphs(canvas *c) {
  canvas_clear(c);
  stamps_forget(&c->painter.stamps);
}

static double behind(double now, double before, float lag) { return now + (before - now) * lag; }

static view camera_view(const world *w, float lag) {
  // A move of more than a screen is a cut, as when an endless map is shifted back to the origin.
  if (fabs(w->camera.x - w->previous_camera.x) * w->camera.zoom > w->width ||
      fabs(w->camera.y - w->previous_camera.y) * w->camera.zoom > w->height)
    lag = 0;
  double zoom = behind(w->camera.zoom, w->previous_camera.zoom, lag);
  double x = behind(w->camera.x, w->previous_camera.x, lag);
  double y = behind(w->camera.y, w->previous_camera.y, lag);
  return (view){(float)zoom, (float)(w->width / 2.0 - x * zoom),
                (float)(w->height / 2.0 - y * zoom)};
}

void canvas_begin(canvas *c, const world *w, const qv_draw_desc *desc, uint32_t background,
                  bool interpolates) {
  canvas_clear(c);
  c->list.background = background;
  c->list.width = w->width;
  c->list.height = w->height;
  c->scene.world = w;
  c->desc = desc ? *desc : (qv_draw_desc){0};
  c->scene.lag = interpolates && c->desc.lag > 0 ? fminf(c->desc.lag, 1) : 0;

  painter *p = &c->painter;
  float pixel_scale = c->desc.pixel_scale > 0 ? c->desc.pixel_scale : 1;
  p->pixel_scale = fminf(fmaxf(pixel_scale, LEAST_PIXEL_SCALE), MOST_PIXEL_SCALE);
  p->views[SPACE_WORLD] = camera_view(w, c->scene.lag);
  stamps_begin_frame(&p->stamps);
}

// The script's runs were painted first, but follow the objects' at an equal z.
static const quad_run *runs_in_order(canvas *c, uint32_t script_runs) {
  quad_run *painted = c->painter.runs.data, *runs = c->spare_runs.data;
  uint32_t count = c->painter.run_count, object_runs = count - script_runs;
  memcpy(runs, painted + script_runs, object_runs * sizeof *runs);
  memcpy(runs + object_runs, painted, script_runs * sizeof *runs);
  for (uint32_t i = 1; i < count; i++)
    if (runs[i].order < runs[i - 1].order)
      return radix_sort(runs, painted, count, sizeof *runs, offsetof(quad_run, order));
  return runs;
}

static void add_to_batches(canvas *c, uint32_t state, bool placed, uint32_t first, uint32_t count) {
  qv_draw_list *list = &c->list;
  qv_batch *last = list->batch_count ? (qv_batch *)c->batches.data + list->batch_count - 1 : NULL;
  if (last && state == c->last_state && placed == last->placed) {
    last->count += count;
    return;
  }
  if (!painter_reserve(&c->painter, &c->batches, (list->batch_count + 1) * sizeof(qv_batch)))
    return;
  const draw_state *shared = (const draw_state *)c->painter.states.data + state;
  view through = c->painter.views[shared->space];
  ((qv_batch *)c->batches.data)[list->batch_count++] = (qv_batch){.first = first,
                                                                  .count = count,
                                                                  .texture = shared->texture,
                                                                  .blend = shared->blend,
                                                                  .scale = through.scale,
                                                                  .offset_x = through.offset_x,
                                                                  .offset_y = through.offset_y,
                                                                  .placed = placed};
  c->last_state = state;
}

static uint32_t write_run(const canvas *c, quad_run r, qv_quad *out, bool placed) {
  if (r.count == WHOLE_POOL) return write_deferred_pool(&c->scene, r.first, out, placed);
  const qv_quad *painted = (const qv_quad *)c->painter.quads.data + r.first;
  for (uint32_t i = 0; i < r.count; i++) out[i] = painted[i];
  return r.count;
}

// Into the host's memory, or with NULL into the list's own.
static void write_runs(canvas *c, const quad_run *runs, qv_quad *place) {
  qv_quad *quads = place ? place : c->quads.data;
  uint32_t *written = place ? &c->list.placed_count : &c->list.quad_count;
  for (uint32_t i = 0; i < c->painter.run_count; i++) {
    uint32_t count = write_run(c, runs[i], quads + *written, place != NULL);
    if (count) add_to_batches(c, runs[i].state, place != NULL, *written, count);
    *written += count;
  }
}

static void build_list(canvas *c) {
  painter *p = &c->painter;
  uint32_t script_runs = p->closed_runs = p->run_count;
  size_t deferred = paint_objects(p, &c->scene), room = p->quad_count + deferred + 1;
  if (!p->run_count || !painter_reserve(p, &c->spare_runs, p->run_count * sizeof(quad_run))) return;
  qv_quad *place = c->desc.place_quads && room <= UINT32_MAX
                       ? c->desc.place_quads(c->desc.user, (uint32_t)room)
                       : NULL;
  c->list.placed_quads = place;
  if (place || painter_reserve(p, &c->quads, room * sizeof(qv_quad)))
    write_runs(c, runs_in_order(c, script_runs), place);
}

static void publish_list(canvas *c) {
  c->list.quads = c->quads.data;
  c->list.texture_count = assets_atlas(c->painter.assets)->page_count;
}

void canvas_append(canvas *c) {
  painter *p = &c->painter;
  size_t total = (size_t)c->list.quad_count + p->quad_count;
  if (painter_reserve(p, &c->quads, total * sizeof(qv_quad))) write_runs(c, p->runs.data, NULL);
  publish_list(c);
}

asset_status canvas_finish(canvas *c, error *failure) {
  build_list(c);
  publish_list(c);
  asset_status status = painter_take_failure(&c->painter, failure);
  if (status != ASSET_OK) canvas_clear(c);
  return status;
}

const qv_batch *canvas_batch(const canvas *c, uint32_t index) {
  return index < c->list.batch_count ? (const qv_batch *)c->batches.data + index : NULL;
}
