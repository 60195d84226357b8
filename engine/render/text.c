// Painting the glyphs that layout.h has placed.
#include "render/painter.h"

// In device pixels an em. Up to the first, glyphs are made to match the screen's pixels. Larger
// ones come in steps and are stretched a little, and past the last they are only enlarged.
enum { LARGEST_EXACT_SIZE = 64, LARGEST_SIZE = 512, CROWDED_SIZE = 32 };
enum { STEPS_PER_DOUBLING = 8, GROWING_STEPS_PER_DOUBLING = 3 };

// How a label's glyphs meet the screen.
typedef struct raster {
  float size;  // texels an em
  float texel; // the length of one
  bool snaps;  // texels lie exactly on device pixels
} raster;

static uint64_t hash_of(const label *text) {
  uint64_t hash = text->font;
  for (size_t i = 0; i < text->length; i++)
    hash = (hash ^ (uint8_t)text->text[i]) * 0x9E3779B97F4A7C15U + 1;
  return hash;
}

static void remember(painter *p, uint64_t key) {
  key_map *seen = &p->labels[0];
  if (key_map_find(seen, key)) return;
  if (key_map_reserve(seen))
    key_map_add(seen, key, "");
  else
    painter_check(p, asset_no_memory(&p->failure));
}

// Whether the last tick's frame had this text, but not at this size. Glyphs made to measure would
// then be shown only once.
static bool is_growing(painter *p, const label *text) {
  uint64_t words = hash_of(text), sized = words + 1 + (uint64_t)fmin(text->size * 1024.0, 1e15);
  remember(p, words);
  remember(p, sized);
  return key_map_find(&p->labels[1], words) && !key_map_find(&p->labels[1], sized);
}

static raster raster_for(painter *p, const style *look, const label *text) {
  float size = text->size, density = painter_density(p, look), pixels = size * density;
  if (p->stamps.crowded) return (raster){CROWDED_SIZE, size / CROWDED_SIZE, false};
  if (p->pixels && pixels >= 1 && pixels <= LARGEST_SIZE)
    return (raster){roundf(pixels), 1 / density, true};
  bool grows = is_growing(p, text);
  if (pixels >= 4 && pixels <= LARGEST_EXACT_SIZE && look->space == SPACE_SCREEN && !grows)
    return (raster){roundf(pixels * 2) / 2, 1 / density, true};
  float steps = grows ? GROWING_STEPS_PER_DOUBLING : STEPS_PER_DOUBLING;
  float step = ceilf(log2f(pixels) * steps) / steps;
  float texels = roundf(fminf(fmaxf(exp2f(step), 1), LARGEST_SIZE));
  return (raster){texels, size / texels, false};
}

static void paint_glyph(painter *p, const style *look, raster grid, glyph_request wanted, double x,
                        double baseline) {
  font *face = assets_font(p->assets, wanted.font);
  if (grid.snaps) {
    int shifts = font_is_pixel_font(face) ? 1 : GLYPH_SHIFTS;
    double column = floor(x / grid.texel * shifts + 0.5) / shifts, whole = floor(column);
    wanted.shift = (int)((column - whole) * GLYPH_SHIFTS);
    wanted.crisp = p->pixels && font_is_pixel_font(face);
    x = whole * grid.texel;
    baseline = floor(baseline / grid.texel + 0.5) * grid.texel;
  }
  stamp s;
  if (!painter_check(p, stamps_glyph(&p->stamps, face, wanted, &s, &p->failure))) return;
  float half_width = s.width / 2 * grid.texel, half_height = s.height / 2 * grid.texel;
  paint_quad(p, look, s.texture, s.box,
             (placement){(float)x + s.left * grid.texel + half_width,
                         (float)baseline + s.top * grid.texel + half_height, half_width,
                         half_height, 1, 0});
}

static void paint_lines(painter *p, const style *look, const label *text, raster grid,
                        float outline) {
  layout *l = &p->layout;
  layout_begin(l, text);
  // A pixel game's text moves in whole pixels, so that its letters keep their shapes and spacing.
  double x = painter_snap(p, text->x);
  double baseline =
      painter_snap(p, text->y) + font_ascent(assets_font(p->assets, text->font)) * text->size;
  // An outline would show through letters that are not opaque.
  glyph_request wanted = {
      .size = grid.size, .outline = outline / grid.texel, .hollow = outline > 0 && look->alpha < 1};
  while (p->status == ASSET_OK && layout_next_line(l)) {
    double start = text->align == ALIGN_LEFT ? 0 : -l->line.width * text->align / 2;
    const placed_glyph *g = l->line.glyphs.data;
    for (uint32_t i = 0; i < l->line.glyph_count && p->status == ASSET_OK; i++) {
      wanted.font = g[i].font;
      wanted.glyph = g[i].glyph;
      paint_glyph(p, look, grid, wanted, x + (start + g[i].x) * text->size,
                  baseline + g[i].y * text->size);
    }
    baseline += layout_line_height(l);
  }
  if (l->starved) painter_check(p, asset_no_memory(&p->failure));
}

void paint_text(painter *p, const style *look, const label *text) {
  if (!(text->size > 0)) return;
  raster grid = raster_for(p, look, text);
  if (text->outline > 0) {
    style dark = *look;
    dark.color = text->outline_color;
    paint_lines(p, &dark, text, grid, text->outline);
  }
  paint_lines(p, look, text, grid, 0);
}
