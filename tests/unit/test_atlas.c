#include "asset/atlas.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static region fill(atlas *a, page_use use, int width, int height, int value) {
  region place;
  assert_true(atlas_place(a, use, width, height, &place));
  for (int y = 0; y < height; y++)
    memset(atlas_texel(a, place, 0, y), value, (size_t)width * TEXEL_BYTES);
  atlas_commit(a, place);
  return place;
}

static void assert_padded_with(const atlas *a, region place, int value) {
  const qv_texture *page = atlas_texture(a, place.page);
  assert_in_range(place.x, 1, page->width - place.width - 1);
  assert_in_range(place.y, 1, page->height - place.height - 1);
  int wrong = 0;
  for (int y = -1; y <= place.height; y++)
    for (int x = -1; x <= place.width; x++) wrong += *atlas_texel(a, place, x, y) != value;
  assert_int_equal(wrong, 0);
}

static void regions_and_their_padding_never_overlap(void **state) {
  (void)state;
  atlas a = {.system = &(heap){0}};
  random_stream stream = random_seeded(1);
  region places[250];
  for (int i = 0; i < 250; i++) {
    int width = 1 + (int)random_up_to(&stream, 200), height = 1 + (int)random_up_to(&stream, 200);
    places[i] = fill(&a, PAGE_LASTING, width, height, i + 1);
  }
  for (int i = 0; i < 250; i++) assert_padded_with(&a, places[i], i + 1);
  assert_in_range(a.page_count, 3, 5);
  atlas_free(&a);
}

static void a_large_picture_has_its_own_page(void **state) {
  (void)state;
  atlas a = {.system = &(heap){0}};
  region large = fill(&a, PAGE_LASTING, 1500, 40, 1), small = fill(&a, PAGE_LASTING, 4, 4, 2);
  assert_int_not_equal(large.page, small.page);
  assert_padded_with(&a, large, 1);
  assert_null(atlas_texture(&a, 2));
  atlas_free(&a);
}

static void emptying_the_cache_reuses_its_pages_and_spares_images(void **state) {
  (void)state;
  atlas a = {.system = &(heap){0}};
  region image = fill(&a, PAGE_LASTING, 8, 8, 1), old = fill(&a, PAGE_CACHE, 900, 900, 2);
  uint32_t revision = atlas_texture(&a, old.page)->revision;
  atlas_empty_cache(&a);
  assert_int_equal(atlas_cache_pages(&a), 0);
  assert_int_equal(fill(&a, PAGE_CACHE, 900, 900, 3).page, old.page);
  assert_int_not_equal(atlas_texture(&a, old.page)->revision, revision);
  fill(&a, PAGE_LASTING, 8, 8, 4);
  assert_padded_with(&a, image, 1);
  atlas_free(&a);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(regions_and_their_padding_never_overlap),
      cmocka_unit_test(a_large_picture_has_its_own_page),
      cmocka_unit_test(emptying_the_cache_reuses_its_pages_and_spares_images),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
