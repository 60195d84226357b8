// Turns a paragraph's characters into placed glyphs, through HarfBuzz. Lengths are in ems.
#pragma once

#include "asset/fonts.h"

typedef struct character {
  uint32_t script; // HarfBuzz's
  uint16_t font;
  bool is_tab, right_to_left;
  bool is_stray_mark; // its letter is in another font
} character;

typedef struct placed_glyph {
  uint32_t font, glyph;
  uint32_t character; // the first of those that it stands for
  double x, y;        // of its pen, from the line's start on the baseline
  double advance;
} placed_glyph;

// It starts zeroed but for `system` and `fonts`.
typedef struct shaper {
  heap *system;
  const fonts *fonts;
  struct hb_buffer_t *run;
  buffer codes, characters; // of the paragraph, without control characters
  uint32_t count;
  bool right_to_left;
  uint32_t missing; // a character that no font has, or 0
  buffer glyphs;    // of the line, from left to right
  uint32_t glyph_count;
  double width;
} shaper;

// These two return false when memory is short.
bool shaper_read_paragraph(shaper *s, const char *text, const char *end, uint32_t wanted_font);
bool shaper_shape_line(shaper *s, uint32_t from, uint32_t to);

void shaper_free(shaper *s);
