#include "drawing.h"

#include "asset/fonts.h"

static label label_of(const char *text, float size) {
  return (label){.text = text, .length = strlen(text), .x = 100, .y = 50, .size = size};
}

static text_extent measure(drawing *d, const char *text, float size) {
  label l = label_of(text, size);
  return layout_measure(&d->canvas->painter.layout, &l);
}

static const qv_draw_list *draw(drawing *d, label text, float pixel_scale) {
  begin(d, pixel_scale);
  paint_text(&d->canvas->painter, &DEFAULT_STYLE, &text);
  return finish(d);
}

static void measures_follow_size_and_lines_alone(void **state) {
  drawing *d = *state;
  text_extent one = measure(d, "Arrow 화살", 24);
  assert_true(one.width > 80 && one.width < 160 && one.height >= 24 && one.height < 32);
  draw(d, label_of("Arrow 화살", 24), 2.7f);
  text_extent two = measure(d, "i\r\nArrow 화살", 48);
  assert_true(two.width == 2 * one.width && two.height == 4 * one.height);
  assert_true(measure(d, "", 24).width == 0);
}

static void every_latin_letter_and_hangul_syllable_has_a_glyph(void **state) {
  drawing *d = *state;
  const uint32_t ranges[][2] = {{0x20, 0x7E}, {0xA0, 0x24F}, {0x1EA0, 0x1EF9}, {0xAC00, 0xD7A3}};
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    for (uint32_t code = ranges[i][0]; code <= ranges[i][1]; code++)
      assert_true(fonts_find_character(assets_fonts(d->assets), 0, code, &(uint32_t){0}));
}

static void fallback_glyphs_match_the_size_of_the_rest(void **state) {
  drawing *d = *state;
  assert_float_equal(measure(d, "Ö", 100).width, measure(d, "O", 100).width, 8);
  float plain = draw(d, label_of("O", 100), 1)->quads->axis_x;
  assert_float_equal(draw(d, label_of("Ö", 100), 1)->quads->axis_x, plain, 4);
}

static void pairs_are_kerned(void **state) {
  drawing *d = *state;
  assert_true(measure(d, "AV", 100).width <
              measure(d, "A", 100).width + measure(d, "V", 100).width);
}

static void ink_stays_in_the_measured_box_at_each_alignment(void **state) {
  drawing *d = *state;
  label text = label_of("Hg 한글\nx", 20);
  text_extent box = layout_measure(&d->canvas->painter.layout, &text);
  for (text.align = ALIGN_LEFT; text.align <= ALIGN_RIGHT; text.align++) {
    assert_int_equal(draw(d, text, 1)->quad_count, 5);
    double left = text.x - box.width * text.align / 2, inside = 0, outside = 0;
    for (int y = 30; y < 120; y++) {
      for (int x = 0; x < 200; x++) {
        bool within = x + 1 > left && x < left + box.width && y >= 50 && y < 50 + box.height;
        *(within ? &inside : &outside) += ink_at(d, x + 0.5, y + 0.5);
      }
    }
    assert_true(inside > 150 && outside < 1);
  }
}

static void texels_lie_on_device_pixels(void **state) {
  drawing *d = *state;
  label text = label_of("W", 17);
  text.x = text.y = 10.3f;
  const qv_quad *q = draw(d, text, 1.5f)->quads;
  float left = (q->x - q->axis_x) * 1.5f, top = (q->y - q->axis_x * q->aspect) * 1.5f;
  float texels =
      (float)((q->u1 - q->u0) * atlas_texture(assets_atlas(d->assets), 0)->width) / UINT16_MAX;
  assert_float_equal(left, roundf(left), 1e-3);
  assert_float_equal(top, roundf(top), 1e-3);
  assert_float_equal(texels, 2 * q->axis_x * 1.5f, 0.05);
}

static void broken_utf8_costs_no_good_character(void **state) {
  drawing *d = *state;
  const char *broken[] = {"\xFF"
                          "A",
                          "\x80"
                          "A",
                          "\xED\x95"
                          "A",
                          "\xC0\x80"
                          "A",
                          "\xED\xA0\x80"
                          "A",
                          "A\xF0\x9F"};
  double expected = measure(d,
                            "\uFFFD"
                            "A",
                            24)
                        .width;
  for (size_t i = 0; i < COUNT_OF(broken); i++) {
    assert_true(measure(d, broken[i], 24).width == expected);
    assert_in_range(draw(d, label_of(broken[i], 24), 1)->quad_count, 1, 2);
  }
}

static void ever_changing_sizes_keep_the_cache_bounded(void **state) {
  drawing *d = *state;
  for (int frame = 0; frame < 200; frame++) {
    char text[] = {'W', (char)0xEA, (char)(0xB0 + frame % 16), (char)(0x80 + frame % 61), 'M', 0};
    const qv_draw_list *list = draw(d, label_of(text, 10 + (float)frame * 3), 1);
    assert_int_equal(list->quad_count, 3);
    assert_in_range(list->texture_count, 1, 10);
  }
}

static void repeated_text_allocates_and_uploads_nothing(void **state) {
  drawing *d = *state;
  draw(d, label_of("Level 6", 24), 1);
  uint64_t allocations = d->system.allocations;
  uint32_t revision = atlas_texture(assets_atlas(d->assets), 0)->revision;
  draw(d, label_of("Level 6", 24), 1);
  measure(d, "처음 보는 글자", 31);
  assert_int_equal(d->system.allocations, allocations);
  assert_int_equal(atlas_texture(assets_atlas(d->assets), 0)->revision, revision);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAWING_TEST(measures_follow_size_and_lines_alone),
      DRAWING_TEST(every_latin_letter_and_hangul_syllable_has_a_glyph),
      DRAWING_TEST(fallback_glyphs_match_the_size_of_the_rest),
      DRAWING_TEST(pairs_are_kerned),
      DRAWING_TEST(ink_stays_in_the_measured_box_at_each_alignment),
      DRAWING_TEST(texels_lie_on_device_pixels),
      DRAWING_TEST(broken_utf8_costs_no_good_character),
      DRAWING_TEST(ever_changing_sizes_keep_the_cache_bounded),
      DRAWING_TEST(repeated_text_allocates_and_uploads_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
