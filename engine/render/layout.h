// Breaks a label into lines, and shapes them one after another. What it gives depends on the label
// alone, so a tick may ask.
#pragma once

#include "render/shaping.h"
#include "render/style.h"

// It starts zeroed but for what its shaper needs.
typedef struct layout {
  shaper line; // holds the current line's glyphs
  const label *text;
  const char *rest; // after the current paragraph; NULL after the last
  uint32_t next;    // the character that starts the next line
  buffer advances, breaks;
  bool starved;
} layout;

void layout_begin(layout *l, const label *text);
bool layout_next_line(layout *l); // false after the last, or once it has `starved` of memory

double layout_line_height(const layout *l); // in pixels
text_extent layout_measure(layout *l, const label *text);

void layout_free(layout *l);
