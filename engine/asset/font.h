// A typeface. Its measures are in ems and unhinted, so they hold at every size and on every screen.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

typedef struct font font;

// The file's name and data must outlive the font.
asset_status font_open(heap *system, const qv_file *file, font **opened, error *failure);
void font_close(font *f); // accepts NULL

double font_ascent(const font *f);
double font_line_height(const font *f);
bool font_is_pixel_font(const font *f); // its letters are made of squares

uint32_t font_glyph(const font *f, uint32_t codepoint); // 0 is the glyph for a missing one
double font_kerning(const font *f, uint32_t left, uint32_t right); // from the old `kern` table

// Around a glyph's ink, from the pen, with y down.
typedef struct ink_box {
  double left, top, right, bottom;
} ink_box;

ink_box font_ink(const font *f, uint32_t glyph);

// HarfBuzz's view of the font, and the lengths that it gives, in ems.
struct hb_font_t *font_shaper(const font *f);
double font_ems(const font *f, long units);

// In pixels.
typedef struct glyph_style {
  float size;    // of an em
  float shift;   // of the pen, to the right
  float outline; // by which the glyph is grown all round
} glyph_style;

// Coverage from 0 to 255, which lasts until the next glyph is rendered.
typedef struct glyph_bitmap {
  const uint8_t *coverage;
  int width, height, pitch;
  int left, top; // from the pen on the baseline, with y down
} glyph_bitmap;

asset_status font_render(font *f, uint32_t glyph, glyph_style style, glyph_bitmap *image,
                         error *failure);
