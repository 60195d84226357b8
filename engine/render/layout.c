#include "render/layout.h"

#include <linebreak.h>
#include <string.h>

void layout_free(layout *l) {
  shaper_free(&l->line);
  buffer_free(&l->advances);
  buffer_free(&l->breaks);
}

void layout_begin(layout *l, const label *text) {
  l->text = text;
  l->rest = text->text;
  l->next = l->line.count = l->line.missing = 0;
  l->starved = false;
}

static bool is_hangul(uint32_t code) { return code >= 0xAC00 && code <= 0xD7A3; }
static bool is_space(uint32_t code) { return code == ' ' || code == 0x3000; }

static bool is_in_word(uint32_t code) {
  return is_hangul(code) || (code >= '0' && code <= '9') || ((code | ' ') - 'a') < 26;
}

// Finds what each character adds to a line's width, and after which ones a line may end.
// A character inside a cluster, such as a mark, has NaN for its advance.
static bool prepare_breaks(layout *l) {
  const shaper *s = &l->line;
  if (!buffer_reserve(s->system, &l->advances, s->count * sizeof(double)) ||
      !buffer_reserve(s->system, &l->breaks, s->count))
    return false;
  double *advances = l->advances.data;
  for (uint32_t i = 0; i < s->count; i++) advances[i] = NAN;
  for (uint32_t i = 0; i < s->glyph_count; i++) {
    const placed_glyph *g = (const placed_glyph *)s->glyphs.data + i;
    if (((const character *)s->characters.data)[g->character].is_stray_mark) continue;
    double *sum = &advances[g->character];
    *sum = isnan(*sum) ? g->advance : *sum + g->advance;
  }
  const uint32_t *codes = s->codes.data;
  char *breaks = l->breaks.data;
  set_linebreaks_utf32(codes, s->count, "ja-strict", breaks);
  // Unicode would break Korean between any two syllables, but its readers expect whole words.
  for (uint32_t i = 0; i + 1 < s->count; i++)
    if (is_in_word(codes[i]) && is_in_word(codes[i + 1])) breaks[i] = LINEBREAK_NOBREAK;
  return true;
}

// In ems. The slack lets a text fit the width that it measured.
static double room(const layout *l) {
  return l->text->width > 0 ? (double)l->text->width / l->text->size * (1 + 1e-6) : INFINITY;
}

// Where the line that starts at l->next ends. A word that is too long for any line is split.
static uint32_t find_break(const layout *l, double limit) {
  const uint32_t *codes = l->line.codes.data;
  const double *advances = l->advances.data;
  const char *breaks = l->breaks.data;
  double width = 0;
  for (uint32_t i = l->next, word = 0; i < l->line.count; i++) {
    if (isnan(advances[i])) continue;
    if (i > l->next && breaks[i - 1] <= LINEBREAK_ALLOWBREAK) word = i;
    width += advances[i];
    if (width > limit && i > l->next && !is_space(codes[i])) return word ? word : i;
  }
  return l->line.count;
}

// Shaped alone, a line can lose some kerning and come out wider, and is then broken again.
static bool shape_wrapped_line(layout *l) {
  const uint32_t *codes = l->line.codes.data;
  uint32_t end = 0;
  double limit = room(l);
  for (;;) {
    uint32_t shorter = find_break(l, limit), inked = shorter;
    if (shorter == end) break;
    end = shorter;
    while (inked > l->next && is_space(codes[inked - 1])) inked--;
    if (!shaper_shape_line(&l->line, l->next, inked)) return false;
    if (l->line.width <= room(l)) break;
    limit -= l->line.width - room(l) + 0.01;
  }
  l->next = end;
  return true;
}

static bool shape_paragraph(layout *l) {
  const char *start = l->rest, *end = l->text->text + l->text->length;
  const char *newline = memchr(start, '\n', (size_t)(end - start));
  l->rest = newline ? newline + 1 : NULL;
  if (!shaper_read_paragraph(&l->line, start, newline ? newline : end, l->text->font) ||
      !shaper_shape_line(&l->line, 0, l->line.count))
    return false;
  bool fits = l->line.width <= room(l);
  l->next = fits ? l->line.count : 0;
  return fits || (prepare_breaks(l) && shape_wrapped_line(l));
}

bool layout_next_line(layout *l) {
  bool wraps = l->next < l->line.count;
  if (!wraps && !l->rest) return false;
  l->starved = !(wraps ? shape_wrapped_line(l) : shape_paragraph(l));
  return !l->starved;
}

static double own_line_height(const layout *l) {
  return font_line_height(l->line.fonts->loaded[l->text->font].face);
}

double layout_line_height(const layout *l) {
  return l->text->line_height > 0 ? l->text->line_height : own_line_height(l) * l->text->size;
}

text_extent layout_measure(layout *l, const label *text) {
  double widest = 0;
  uint32_t lines = 0;
  for (layout_begin(l, text); layout_next_line(l); lines++) widest = fmax(widest, l->line.width);
  double height = text->line_height > 0 ? (double)lines * text->line_height
                                        : lines * own_line_height(l) * text->size;
  return (text_extent){widest * text->size, height};
}
