#include "player/pen.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define LINE_SPACING 1.4f
#define SMALLEST_POINT 0.75f // in device pixels

pen pen_for_frame(qv_engine *engine, float pixel_scale) {
  const qv_draw_list *frame = qv_get_draw_list(engine);
  float width = (float)frame->width, height = (float)frame->height;
  float unit = fmaxf(fminf(width / 960, height / 720), SMALLEST_POINT / fmaxf(pixel_scale, 0.01f));
  return (pen){engine, unit, width / unit, height / unit, 1};
}

static uint32_t faded(const pen *p, uint32_t color) {
  return (color & ~0xFFU) | (uint32_t)((float)(color & 0xFF) * fminf(p->opacity, 1));
}

void pen_rect(const pen *p, float x, float y, float width, float height, uint32_t color) {
  float u = p->unit;
  qv_paint_rect(p->engine, x * u, y * u, width * u, height * u, faded(p, color));
}

enum { RESPELT_BYTES = 3 * PEN_LINE_BYTES };

// The built-in font is Korean, and draws a backslash as the won sign, so a look-alike stands in.
static const char *respell(const char *text, char copy[RESPELT_BYTES]) {
  if (!strchr(text, '\\') || strlen(text) >= PEN_LINE_BYTES) return text;
  char *to = copy;
  for (; *text; text++)
    to += *text == '\\' ? snprintf(to, 4, "\u2216") : snprintf(to, 2, "%c", *text);
  return copy;
}

float pen_width(const pen *p, const char *text, float size) {
  return qv_text_width(p->engine, respell(text, (char[RESPELT_BYTES]){0}), size);
}

float pen_text(const pen *p, const char *text, float x, float y, float size, uint32_t color) {
  qv_paint_text(p->engine, respell(text, (char[RESPELT_BYTES]){0}), x * p->unit, y * p->unit,
                size * p->unit, faded(p, color));
  return pen_width(p, text, size);
}

void pen_right(const pen *p, float right, float y, float size, uint32_t color, const char *format,
               ...) {
  char text[128];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  pen_text(p, text, right - pen_width(p, text, size), y, size, color);
}

void pen_take_line(const pen *p, paragraph *block, char line[PEN_LINE_BYTES]) {
  const char *text = block->text;
  size_t whole = strcspn(text, "\n"), length = whole < PEN_LINE_BYTES ? whole : PEN_LINE_BYTES - 1;
  memcpy(line, text, length);
  line[length] = '\0';
  for (float width; length > 1 && (width = pen_width(p, line, block->size)) > block->width;) {
    length = (size_t)fmaxf(fminf((float)length * block->width / width, (float)length - 1), 1);
    while (length > 1 && (text[length] & 0xC0) == 0x80) length--; // inside a character
    line[length] = '\0';
  }
  char *space = length < whole && block->most_lines > 1 ? strrchr(line, ' ') : NULL;
  if (space && space > line + length / 2) {
    length = (size_t)(space - line) + 1;
    *space = '\0';
  }
  block->text += length + (text[length] == '\n');
  block->most_lines--;
}

static float lay_out(const pen *p, paragraph block, float x, float y, bool paints) {
  float height = 0;
  while (*block.text && block.most_lines > 0) {
    char line[PEN_LINE_BYTES];
    pen_take_line(p, &block, line);
    if (paints) pen_text(p, line, x, y + height, block.size, block.color);
    height += block.size * LINE_SPACING;
  }
  return height;
}

float pen_height(const pen *p, paragraph block) { return lay_out(p, block, 0, 0, false); }

float pen_paragraph(const pen *p, paragraph block, float x, float y) {
  return lay_out(p, block, x, y, true);
}
