#include "player/overlay.h"

#include <quiver/stats.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
  WIDTH = 320,
  ROW = 17,
  GAP = 10,
  GRAPH_HEIGHT = 52,
  SIZE = 12,
  BAR_LEFT = 104,
  BAR_WIDTH = 146,
  INDENT = 10,
  NOTE_SIZE = 256,
};

enum { MANY_OBJECTS = 100 }; // about where compiling an `update` begins to pay

#define FRAME_MS (1000.f / QV_TICK_RATE)
#define MIB 1048576.0

static float milliseconds(uint64_t nanoseconds) { return (float)nanoseconds / 1e6f; }

static void blend_in(float *mean, uint64_t nanoseconds) {
  *mean += (milliseconds(nanoseconds) - *mean) / 20;
}

void overlay_add_tick(overlay *o, qv_engine *engine, uint64_t tick, uint64_t history) {
  o->frames[o->now].ticks += milliseconds(tick);
  o->frames[o->now].history += milliseconds(history);
  blend_in(&o->history, history);
  const qv_phase *phase;
  for (uint32_t i = 0; i < OVERLAY_PHASES && (phase = qv_phase_at(engine, i)); i++)
    blend_in(&o->phases[i], phase->time);
}

void overlay_add_draw(overlay *o, uint64_t draw) {
  o->frames[o->now].draw = milliseconds(draw);
  blend_in(&o->draw, draw);
  o->now = (o->now + 1) % OVERLAY_FRAMES;
  o->frames[o->now] = (frame_cost){0};
}

// Where the next row goes.
typedef struct column {
  const pen *pen;
  float left, right, y;
} column;

static void paint_graph(const overlay *o, column *c) {
  float worst = 0;
  for (const frame_cost *f = o->frames; f < o->frames + OVERLAY_FRAMES; f++)
    worst = fmaxf(worst, f->ticks + f->draw + f->history);
  pen_text(c->pen, "Work per frame", c->left, c->y, SIZE, INK_TEXT);
  pen_right(c->pen, c->right, c->y, SIZE, worst > FRAME_MS ? INK_ERROR : INK_DIM,
            "worst %.2f of %.1f ms", worst, FRAME_MS);
  c->y += ROW + 2;
  pen_rect(c->pen, c->left, c->y, WIDTH, GRAPH_HEIGHT, INK_TRACK);
  c->y += GRAPH_HEIGHT;
  // Scales come in doublings, so that the graph holds still.
  float scale = GRAPH_HEIGHT / (FRAME_MS * exp2f(ceilf(log2f(fmaxf(worst, 0.1f) / FRAME_MS))));
  float step = (float)WIDTH / (OVERLAY_FRAMES - 1);
  for (int i = 0; i < OVERLAY_FRAMES - 1; i++) {
    const frame_cost *f = &o->frames[(o->now + 1 + i) % OVERLAY_FRAMES];
    float x = c->left + (float)i * step, top = c->y, parts[] = {f->ticks, f->draw, f->history};
    const uint32_t colors[] = {INK_ACCENT, INK_GOOD, INK_WARNING};
    for (int part = 0; part < 3; part++) {
      top -= parts[part] * scale;
      pen_rect(c->pen, x, top, step, parts[part] * scale, colors[part]);
    }
  }
  c->y += GAP;
}

static void paint_time(column *c, const char *name, float time, float total, uint32_t color) {
  pen_text(c->pen, name, c->left, c->y, SIZE, INK_DIM);
  pen_rect(c->pen, c->left + BAR_LEFT, c->y + 4, BAR_WIDTH, 6, INK_TRACK);
  pen_rect(c->pen, c->left + BAR_LEFT, c->y + 4, BAR_WIDTH * time / total, 6, color);
  pen_right(c->pen, c->right, c->y, SIZE, INK_TEXT, "%.3f ms", time);
  c->y += ROW;
}

static void paint_times(const overlay *o, column *c, uint32_t phases, bool watching) {
  float total = o->draw + o->history + 1e-6f;
  for (uint32_t i = 0; i < phases; i++) total += o->phases[i];
  for (uint32_t i = 0; i < phases; i++)
    paint_time(c, qv_phase_at(c->pen->engine, i)->name, o->phases[i], total, INK_ACCENT);
  paint_time(c, "draw list", o->draw, total, INK_GOOD);
  if (watching) paint_time(c, "history", o->history, total, INK_WARNING);
  c->y += GAP;
}

static void paint_memory(column *c, const char *name, uint64_t bytes) {
  pen_text(c->pen, name, c->left, c->y, SIZE, INK_DIM);
  pen_right(c->pen, c->right, c->y, SIZE, INK_TEXT, "%.2f MiB", (double)bytes / MIB);
  c->y += ROW;
}

// What goes under the figures of a type that has `update` or `motion`.
static paragraph execution_note(const qv_pool_stats *pool, char *text, size_t size) {
  bool compiled = pool->execution == QV_EXECUTION_COMPILED;
  snprintf(text, size, "%s%s", compiled ? "compiled" : "interpreted: ", pool->obstacle);
  bool worth_mending = pool->active >= MANY_OBJECTS && strchr(pool->obstacle, ':');
  uint32_t color = compiled ? INK_GOOD : worth_mending ? INK_WARNING : INK_DIM;
  return (paragraph){text, WIDTH - INDENT, SIZE - 1, 3, color};
}

static float pool_height(const pen *p, uint32_t index) {
  const qv_pool_stats *pool = qv_pool_stats_at(p->engine, index);
  char text[NOTE_SIZE];
  if (pool->execution == QV_EXECUTION_NONE) return ROW;
  return ROW + pen_height(p, execution_note(pool, text, sizeof text));
}

static void paint_pools(column *c, uint32_t shown, uint32_t count) {
  enum { FIGURES = 4, CELL = 57 };
  static const char *const headings[FIGURES] = {"active", "free", "peak", "dropped"};
  pen_text(c->pen, "Pools", c->left, c->y, SIZE, INK_TEXT);
  float first = c->right - (FIGURES - 1) * CELL;
  for (int i = 0; i < FIGURES; i++)
    pen_right(c->pen, first + (float)i * CELL, c->y, SIZE, INK_DIM, "%s", headings[i]);
  for (uint32_t row = 0; row < shown; row++) {
    c->y += ROW;
    const qv_pool_stats *pool = qv_pool_stats_at(c->pen->engine, row);
    pen_paragraph(c->pen, (paragraph){pool->name, WIDTH - FIGURES * CELL + 8, SIZE, 1, INK_DIM},
                  c->left, c->y);
    uint64_t figures[FIGURES] = {pool->active, pool->free, pool->peak, pool->dropped};
    for (int i = 0; i < FIGURES; i++) {
      uint32_t color = !figures[i] ? INK_DIM : i == FIGURES - 1 ? INK_WARNING : INK_TEXT;
      pen_right(c->pen, first + (float)i * CELL, c->y, SIZE, color, "%" PRIu64, figures[i]);
    }
    char text[NOTE_SIZE];
    if (pool->execution != QV_EXECUTION_NONE)
      c->y += pen_paragraph(c->pen, execution_note(pool, text, sizeof text), c->left + INDENT,
                            c->y + ROW - 2);
  }
  if (shown < count)
    pen_right(c->pen, c->right, c->y + ROW, SIZE, INK_DIM, "and %" PRIu32 " more", count - shown);
}

overlay_corner overlay_paint(const overlay *o, const pen *p, const size_t *history_bytes) {
  qv_stats stats = *qv_get_stats(p->engine);
  uint32_t phases = 0;
  while (phases < OVERLAY_PHASES && qv_phase_at(p->engine, phases)) phases++;
  uint32_t fixed_rows = phases + (history_bytes ? 7 : 5);
  float height = (float)(2 * PADDING + GRAPH_HEIGHT + 3 * GAP + fixed_rows * ROW);
  uint32_t shown = 0;
  for (; shown < stats.pool_count; shown++) {
    float next = pool_height(p, shown), more = shown + 1 < stats.pool_count ? ROW : 0;
    if (height + next + more > p->height - 2 * MARGIN) break;
    height += next;
  }
  if (shown < stats.pool_count) height += ROW;

  float right = p->width - MARGIN - PADDING;
  column c = {p, right - WIDTH, right, MARGIN + PADDING};
  pen_rect(p, c.left - PADDING, MARGIN, WIDTH + 2 * PADDING, height, INK_PANEL);
  paint_graph(o, &c);
  paint_times(o, &c, phases, history_bytes != NULL);
  paint_memory(&c, "Lua memory", stats.lua_bytes);
  paint_memory(&c, "all state", stats.state_bytes);
  if (history_bytes) paint_memory(&c, "history", *history_bytes);
  c.y += GAP;
  paint_pools(&c, shown, stats.pool_count);
  return (overlay_corner){c.left - PADDING, MARGIN + height};
}
