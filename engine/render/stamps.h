// Glyphs and antialiased shapes, drawn into the atlas at the size at which a screen shows them.
// They are a cache: between frames it is emptied once it has outgrown what a frame needs.
#pragma once

#include "asset/atlas.h"
#include "asset/font.h"
#include "asset/key_map.h"

typedef struct texture_box {
  uint16_t u0, v0, u1, v1;
} texture_box;

// A white picture, and where it lies in texels from its origin: the pen, or a shape's centre.
typedef struct stamp {
  uint32_t texture;
  texture_box box;
  float left, top, width, height;
} stamp;

typedef struct stamps {
  atlas *atlas;
  key_map made;
  uint32_t page_budget;
  bool just_emptied;
  bool crowded; // callers should ask for small stamps and enlarge them
} stamps;

typedef enum outline_kind { OUTLINE_ROUND, OUTLINE_SQUARE } outline_kind;

// In texels. A shape with a radius above WHOLE_SHAPE_RADIUS is stored as its bottom right quarter.
typedef struct stamp_shape {
  outline_kind kind;
  float radius;
  float thickness; // inward from the edge, in eighths of a texel at the finest; infinite to fill
} stamp_shape;

enum { WHOLE_SHAPE_RADIUS = 64, GLYPH_SHIFTS = 4 };

typedef struct glyph_request {
  uint32_t font, glyph;
  float size;    // texels an em, in halves at the finest
  int shift;     // to the right, in parts of a texel; below GLYPH_SHIFTS
  float outline; // in texels
  bool hollow;   // the glyph itself is cut out of its outline
  bool crisp;    // each texel is inked or clear
} glyph_request;

void stamps_init(stamps *cache, atlas *pages);
void stamps_free(stamps *cache);
void stamps_begin_frame(stamps *cache);
void stamps_forget(stamps *cache); // only between frames

// Stamps come in only some thicknesses, so that one that changes reuses them.
float rounded_thickness(float texels);

// A stamp holds until the next frame begins. A blank glyph's has no width.
asset_status stamps_shape(stamps *cache, stamp_shape form, stamp *out, error *failure);
asset_status stamps_glyph(stamps *cache, font *face, glyph_request wanted, stamp *out,
                          error *failure);
