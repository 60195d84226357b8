// Building a frame, and handing it to the host.
#include "runtime/engine.h"

static qv_quad *place_in_host(void *user, uint32_t count) {
  qv_engine *engine = user;
  script_enter_host(&engine->script);
  qv_quad *room = engine->frame.place_quads(engine->frame.user, count);
  script_leave_host(&engine->script);
  return room;
}

void engine_begin_frame(qv_engine *engine, const qv_draw_desc *desc, bool interpolates) {
  const script *s = &engine->script;
  qv_draw_desc wrapped = engine->frame = desc ? *desc : (qv_draw_desc){0};
  wrapped.place_quads = wrapped.place_quads ? place_in_host : NULL;
  wrapped.user = engine;
  canvas_begin(s->canvas, s->world, &wrapped, s->state->config.background, interpolates);
}

qv_status qv_draw(qv_engine *engine, const qv_draw_desc *desc) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  script *s = &engine->script;
  qv_status status = engine_check_playing(engine);
  if (status == QV_OK) {
    engine_begin_frame(engine, desc, s->state->config.interpolate && !s->state->paused);
    engine_run(engine, RUN_DRAW, NULL);
    status = engine->failure;
  }
  if (status != QV_OK) canvas_clear(s->canvas);
  return status;
}

const qv_draw_list *qv_get_draw_list(const qv_engine *engine) {
  if (!engine) return NULL;
  return canvas_list(engine->script.canvas);
}

const qv_batch *qv_batch_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  return canvas_batch(engine->script.canvas, index);
}

const qv_texture *qv_texture_at(const qv_engine *engine, uint32_t index) {
  if (!engine) return NULL;
  return canvas_texture(engine->script.canvas, index);
}
