#include "player/tools.h"

#include "platform/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define FADE_SECONDS 0.4

enum { WIDEST_PANEL = 880, STRIPE = 4, GAP = 10, SOURCE_ROW = 21, GUTTER = 48 };
enum { NOTICE_LINES = 4 * LISTED_WARNINGS + 1 };

static float widest_text(const pen *p) {
  return fminf(p->width - 2 * MARGIN, WIDEST_PANEL) - 2 * PADDING - STRIPE;
}

static void paint_card(const pen *p, float y, float text_width, float height, uint32_t color) {
  pen_rect(p, MARGIN, y, text_width + 2 * PADDING + STRIPE, height, INK_PANEL);
  pen_rect(p, MARGIN, y, STRIPE, height, color);
}

static float paint_source(const pen *p, const fault *f, float x, float y, float width) {
  for (int line = f->first_line; line <= f->last_line; line++) {
    bool failed = line == f->line;
    pen_rect(p, x, y, width, SOURCE_ROW, failed ? 0xFF6B7A38 : 0x00000060);
    pen_right(p, x + GUTTER - 12, y + 3, 14, failed ? INK_ERROR : INK_DIM, "%d", line);
    const char *text = f->source[line - f->first_line];
    pen_paragraph(p, (paragraph){text, width - GUTTER - 8, 14, 1, failed ? INK_TEXT : INK_DIM},
                  x + GUTTER, y + 3);
    y += SOURCE_ROW;
  }
  return y + GAP;
}

static const char *heading_of(const session *s) {
  if (!s->started) return "The game cannot start. Save a fix to try again.";
  return s->halted
             ? "Paused at the last good tick. Save a fix to go on. If the line to mend ran in an "
               "earlier tick, rewind to before it (F7) or restart (F5)."
             : "The reload failed. The old code runs on.";
}

// Returns where the next card goes.
static float paint_fault(const pen *p, const session *s, float y) {
  const fault *f = &s->fault;
  float width = widest_text(p), x = MARGIN + STRIPE + PADDING;
  paragraph heading = {heading_of(s), width, 14, 2, INK_ERROR};
  paragraph message = {f->message, width, 18, 6, INK_TEXT};
  paragraph traceback = {f->traceback, width, 13, 14, INK_DIM};
  int source_height = f->line ? (f->last_line - f->first_line + 1) * SOURCE_ROW + GAP : 0;
  float height = pen_height(p, heading) + pen_height(p, message) + pen_height(p, traceback) +
                 (float)source_height + GAP + 2 * PADDING;
  paint_card(p, y, width, height, INK_ERROR);
  float at = y + PADDING;
  at += pen_paragraph(p, heading, x, at) + GAP / 2.f;
  at += pen_paragraph(p, message, x, at) + GAP / 2.f;
  if (f->line) at = paint_source(p, f, x, at, width);
  pen_paragraph(p, traceback, x, at);
  return y + height + GAP;
}

static float paint_brief(const pen *p, const char *words, int lines, float y, uint32_t color) {
  paragraph text = {words, fminf(pen_width(p, words, 15) + 1, widest_text(p)), 15, lines, INK_TEXT};
  float height = pen_height(p, text) + PADDING;
  paint_card(p, y, text.width, height, color);
  pen_paragraph(p, text, MARGIN + STRIPE + PADDING, y + 9);
  return y + height + GAP;
}

static float paint_notice(pen p, const notice *n, float y, uint32_t color) {
  p.opacity = (float)((n->posted + n->seconds - clock_seconds()) / FADE_SECONDS);
  return n->text[0] && p.opacity > 0 ? paint_brief(&p, n->text, NOTICE_LINES, y, color) : y;
}

float paint_notices(const pen *p, const session *s, bool makes_way) {
  float y = MARGIN;
  if (fault_stands(&s->fault))
    y = makes_way ? paint_brief(p, s->fault.message, 2, y, INK_ERROR) : paint_fault(p, s, y);
  y = paint_notice(*p, &s->news, y, INK_GOOD);
  return paint_notice(*p, &s->warning, y, INK_WARNING);
}

static double in_seconds(uint64_t ticks) { return (double)ticks / QV_TICK_RATE; }

void paint_timeline(const pen *p, const session *s, float bottom) {
  enum { TRACK = 6 };
  qv_history_info past = *qv_get_history_info(s->history);
  float top = bottom - TIMELINE_HEIGHT, left = MARGIN, width = p->width - 2 * MARGIN, y = top + 10;
  uint32_t color = s->halted ? INK_ERROR : INK_ACCENT;
  pen_rect(p, 0, top, p->width, TIMELINE_HEIGHT, INK_PANEL);

  char place[96];
  snprintf(place, sizeof place, "tick %" PRId64 "     %.2f s back", qv_game(p->engine)->tick,
           in_seconds(past.length - past.position));
  float x = left + pen_text(p, past.current < past.last ? "REWOUND" : "PAUSED", left, y, 14, color);
  pen_text(p, place, x + PADDING, y, 14, INK_TEXT);
  if (width > 560)
    pen_right(p, left + width, y + 1, 13, INK_DIM, "%.1f s kept in %.1f of %d MiB",
              in_seconds(past.length), (double)past.bytes / (1 << 20), HISTORY_BUDGET_MIB);

  y = top + 35;
  uint64_t span = past.length;
  float per_tick = width / fmaxf((float)span, 1);
  float done = width - (float)(past.length - past.position) * per_tick;
  pen_rect(p, left, y, width, TRACK, INK_TRACK);
  pen_rect(p, left, y, done, TRACK, color);
  for (uint64_t back = 0; back <= span; back += QV_TICK_RATE)
    pen_rect(p, left + width - (float)back * per_tick - 0.5f, y + TRACK + 3, 1, 4, INK_DIM);
  pen_rect(p, left + done - 2, y - 5, 4, TRACK + 10, INK_TEXT);
}
