#include "game_folder.h"

#include "asset/cuts.h"
#include "asset/files.h"
#include "asset/fonts.h"
#include "asset/sounds.h"

#include <math.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

extern const qv_file font_files[], fallback_font_files[];

// Polls every 50 ms for `seconds`, on the test's own clock, and counts the reports.
static int reports(game_folder *f, double *now, double seconds) {
  int count = 0;
  for (int i = 0; i < seconds * 20; i++)
    count += watcher_poll(assets_files(f->assets), *now += 0.05);
  return count;
}

static void look_for(game_folder *f, const char *name) {
  qv_file file;
  files_read(assets_files(f->assets), name, &file, &f->failure);
}

static void each_finished_change_is_reported_once(void **state) {
  game_folder *f = *state;
  double now = 0;
  look_for(f, "main.lua");
  look_for(f, "later/module.lua");
  write_text(f, "unread.lua", "-- other");
  assert_int_equal(reports(f, &now, 3), 0);
  write_text(f, "main.lua", "-- main");
  assert_int_equal(reports(f, &now, 3), 0);
  write_text(f, "main.lua", "-- edited");
  assert_int_equal(reports(f, &now, 0.1), 1);
  assert_int_equal(mkdir(path_in(f, "later"), 0700), 0);
  write_text(f, "later/module.lua", "-- new");
  assert_int_equal(reports(f, &now, 0.1), 1);
  assert_int_equal(reports(f, &now, 3), 0);
}

static void an_unfinished_save_holds_the_others_back(void **state) {
  game_folder *f = *state;
  double now = 0;
  write_text(f, "other.lua", "-- other");
  look_for(f, "main.lua");
  look_for(f, "other.lua");
  write_text(f, "main.lua", "");
  write_text(f, "other.lua", "-- edited");
  assert_int_equal(reports(f, &now, 1), 0);
  assert_int_equal(remove(path_in(f, "main.lua")), 0);
  assert_int_equal(reports(f, &now, 1.5), 0);
  assert_int_equal(reports(f, &now, 3), 1);
}

static void count_complaint(void *user, const error *cause, const char *advice) {
  (void)advice;
  (void)cause;
  ++*(int *)user;
}

static int reload(game_folder *f) {
  int complaints = 0;
  assets_reload(f->assets, count_complaint, &complaints);
  return complaints;
}

static void write_image(game_folder *f, int width, int height, uint8_t grey) {
  uint8_t pixels[64 * 64];
  memset(pixels, grey, sizeof pixels);
  assert_true(stbi_write_bmp(path_in(f, "a.bmp"), width, height, 1, pixels));
}

static void images_keep_their_id_and_their_memory(void **state) {
  game_folder *f = *state;
  const atlas *pages = assets_atlas(f->assets);
  uint32_t id;
  write_image(f, 2, 2, 0);
  assert_int_equal(assets_load_sprite(f->assets, "a.bmp", &id, &f->failure), ASSET_OK);
  for (int i = 1; i <= 1000; i++) {
    int width = 2 + i / 2 % 32 * 2, height = 1 + i / 2 % 61;
    write_image(f, width, height, (uint8_t)i);
    assert_int_equal(reload(f), 0);
    assert_string_equal(assets_reloaded_at(f->assets, 0), "a.bmp");
    for (int frames = 1; frames <= 2; frames++) {
      cut cells;
      cut_request wanted = {id, .slicing = {.frames = (uint32_t)frames}};
      assert_int_equal(cuts_get(assets_cuts(f->assets), wanted, &cells, &f->failure), ASSET_OK);
      assert_int_equal(cells.half_widths[0] * 2, width / frames);
      assert_int_equal(cells.half_heights[0] * 2, height);
      const qv_texture *page = atlas_texture(pages, cells.texture);
      ptrdiff_t x = lround((cells.top_lefts[0] & UINT16_MAX) * (double)page->width / UINT16_MAX);
      ptrdiff_t y = lround((cells.top_lefts[0] >> 16) * (double)page->height / UINT16_MAX);
      assert_int_equal(page->pixels[(y * page->width + x) * TEXEL_BYTES], (uint8_t)i);
    }
  }
  assert_int_equal(pages->page_count, 3);
}

static void copy_stock(game_folder *f, const char *stock, const char *name) {
  qv_file file;
  files none = {0};
  assert_int_equal(files_read_asset(&none, stock, &file, &f->failure), ASSET_OK);
  write_file(f, name, file.data, file.size);
}

static void sounds_and_fonts_are_replaced_unless_broken(void **state) {
  game_folder *f = *state;
  uint32_t sound, face;
  write_file(f, "a.ttf", font_files[0].data, font_files[0].size);
  assert_int_equal(assets_load_sound(f->assets, "select.wav", &sound, &f->failure), ASSET_OK);
  assert_int_equal(assets_load_font(f->assets, "a.ttf", &face, &f->failure), ASSET_OK);
  const qv_sound_file *heard = sounds_file(assets_sounds(f->assets), sound);
  double ascent = font_ascent(assets_font(f->assets, face));

  write_text(f, "select.wav", "broken");
  write_text(f, "a.ttf", "broken");
  assert_int_equal(reload(f), 2);
  assert_null(assets_reloaded_at(f->assets, 0));
  assert_int_equal(reload(f), 0);
  assert_int_equal(heard->revision, 1);
  assert_true(font_ascent(assets_font(f->assets, face)) == ascent);

  copy_stock(f, "explode.wav", "select.wav");
  write_file(f, "a.ttf", fallback_font_files[0].data, fallback_font_files[0].size);
  assert_int_equal(reload(f), 0);
  assert_string_equal(assets_reloaded_at(f->assets, 1), "a.ttf");
  assert_int_equal(heard->revision, 2);
  assert_true(font_ascent(assets_font(f->assets, face)) != ascent);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(each_finished_change_is_reported_once),
      FOLDER_TEST(an_unfinished_save_holds_the_others_back),
      FOLDER_TEST(images_keep_their_id_and_their_memory),
      FOLDER_TEST(sounds_and_fonts_are_replaced_unless_broken),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
