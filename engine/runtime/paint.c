// What a host draws over a frame.
#include "runtime/engine.h"
#include "sim/collision/body.h"
#include "sim/velocity.h"

#include <string.h>

#define HITBOX_THICKNESS 1.5f

static bool has_sound_world(const qv_engine *engine) {
  return engine->stage != STAGE_EMPTY && engine->failure == QV_OK;
}

void qv_draw_objects(qv_engine *engine, const qv_draw_desc *desc) {
  if (engine_check_idle(engine) != QV_OK) return;
  error ignored;
  engine_begin_frame(engine, desc, false);
  if (has_sound_world(engine)) canvas_finish(engine->script.canvas, &ignored);
}

static style style_of(uint32_t color) {
  return (style){.color = color >> 8, .alpha = (float)(color & UINT8_MAX) / UINT8_MAX};
}

void qv_paint_rect(qv_engine *engine, float x, float y, float width, float height, uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!isfinite(x + y + width + height) || width <= 0 || height <= 0) return;
  style look = style_of(color);
  canvas_rect(canvas_reopen(engine->script.canvas), &look, x, y, width, height, INFINITY);
  canvas_append(engine->script.canvas);
}

void qv_paint_line(qv_engine *engine, float x1, float y1, float x2, float y2, float thickness,
                   uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!isfinite(x1 + y1 + x2 + y2 + thickness) || thickness <= 0) return;
  style look = style_of(color);
  canvas_line(canvas_reopen(engine->script.canvas), &look, x1, y1, x2, y2, thickness);
  canvas_append(engine->script.canvas);
}

void qv_paint_text(qv_engine *engine, const char *text, float x, float y, float size,
                   uint32_t color) {
  if (engine_check_idle(engine) != QV_OK) return;
  if (!text || !isfinite(x + y + size)) return;
  style look = style_of(color);
  canvas_text(canvas_reopen(engine->script.canvas), &look,
              &(label){.text = text, .length = strlen(text), .x = x, .y = y, .size = size});
  canvas_append(engine->script.canvas);
}

float qv_text_width(const qv_engine *engine, const char *text, float size) {
  if (!engine || !text) return 0;
  label measured = {.text = text, .length = strlen(text), .size = size};
  return (float)canvas_measure(engine->script.canvas, &measured).width;
}

static void outline_body(canvas *c, const style *look, const body *b, float thickness) {
  float lag = canvas_lag(c);
  float x = b->x + (b->start_x - b->x) * lag, y = b->y + (b->start_y - b->y) * lag;
  if (b->shape == SHAPE_BOX) {
    canvas_rect(c, look, x - b->half_width, y - b->half_height, 2 * b->half_width,
                2 * b->half_height, thickness);
    return;
  }
  if (b->shape == SHAPE_CIRCLE) {
    if (b->radius > 0) canvas_circle(c, look, x, y, b->radius, thickness);
    return;
  }
  direction along = direction_of(b->angle);
  float dx = along.x * b->half_width, dy = along.y * b->half_width;
  for (int side = -1; side <= 1; side += 2) {
    float sign = (float)side;
    float edge_x = x - sign * along.y * b->radius, edge_y = y + sign * along.x * b->radius;
    canvas_line(c, look, edge_x - dx, edge_y - dy, edge_x + dx, edge_y + dy, thickness);
    if (b->radius > 0) canvas_circle(c, look, x + sign * dx, y + sign * dy, b->radius, thickness);
  }
}

void qv_paint_hitboxes(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return;
  static const uint32_t colors[] = {0x00FF66, 0xFF40FF, 0xFFFF33, 0x33FFFF, 0xFF5544, 0xFFFFFF};
  if (!has_sound_world(engine)) return;
  const world *w = engine->script.world;
  canvas *c = canvas_reopen(engine->script.canvas);
  float thickness = HITBOX_THICKNESS / (float)w->camera.zoom;
  for (uint32_t type = 0; type < w->pool_count; type++) {
    pool *p = w->pools[type];
    style look = {.color = colors[type % COUNT_OF(colors)], .space = SPACE_WORLD};
    FOR_SLOTS (slot, p, MASK_ALIVE) {
      body b = body_of((object){p, slot});
      look.alpha = pool_value(p, FIELD_COLLIDES, slot) != 0 ? 1 : 0.3f;
      outline_body(c, &look, &b, thickness);
    }
  }
  canvas_append(c);
}
