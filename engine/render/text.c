#include "render/painter.h"

#include "asset/fonts.h"
#include "base/text.h"

#include <string.h>

enum { SPACES_PER_TAB = 4 };

// In device pixels an em. Up to the first, glyphs are made to match the screen's pixels. Larger
// ones come in steps and are stretched a little, and past the last they are only enlarged.
enum { LARGEST_EXACT_SIZE = 64, LARGEST_SIZE = 512, STEPS_PER_DOUBLING = 8, CROWDED_SIZE = 32 };

// Walks along one line, in ems.
typedef struct pen {
  assets *source;
  uint32_t wanted_font;
  const char *at, *end;
  uint32_t font, glyph;
  double left, right; // of that glyph's advance
} pen;

static pen pen_at(assets *source, const char *start, const label *text) {
  const char *end = text->text + text->length,
             *newline = memchr(start, '\n', (size_t)(end - start));
  return (pen){
      .source = source, .wanted_font = text->font, .at = start, .end = newline ? newline : end};
}

// The built-in font stands in where the wanted one has no glyph.
static void choose_glyph(pen *line, uint32_t code) {
  line->font = line->wanted_font;
  line->glyph = font_glyph(assets_font(line->source, line->font), code);
  if (line->glyph) return;
  line->font = BUILT_IN_FONT;
  line->glyph = font_glyph(assets_font(line->source, line->font), code);
}

static bool next_glyph(pen *line) {
  while (line->at < line->end) {
    uint32_t code = next_codepoint(&line->at, line->end);
    if (code < ' ' && code != '\t') continue;
    pen before = *line;
    choose_glyph(line, code == '\t' ? ' ' : code);
    const font *face = assets_font(line->source, line->font);
    bool kerns = before.glyph && before.font == line->font;
    line->left = line->right + (kerns ? font_kerning(face, before.glyph, line->glyph) : 0);
    line->right =
        line->left + font_advance(face, line->glyph) * (code == '\t' ? SPACES_PER_TAB : 1);
    return true;
  }
  return false;
}

static bool next_line(pen *line, const label *text) {
  if (line->end == text->text + text->length) return false;
  *line = pen_at(line->source, line->end + 1, text);
  return true;
}

static double line_width(pen line) {
  while (next_glyph(&line)) continue;
  return line.right;
}

text_extent text_measure(assets *source, const label *text) {
  const font *face = assets_font(source, text->font);
  double widest = 0;
  size_t lines = 0;
  pen line = pen_at(source, text->text, text);
  do {
    widest = fmax(widest, line_width(line));
    lines++;
  } while (next_line(&line, text));
  return (text_extent){widest * text->size, (double)lines * font_line_height(face) * text->size};
}

// How a label's glyphs meet the screen.
typedef struct raster {
  float size;  // texels an em
  float texel; // the length of one
  bool snaps;  // texels lie exactly on device pixels
} raster;

static raster raster_for(const painter *p, const style *look, float size) {
  float density = painter_density(p, look), pixels = size * density;
  if (p->stamps.crowded) return (raster){CROWDED_SIZE, size / CROWDED_SIZE, false};
  if (pixels >= 4 && pixels <= LARGEST_EXACT_SIZE && look->space == SPACE_SCREEN)
    return (raster){roundf(pixels * 2) / 2, 1 / density, true};
  float step = ceilf(log2f(pixels) * STEPS_PER_DOUBLING) / STEPS_PER_DOUBLING;
  float texels = roundf(fminf(fmaxf(exp2f(step), 1), LARGEST_SIZE));
  return (raster){texels, size / texels, false};
}

static void paint_glyph(painter *p, const style *look, raster grid, const pen *line, double x,
                        double baseline) {
  glyph_request wanted = {.font = line->font, .glyph = line->glyph, .size = grid.size};
  if (grid.snaps) {
    double column = round(x / grid.texel * GLYPH_SHIFTS) / GLYPH_SHIFTS, whole = floor(column);
    wanted.shift = (int)((column - whole) * GLYPH_SHIFTS);
    x = whole * grid.texel;
    baseline = round(baseline / grid.texel) * grid.texel;
  }
  stamp s;
  font *face = assets_font(p->assets, line->font);
  if (!painter_check(p, stamps_glyph(&p->stamps, face, wanted, &s, &p->failure))) return;
  float half_width = s.width / 2 * grid.texel, half_height = s.height / 2 * grid.texel;
  paint_quad(p, look, s.texture, s.box,
             (placement){(float)x + s.left * grid.texel + half_width,
                         (float)baseline + s.top * grid.texel + half_height, half_width,
                         half_height, 1, 0});
}

void paint_text(painter *p, const style *look, const label *text) {
  if (!(text->size > 0)) return;
  const font *face = assets_font(p->assets, text->font);
  raster grid = raster_for(p, look, text->size);
  double baseline = text->y + font_ascent(face) * text->size;
  pen line = pen_at(p->assets, text->text, text);
  do {
    double start = 0;
    if (text->align != ALIGN_LEFT)
      start = -line_width(line) / (text->align == ALIGN_CENTER ? 2 : 1);
    while (p->status == ASSET_OK && next_glyph(&line))
      paint_glyph(p, look, grid, &line, text->x + (start + line.left) * text->size, baseline);
    baseline += font_line_height(face) * text->size;
  } while (next_line(&line, text));
}
