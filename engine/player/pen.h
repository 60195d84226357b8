// Paints the player's panels in points, which stay readable whatever the game's size.
#pragma once

#include "base/text.h"

#include <quiver/paint.h>

// 0xRRGGBBAA
#define INK_PANEL 0x0D1220EBU
#define INK_TRACK 0xFFFFFF1CU
#define INK_FIELD 0x1B2440FFU
#define INK_TEXT 0xEEF2FFFFU
#define INK_DIM 0x93A0C2FFU
#define INK_ACCENT 0x5CC8FFFFU
#define INK_GOOD 0x5BE49BFFU
#define INK_WARNING 0xFFC857FFU
#define INK_ERROR 0xFF6B7AFFU

enum { MARGIN = 16, PADDING = 14 };

typedef struct pen {
  qv_engine *engine;
  float unit;          // game pixels to a point
  float width, height; // of the screen
  float opacity;
} pen;

typedef struct area {
  float x, y, width, height;
} area;

static inline bool area_has(area a, float x, float y) {
  return x >= a.x && x < a.x + a.width && y >= a.y && y < a.y + a.height;
}

pen pen_for_frame(qv_engine *engine, float pixel_scale);

void pen_rect(const pen *p, float x, float y, float width, float height, uint32_t color);
float pen_width(const pen *p, const char *text, float size);
float pen_text(const pen *p, const char *text, float x, float y, float size,
               uint32_t color); // width

// A formatted text that ends at `right`.
PRINTF_LIKE(6)
void pen_right(const pen *p, float right, float y, float size, uint32_t color, const char *format,
               ...);

// Text broken into at most `most_lines` lines of a given width.
typedef struct paragraph {
  const char *text;
  float width, size;
  int most_lines;
  uint32_t color;
} paragraph;

// Moves the block's first line into `line`. It breaks after a space if it can.
enum { PEN_LINE_BYTES = 320 };
void pen_take_line(const pen *p, paragraph *block, char line[PEN_LINE_BYTES]);

float pen_height(const pen *p, paragraph block);
float pen_paragraph(const pen *p, paragraph block, float x, float y); // returns its height
