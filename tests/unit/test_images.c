#include "game_folder.h"

#include "asset/cuts.h"
#include "asset/formats.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

static const uint8_t red_then_faint_blue[] = {255, 0, 0, 255, 0, 0, 255, 51};

static uint32_t load_image(game_folder *f, const char *name) {
  uint32_t id = 0;
  assert_int_equal(assets_load_sprite(f->assets, name, &id, &f->failure), ASSET_OK);
  return id;
}

static asset_status cut_strip(game_folder *f, uint32_t id, uint32_t frames, cut *cells) {
  return cuts_get(assets_cuts(f->assets), (cut_request){id, .slicing = {.frames = frames}}, cells,
                  &f->failure);
}

static cut strip_of(game_folder *f, const char *name, uint32_t frames) {
  cut cells;
  assert_int_equal(cut_strip(f, load_image(f, name), frames, &cells), ASSET_OK);
  return cells;
}

// Counted from the frame's corner, as 0xRRGGBBAA.
static uint32_t texel_of(game_folder *f, cut cells, int frame, int x, int y) {
  const qv_texture *page = atlas_texture(assets_atlas(f->assets), cells.texture);
  x += (int)((cells.top_lefts[frame] & UINT16_MAX) * (double)page->width / UINT16_MAX + 0.5);
  y += (int)((cells.top_lefts[frame] >> 16) * (double)page->height / UINT16_MAX + 0.5);
  const uint8_t *t = page->pixels + (ptrdiff_t)(y * page->width + x) * TEXEL_BYTES;
  return (uint32_t)t[0] << 24 | t[1] << 16 | t[2] << 8 | t[3];
}

static void assert_refused(game_folder *f, const char *name, asset_status status, const char *why) {
  uint32_t id;
  assert_int_equal(assets_load_sprite(f->assets, name, &id, &f->failure), status);
  assert_non_null(strstr(f->failure.text, name));
  assert_non_null(strstr(f->failure.text, why));
}

// Two pixels, spelt out because stb's JPEG writer overflows an int.
static void write_grey_jpeg(game_folder *f, const char *name) {
#define ZEROS "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
  static const char bytes[] = "\xFF\xD8"                                  // start
                              "\xFF\xDB\0\x43\0" ZEROS ZEROS ZEROS ZEROS  // quantisation
                              "\xFF\xC0\0\x0B\x08\0\1\0\2\1\1\x11\0"      // size
                              "\xFF\xC4\0\x14\0\1" ZEROS                  // DC codes
                              "\xFF\xC4\0\x14\x10\1" ZEROS                // AC codes
                              "\xFF\xDA\0\x08\1\1\0\0\x3F\0\x3F\xFF\xD9"; // one block, end
  write_file(f, name, bytes, sizeof bytes - 1);
}

static void each_format_loads_once(void **state) {
  game_folder *f = *state;
  stbi_write_png(path_in(f, "a.png"), 2, 1, 4, red_then_faint_blue, 0);
  stbi_write_bmp(path_in(f, "b.bmp"), 2, 1, 3, red_then_faint_blue);
  write_grey_jpeg(f, "c.jpg");
  const char *names[] = {"a.png", "b.bmp", "c.jpg"};
  for (uint32_t i = 0; i < 6; i++) {
    assert_int_equal(load_image(f, names[i % 3]), i % 3 + 1);
    assert_string_equal(sprites_name(assets_sprites(f->assets), i % 3 + 1), names[i % 3]);
    assert_true(strip_of(f, names[i % 3], 1).half_widths[0] == 1);
  }
  assert_null(sprites_name(assets_sprites(f->assets), 0));
  assert_null(sprites_name(assets_sprites(f->assets), 4));
}

static void pixels_are_premultiplied_and_frames_kept_apart(void **state) {
  game_folder *f = *state;
  stbi_write_png(path_in(f, "a.png"), 2, 1, 4, red_then_faint_blue, 0);
  cut whole = strip_of(f, "a.png", 1), frames = strip_of(f, "a.png", 2);
  assert_int_equal(texel_of(f, whole, 0, 0, 0), 0xFF0000FF);
  assert_int_equal(texel_of(f, whole, 0, 1, 0), 0x00003333);
  for (int i = 0; i < 9; i++) {
    assert_int_equal(texel_of(f, frames, 0, i % 3 - 1, i / 3 - 1), 0xFF0000FF);
    assert_int_equal(texel_of(f, frames, 1, i % 3 - 1, i / 3 - 1), 0x00003333);
  }
  assert_int_equal(cut_strip(f, 1, 3, &frames), ASSET_INVALID);
}

static void the_games_image_hides_the_stock_one(void **state) {
  game_folder *f = *state;
  stbi_write_png(path_in(f, "player.png"), 2, 1, 4, red_then_faint_blue, 0);
  assert_true(strip_of(f, "player.png", 1).half_widths[0] == 1);
  assert_true(strip_of(f, "arrow.png", 1).half_widths[0] > 1);
}

static void a_bad_image_is_named_and_can_be_mended(void **state) {
  game_folder *f = *state;
  static const uint8_t wide[MAX_IMAGE_SIDE + 1];
  stbi_write_png(path_in(f, "wide.png"), sizeof wide, 1, 1, wide, 0);
  write_text(f, "text.png", "hello");
  write_text(f, "cut.png", "\x89PNG\r\n\x1A\n");
  assert_refused(f, "absent.png", ASSET_MISSING, "cannot find");
  assert_refused(f, "text.png", ASSET_INVALID, "not a PNG");
  assert_refused(f, "cut.png", ASSET_INVALID, "damaged");
  assert_refused(f, "wide.png", ASSET_INVALID, "too large");
  stbi_write_png(path_in(f, "cut.png"), 2, 1, 4, red_then_faint_blue, 0);
  assert_int_equal(load_image(f, "cut.png"), 1);
}

static void all_images_together_have_a_limit(void **state) {
  game_folder *f = *state;
  stbi_write_png(path_in(f, "a.png"), 2, 1, 4, red_then_faint_blue, 0);
  assets_images(f->assets)->bytes = ((size_t)MAX_IMAGES_MIB << 20) - sizeof red_then_faint_blue;
  uint32_t id = load_image(f, "a.png");
  assert_refused(f, "./a.png", ASSET_INVALID, "images would take over 1024 MiB");
  cut cells;
  assert_int_equal(cut_strip(f, id, 2, &cells), ASSET_INVALID);
}

static void every_failed_allocation_is_reported(void **state) {
  game_folder *f = *state;
  stbi_write_png(path_in(f, "a.png"), 2, 1, 4, red_then_faint_blue, 0);
  for (heap system = {.fail_at = 1};; system = (heap){.fail_at = system.fail_at + 1}) {
    assets *a = assets_create(&system);
    uint32_t id;
    asset_status status =
        a ? files_open_path(assets_files(a), f->root, &f->failure) : ASSET_NO_MEMORY;
    if (status == ASSET_OK) status = assets_load_sprite(a, "a.png", &id, &f->failure);
    assets_destroy(a);
    bool refused = system.allocations >= system.fail_at;
    assert_int_equal(status, refused ? ASSET_NO_MEMORY : ASSET_OK);
    if (!refused) break;
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(each_format_loads_once),
      FOLDER_TEST(pixels_are_premultiplied_and_frames_kept_apart),
      FOLDER_TEST(the_games_image_hides_the_stock_one),
      FOLDER_TEST(a_bad_image_is_named_and_can_be_mended),
      FOLDER_TEST(all_images_together_have_a_limit),
      FOLDER_TEST(every_failed_allocation_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
