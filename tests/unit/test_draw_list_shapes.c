#include "base/maths.h"
#include "drawing.h"

// Along a ray from the origin: the total ink, and how many pixels are only partly covered.
typedef struct crossing {
  double ink, soft;
} crossing;

static crossing cross(const drawing *d, double angle, double from, double to) {
  crossing sum = {0};
  for (int step = 0; step < (to - from) * 8; step++) {
    double distance = from + (step + 0.5) / 8;
    double ink = ink_at(d, distance * cos(angle), distance * sin(angle));
    assert_true(ink < 1.001);
    sum.ink += ink / 8;
    sum.soft += (ink > 0.05 && ink < 0.95) / 8.0;
  }
  return sum;
}

static void discs_of_any_size_have_a_true_and_smooth_edge(void **state) {
  drawing *d = *state;
  const float radii[] = {3, 6.5f, 40, 70, 320, 900};
  for (size_t i = 0; i < COUNT_OF(radii); i++) {
    begin(d, 1);
    paint_circle(&d->canvas->painter, &DEFAULT_STYLE, 0, 0, radii[i], INFINITY);
    finish(d);
    for (int ray = 0; ray < 12; ray++) {
      crossing edge = cross(d, 0.1 + ray * 0.53, 0, radii[i] + 5);
      assert_float_equal(edge.ink, radii[i], 0.15);
      assert_true(edge.soft > 0.5 && edge.soft < 2.2);
    }
  }
}

static void rings_keep_their_thickness_astride_the_radius(void **state) {
  drawing *d = *state;
  const float rings[][2] = {{10, 2}, {50, 20}, {320, 1}, {320, 4}, {5000, 2}};
  for (size_t i = 0; i < COUNT_OF(rings); i++) {
    float radius = rings[i][0], thickness = rings[i][1];
    begin(d, 1);
    paint_circle(&d->canvas->painter, &DEFAULT_STYLE, 0, 0, radius, thickness);
    finish(d);
    assert_true(ink_at(d, 1, 1) == 0);
    for (int ray = 0; ray < 12; ray++) {
      double angle = 0.1 + ray * 0.53, reach = thickness / 2 + 3;
      assert_float_equal(cross(d, angle, radius - reach, radius).ink, thickness / 2, 0.5);
      assert_float_equal(cross(d, angle, radius - reach, radius + reach).ink, thickness, 0.5);
    }
  }
}

static void lines_are_smooth_and_end_at_their_points(void **state) {
  drawing *d = *state;
  const float thicknesses[] = {0.5f, 1, 7, 160};
  double angle = atan2(30, 40);
  for (size_t i = 0; i < COUNT_OF(thicknesses); i++) {
    begin(d, 1);
    paint_line(&d->canvas->painter, &DEFAULT_STYLE, -40, -30, 40, 30, thicknesses[i]);
    finish(d);
    crossing side = cross(d, angle + PI / 2 + 1e-3, -90, 90);
    assert_float_equal(side.ink, thicknesses[i], 0.15);
    assert_true(side.soft > 1);
    if (thicknesses[i] > 1) assert_float_equal(cross(d, angle + 1e-3, 0, 60).ink, 50, 0.15);
  }
}

static void a_rectangles_outline_lies_inside_it(void **state) {
  drawing *d = *state;
  begin(d, 1);
  paint_rect(&d->canvas->painter, &DEFAULT_STYLE, 2, 3, 10, 8, 2);
  paint_rect(&d->canvas->painter, &DEFAULT_STYLE, 10, 9, -6, -4,
             INFINITY); // the hole, from its far corner
  assert_int_equal(finish(d)->quad_count, 5);
  for (int y = 0; y < 14; y++) {
    for (int x = 0; x < 14; x++) {
      bool inside = x >= 2 && x < 12 && y >= 3 && y < 11;
      assert_float_equal(ink_at(d, x + 0.5, y + 0.5), inside, 1e-3);
    }
  }
}

static void absurd_sizes_are_harmless(void **state) {
  drawing *d = *state;
  const float sizes[] = {0, 1e-40f, 1e-6f, 1e9f, 3e38f};
  begin(d, 3);
  for (size_t i = 0; i < 25; i++) {
    float a = sizes[i % 5], b = sizes[i / 5];
    paint_circle(&d->canvas->painter, &DEFAULT_STYLE, 0, 0, a, b);
    paint_line(&d->canvas->painter, &DEFAULT_STYLE, -a, -a, a, a, b);
    paint_rect(&d->canvas->painter, &DEFAULT_STYLE, -a, 0, a, a, b);
    paint_text(&d->canvas->painter, &DEFAULT_STYLE,
               &(label){"W", 1, a, a, b, .align = ALIGN_CENTER});
  }
  assert_in_range(finish(d)->texture_count, 1, 8);
}

static void many_large_rings_in_one_frame_still_draw(void **state) {
  drawing *d = *state;
  begin(d, 1);
  for (int i = 0; i < 100; i++)
    paint_circle(&d->canvas->painter, &DEFAULT_STYLE, 0, 0, 500, 20 + (float)i * 2);
  assert_in_range(finish(d)->texture_count, 1, 30);
  assert_float_equal(ink_at(d, 300, 400), 100, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DRAWING_TEST(discs_of_any_size_have_a_true_and_smooth_edge),
      DRAWING_TEST(rings_keep_their_thickness_astride_the_radius),
      DRAWING_TEST(lines_are_smooth_and_end_at_their_points),
      DRAWING_TEST(a_rectangles_outline_lies_inside_it),
      DRAWING_TEST(absurd_sizes_are_harmless),
      DRAWING_TEST(many_large_rings_in_one_frame_still_draw),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
