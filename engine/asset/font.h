// A typeface. Its measures are in ems and unhinted, so they hold at every size and on every screen.
#pragma once

#include "asset/status.h"
#include "base/heap.h"

#include <quiver/engine.h>

typedef struct font font;

// Coverage from 0 to 255, which lasts until the next glyph is rendered.
typedef struct glyph_bitmap {
  const uint8_t *coverage;
  int width, height, pitch;
  int left, top; // from the pen on the baseline, with y down
} glyph_bitmap;

// `fallback`, which may be NULL, supplies the glyphs that `file` lacks. The files' names and data
// must outlive the font.
asset_status font_open(heap *system, const qv_file *file, const qv_file *fallback, font **opened,
                       error *failure);
void font_close(font *f); // accepts NULL

double font_ascent(const font *f);
double font_line_height(const font *f);

uint32_t font_glyph(const font *f, uint32_t codepoint); // 0 is the glyph for a missing one
double font_advance(const font *f, uint32_t glyph);
double font_kerning(const font *f, uint32_t left, uint32_t right);

// At `size` pixels an em, with the pen `shift` of a pixel to the right.
asset_status font_render(font *f, uint32_t glyph, float size, float shift, glyph_bitmap *image,
                         error *failure);
