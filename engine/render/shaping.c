#include "render/shaping.h"

#include "base/text.h"

#include <hb.h>
#include <math.h>

enum { SPACES_PER_TAB = 4, USUAL_LENGTH = 256, FIRST_RIGHT_TO_LEFT = 0x590, FIRST_MARK = 0x300 };

void shaper_free(shaper *s) {
  hb_buffer_destroy(s->run);
  buffer_free(&s->codes);
  buffer_free(&s->characters);
  buffer_free(&s->glyphs);
}

// Room for usual texts is taken at once, so that a steady game asks for no more.
static bool reserve(shaper *s, buffer *space, size_t count, size_t size) {
  return buffer_reserve(s->system, space, (count < USUAL_LENGTH ? USUAL_LENGTH : count) * size);
}

static font *face_of(const shaper *s, uint32_t id) { return s->fonts->loaded[id].face; }

static hb_unicode_general_category_t category_of(uint32_t code) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

static bool is_mark(uint32_t code) {
  return code >= FIRST_MARK && (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                                category_of(code) == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK);
}

// Joiners, soft hyphens and variation selectors, which HarfBuzz hides.
static bool is_invisible(uint32_t code) {
  return (code >= 0xFE00 && code <= 0xFE0F) ||
         category_of(code) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

// In a stock font, the two as one letter would have another width.
static bool font_takes_mark(const shaper *s, uint32_t id, uint32_t letter, uint32_t mark) {
  const font *face = face_of(s, id);
  hb_codepoint_t both;
  return font_glyph(face, mark) ||
         (id >= STOCK_FONT_COUNT &&
          hb_unicode_compose(hb_unicode_funcs_get_default(), letter, mark, &both) &&
          font_glyph(face, both));
}

static void choose_font(shaper *s, uint32_t at, uint32_t wanted) {
  const uint32_t *codes = s->codes.data;
  character *c = (character *)s->characters.data + at;
  uint32_t code = codes[at], before = at ? c[-1].font : wanted, id = before;
  bool marks = at && is_mark(code);
  bool stays = (code >= 0x80 && before >= STOCK_FONT_COUNT && is_invisible(code)) ||
               (marks && font_takes_mark(s, before, codes[at - 1], code));
  if (!stays && !fonts_find_character(s->fonts, wanted, code, &id) && !s->missing)
    s->missing = code;
  c->font = (uint16_t)id;
  c->is_stray_mark = marks && (id != before || c[-1].is_stray_mark);
}

static bool is_shared_script(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

static hb_script_t script_of(uint32_t code) {
  return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

// Spaces, digits and punctuation go with the letters before them, or at the start with those after.
static void choose_scripts(shaper *s) {
  const uint32_t *codes = s->codes.data;
  character *all = s->characters.data;
  hb_script_t current = HB_SCRIPT_COMMON;
  for (uint32_t i = 0; i < s->count && is_shared_script(current); i++)
    current = script_of(codes[i]);
  for (uint32_t i = 0; i < s->count; i++) {
    hb_script_t own = script_of(codes[i]);
    if (!is_shared_script(own)) current = own;
    all[i].script = current;
  }
}

static bool runs_right_to_left(hb_script_t script) {
  return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

// A small part of Unicode's bidirectional algorithm. The first letter sets the paragraph's
// direction. Letters have their script's, and digits run to the right. What lies between two of
// those takes their direction if they agree, and otherwise the paragraph's.
static void choose_directions(shaper *s) {
  const uint32_t *codes = s->codes.data;
  character *all = s->characters.data;
  bool before = s->right_to_left = runs_right_to_left(all[0].script);
  for (uint32_t i = 0, undecided = 0; i <= s->count; i++) {
    bool here = s->right_to_left;
    if (i < s->count) {
      bool is_digit = category_of(codes[i]) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
      bool follows = undecided == i && is_mark(codes[i]);
      if (!is_digit && !follows && is_shared_script(script_of(codes[i]))) continue;
      here = all[i].right_to_left = !is_digit && runs_right_to_left(all[i].script);
    }
    for (; undecided < i; undecided++)
      all[undecided].right_to_left = before == here ? here : s->right_to_left;
    before = here;
    undecided = i + 1;
  }
}

bool shaper_read_paragraph(shaper *s, const char *text, const char *end, uint32_t wanted_font) {
  if (!reserve(s, &s->codes, (size_t)(end - text), sizeof(uint32_t)) ||
      !reserve(s, &s->characters, (size_t)(end - text), sizeof(character)))
    return false;
  bool may_turn = s->right_to_left = false;
  for (s->count = 0; text < end;) {
    uint32_t code = next_codepoint(&text, end);
    if (code < ' ' && code != '\t') continue;
    ((uint32_t *)s->codes.data)[s->count] = code == '\t' ? ' ' : code;
    ((character *)s->characters.data)[s->count] = (character){.is_tab = code == '\t'};
    choose_font(s, s->count++, wanted_font);
    may_turn |= code >= FIRST_RIGHT_TO_LEFT;
  }
  choose_scripts(s);
  if (may_turn) choose_directions(s);
  return true;
}

// Centres a mark on the ink of the glyph before it, and lifts it clear if it belongs above.
static void seat_stray_mark(const shaper *s, placed_glyph *mark) {
  const placed_glyph *base = mark - 1;
  ink_box own = font_ink(face_of(s, mark->font), mark->glyph);
  ink_box under = font_ink(face_of(s, base->font), base->glyph);
  mark->x = base->x + (under.left + under.right - own.left - own.right) / 2;
  if (own.bottom < 0) mark->y = fmin(base->y + under.top - own.bottom - 0.05, 0);
}

// Replays depend on what the stock fonts measure. So their kerning comes from the old table alone,
// whatever HarfBuzz's version, and they join or hide nothing that a script does not require.
static bool shape_run(shaper *s, uint32_t from, uint32_t to) {
  static const hb_feature_t plain[] = {{HB_TAG('k', 'e', 'r', 'n'), 0, 0, HB_FEATURE_GLOBAL_END},
                                       {HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END}};
  const character *all = s->characters.data, *first = all + from;
  const font *face = face_of(s, first->font);
  bool is_stock = first->font < STOCK_FONT_COUNT;
  hb_buffer_clear_contents(s->run);
  hb_buffer_set_flags(s->run, HB_BUFFER_FLAG_DO_NOT_INSERT_DOTTED_CIRCLE |
                                  (is_stock ? HB_BUFFER_FLAG_PRESERVE_DEFAULT_IGNORABLES : 0));
  hb_buffer_set_direction(s->run, first->right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  // In a script that runs the other way, HarfBuzz would turn digits round.
  bool against = first->right_to_left != runs_right_to_left(first->script);
  hb_buffer_set_script(s->run, against ? HB_SCRIPT_COMMON : first->script);
  hb_buffer_add_codepoints(s->run, s->codes.data, (int)s->count, from, (int)(to - from));
  hb_shape(font_shaper(face), s->run, plain, is_stock ? COUNT_OF(plain) : 0);
  unsigned count;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(s->run, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(s->run, NULL);
  if (!hb_buffer_allocation_successful(s->run) ||
      !reserve(s, &s->glyphs, (size_t)s->glyph_count + count, sizeof(placed_glyph)))
    return false;
  for (unsigned i = 0; i < count; i++, s->glyph_count++) {
    placed_glyph *g = (placed_glyph *)s->glyphs.data + s->glyph_count;
    *g = (placed_glyph){first->font, infos[i].codepoint, infos[i].cluster, 0, 0, 0};
    bool kerns = is_stock && s->glyph_count && g[-1].font == g->font && g[-1].glyph;
    double pen = s->width + (kerns ? font_kerning(face, g[-1].glyph, g->glyph) : 0);
    double next =
        pen + font_ems(face, places[i].x_advance) * (all[g->character].is_tab ? SPACES_PER_TAB : 1);
    g->x = pen + font_ems(face, places[i].x_offset);
    g->y = -font_ems(face, places[i].y_offset);
    g->advance = next - s->width;
    s->width = next;
    if (all[g->character].is_stray_mark && s->glyph_count && !first->right_to_left)
      seat_stray_mark(s, g);
  }
  return true;
}

typedef bool likeness_test(const character *a, const character *b);
typedef bool span_job(shaper *s, uint32_t from, uint32_t to);

// Splits the characters into spans of like ones, and does the job for each, from the left.
static bool each_span(shaper *s, uint32_t from, uint32_t to, bool backwards, likeness_test *alike,
                      span_job *job) {
  const character *all = s->characters.data;
  while (from < to) {
    uint32_t start = backwards ? to - 1 : from, end = start + 1;
    while (start > from && alike(all + start - 1, all + start)) start--;
    while (end < to && alike(all + end - 1, all + end)) end++;
    if (!job(s, start, end)) return false;
    *(backwards ? &to : &from) = backwards ? start : end;
  }
  return true;
}

static bool same_run(const character *a, const character *b) {
  return a->font == b->font && a->script == b->script;
}

static bool same_direction(const character *a, const character *b) {
  return a->right_to_left == b->right_to_left;
}

static bool shape_runs(shaper *s, uint32_t from, uint32_t to) {
  bool backwards = ((const character *)s->characters.data)[from].right_to_left;
  return each_span(s, from, to, backwards, same_run, shape_run);
}

// The stock font has kana and about half of the kanji, in a lighter weight than the font of the
// rest. So that a word has one weight, all are drawn from the latter, and keep their measures.
static void unify_east_asian_weight(shaper *s) {
  const font *complete = face_of(s, CJK_FONT);
  for (uint32_t i = 0; i < s->glyph_count; i++) {
    placed_glyph *g = (placed_glyph *)s->glyphs.data + i;
    uint32_t code = ((const uint32_t *)s->codes.data)[g->character];
    bool is_shared = (code >= 0x3041 && code <= 0x30FF) || (code >= 0x4E00 && code <= 0x9FFF);
    uint32_t glyph = is_shared && g->font == BUILT_IN_FONT ? font_glyph(complete, code) : 0;
    if (!glyph || g->glyph != font_glyph(face_of(s, BUILT_IN_FONT), code)) continue;
    *g = (placed_glyph){CJK_FONT, glyph,     g->character, g->x + (g->advance - 1) / 2,
                        g->y,     g->advance};
  }
}

bool shaper_shape_line(shaper *s, uint32_t from, uint32_t to) {
  if (!s->run) s->run = hb_buffer_create();
  s->glyph_count = 0;
  s->width = 0;
  if (!each_span(s, from, to, s->right_to_left, same_direction, shape_runs)) return false;
  unify_east_asian_weight(s);
  return true;
}
