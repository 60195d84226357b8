// Building a frame, handing it to the host, and what the host paints over it.
#include "render/canvas.h"
#include "render/objects.h"
#include "runtime/engine.h"

static qv_quad *place_in_host(void *user, uint32_t count) {
  qv_engine *engine = user;
  host_enter_callback(&engine->services.host);
  qv_quad *room = engine->frame.place_quads(engine->frame.user, count);
  host_leave_callback(&engine->services.host);
  return room;
}

static void begin_frame(qv_engine *engine, const qv_draw_desc *desc, bool interpolates) {
  const script *s = &engine->script;
  qv_draw_desc wrapped = engine->frame = desc ? *desc : (qv_draw_desc){0};
  wrapped.place_quads = wrapped.place_quads ? place_in_host : NULL;
  wrapped.user = engine;
  const game_config *config = &s->game->config;
  canvas_begin(s->services->canvas, s->world, &wrapped,
               (frame_settings){config->background, interpolates, config->pixels, engine->ticks});
}

qv_status qv_draw(qv_engine *engine, const qv_draw_desc *desc) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  script *s = &engine->script;
  qv_status status = engine_check_playing(engine);
  if (status == QV_OK) {
    const game_state *game = s->game;
    begin_frame(engine, desc, (game->config.interpolate || game->speed != 1) && !game->paused);
    engine_run(engine, RUN_DRAW, NULL);
    status = engine->failure;
  }
  if (status != QV_OK) canvas_clear(s->services->canvas);
  return status;
}

const qv_draw_list *qv_get_draw_list(const qv_engine *engine) {
  return engine ? &engine->services.canvas->list : NULL;
}

const qv_batch *qv_batch_at(const qv_engine *engine, uint32_t index) {
  return engine ? canvas_batch(engine->services.canvas, index) : NULL;
}

const qv_layer *qv_layer_at(const qv_engine *engine, uint32_t index) {
  const services *all = engine ? &engine->services : NULL;
  return all ? layers_show(&all->canvas->layers, assets_shaders(all->assets), index) : NULL;
}

const qv_texture *qv_texture_at(const qv_engine *engine, uint32_t index) {
  return engine ? atlas_texture(assets_atlas(engine->services.assets), index) : NULL;
}

static bool has_valid_world(const qv_engine *engine) {
  return engine->stage != STAGE_EMPTY && engine->failure == QV_OK;
}

void qv_draw_objects(qv_engine *engine, const qv_draw_desc *desc) {
  if (engine_check_idle(engine) != QV_OK) return;
  error ignored;
  begin_frame(engine, desc, false);
  if (has_valid_world(engine)) canvas_finish(engine->services.canvas, &ignored);
}

static style style_of(uint32_t color) {
  return (style){.color = color >> 8, .alpha = (float)(color & UINT8_MAX) / UINT8_MAX};
}

void qv_paint_rect(qv_engine *engine, float x, float y, float width, float height, uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!isfinite(x + y + width + height) || width <= 0 || height <= 0) return;
  style look = style_of(color);
  paint_rect(canvas_reopen(engine->services.canvas), &look, x, y, width, height, INFINITY);
  canvas_append(engine->services.canvas);
}

void qv_paint_line(qv_engine *engine, float x1, float y1, float x2, float y2, float thickness,
                   uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!isfinite(x1 + y1 + x2 + y2 + thickness) || thickness <= 0) return;
  style look = style_of(color);
  paint_line(canvas_reopen(engine->services.canvas), &look, x1, y1, x2, y2, thickness);
  canvas_append(engine->services.canvas);
}

void qv_paint_text(qv_engine *engine, const char *text, float x, float y, float size,
                   uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!text || !isfinite(x + y + size)) return;
  style look = style_of(color);
  paint_text(canvas_reopen(engine->services.canvas), &look,
             &(label){.text = text, .length = strlen(text), .x = x, .y = y, .size = size});
  canvas_append(engine->services.canvas);
}

float qv_text_width(const qv_engine *engine, const char *text, float size) {
  if (!engine || !text) return 0;
  label measured = {.text = text, .length = strlen(text), .size = size};
  return (float)layout_measure(&engine->services.canvas->painter.layout, &measured).width;
}

void qv_paint_hitboxes(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK || !has_valid_world(engine)) return;
  canvas *c = engine->services.canvas;
  paint_hitboxes(canvas_reopen(c), engine->services.world, c->scene.seen.lag);
  canvas_append(c);
}
