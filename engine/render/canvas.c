#include "render/canvas.h"

#include "base/radix_sort.h"
#include "render/map.h"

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
  c->last_state = NO_STATE;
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
  buffer_free(&c->painter.vertices);
  buffer_free(&c->painter.keys);
  buffer_free(&c->painter.runs);
  buffer_free(&c->painter.states);
  buffer_free(&c->scene.pictures);
  buffer_free(&c->spare_runs);
  buffer_free(&c->sorting);
  buffer_free(&c->quads);
  buffer_free(&c->batches);
  free(c);
}

static float device_scale(const canvas *c) {
  float asked = c->desc.pixel_scale > 0 ? c->desc.pixel_scale : 1;
  return fminf(fmaxf(asked, LEAST_PIXEL_SCALE), MOST_PIXEL_SCALE);
}

// Over a pixel game too, the host paints at the device's own resolution.
painter *canvas_reopen(canvas *c) {
  painter *p = &c->painter;
  p->quad_count = p->run_count = p->closed_runs = 0;
  p->status = ASSET_OK;
  p->pixel_scale = device_scale(c);
  p->pixels = false;
  return p;
}

void canvas_clear(canvas *c) {
  painter *p = canvas_reopen(c);
  p->state_count = p->vertex_count = c->layers.count = 0;
  c->list.quad_count = c->list.placed_count = c->list.vertex_count = 0;
  c->list.batch_count = c->list.game_batch_count = 0;
  c->list.placed_quads = NULL;
  c->last_state = NO_STATE;
}

void canvas_forget_glyphs(canvas *c) {
  canvas_clear(c);
  stamps_forget(&c->painter.stamps);
}

static double behind(double now, double before, float lag) { return now + (before - now) * lag; }

// A pixel game's camera is shown on a whole pixel of the screen.
static float camera_offset(viewpoint *seen, int axis, int side, double at, double zoom,
                           bool moves) {
  if (!seen->pixels) return (float)(side / 2.0 - at * zoom);
  double offset = -floor(at * zoom - side / 2.0 + 0.5);
  seen->camera[axis] = moves ? (float)(at - side % 2 / 2.0 / zoom) : 0;
  seen->shown_camera[axis] = moves ? (float)((floor(side / 2.0) - offset) / zoom) : 0;
  return (float)offset;
}

static view camera_view(const world *w, viewpoint *seen) {
  camera now = w->camera, before = w->previous_camera;
  // A move of more than a screen is a cut, as when an endless map is shifted back to the origin.
  bool is_cut =
      fabs(now.x - before.x) * now.zoom > w->width || fabs(now.y - before.y) * now.zoom > w->height;
  float lag = is_cut ? 0 : seen->lag;
  double zoom = behind(now.zoom, before.zoom, lag);
  return (view){
      (float)zoom,
      camera_offset(seen, 0, w->width, behind(now.x, before.x, lag), zoom, now.x != before.x),
      camera_offset(seen, 1, w->height, behind(now.y, before.y, lag), zoom, now.y != before.y)};
}

static void age_labels(painter *p) {
  key_map oldest = p->labels[1];
  p->labels[1] = p->labels[0];
  key_map_clear(&oldest);
  p->labels[0] = oldest;
}

void canvas_begin(canvas *c, const world *w, const qv_draw_desc *desc, frame_settings game) {
  c->desc = desc ? *desc : (qv_draw_desc){0};
  canvas_clear(c);
  c->list.background = game.background;
  c->list.width = w->width;
  c->list.height = w->height;
  c->list.pixels = game.pixels;
  c->scene.world = w;
  viewpoint *seen = &c->scene.seen;
  *seen = (viewpoint){game.interpolates && c->desc.lag > 0 ? fminf(c->desc.lag, 1) : 0,
                      .pixels = game.pixels};

  painter *p = &c->painter;
  p->pixels = game.pixels;
  if (game.pixels) p->pixel_scale = 1;
  p->has_strips = c->desc.features & QV_FEATURE_STRIPS;
  p->screen_height = w->height;
  p->views[SPACE_WORLD] = camera_view(w, seen);
  seen->density = p->pixel_scale * p->views[SPACE_WORLD].scale;
  memset(p->recent_cuts, 0, sizeof p->recent_cuts);
  stamps_begin_frame(&p->stamps);
  if (game.tick != c->tick) age_labels(p);
  c->tick = game.tick;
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

static void build_list(canvas *c) {
  painter *p = &c->painter;
  uint32_t script_runs = p->closed_runs = p->run_count;
  if (c->scene.world->level) paint_map(p, c->scene.world);
  size_t deferred = paint_objects(p, &c->scene), room = p->quad_count + deferred + 1;
  layer_edge edges[2 * QV_MAX_LAYERS];
  uint32_t edge_count =
      c->desc.features & QV_FEATURE_LAYERS ? layers_list_edges(&c->layers, edges) : 0;
  if (!p->run_count) write_batches(c, NULL, edges, edge_count, NULL);
  if (!p->run_count || !painter_reserve(p, &c->spare_runs, p->run_count * sizeof(quad_run))) return;
  qv_quad *place = c->desc.place_quads && room <= UINT32_MAX
                       ? c->desc.place_quads(c->desc.user, (uint32_t)room)
                       : NULL;
  c->list.placed_quads = place;
  if (place || painter_reserve(p, &c->quads, room * sizeof(qv_quad)))
    write_batches(c, runs_in_order(c, script_runs), edges, edge_count, place);
}

static void publish_list(canvas *c) {
  c->list.quads = c->quads.data;
  c->list.vertices = c->painter.vertices.data;
  c->list.vertex_count = c->painter.vertex_count;
  c->list.texture_count = assets_atlas(c->painter.assets)->page_count;
}

void canvas_append(canvas *c) {
  painter *p = &c->painter;
  size_t total = (size_t)c->list.quad_count + p->quad_count;
  if (painter_reserve(p, &c->quads, total * sizeof(qv_quad)))
    write_batches(c, p->runs.data, NULL, 0, NULL);
  publish_list(c);
}

asset_status canvas_finish(canvas *c, error *failure) {
  build_list(c);
  c->list.game_batch_count = c->list.batch_count;
  if (c->list.pixels) c->last_state = NO_STATE;
  publish_list(c);
  asset_status status = painter_take_failure(&c->painter, failure);
  if (status != ASSET_OK) canvas_clear(c);
  return status;
}

const qv_batch *canvas_batch(const canvas *c, uint32_t index) {
  return index < c->list.batch_count ? (const qv_batch *)c->batches.data + index : NULL;
}
