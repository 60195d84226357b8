// Packing and loading zips through the public API.
#include "game_folder.h"
#include "hosting.h"

#include "runtime/engine.h"

extern const qv_file fallback_font_files[];

static void a_package_loads_from_bytes_that_are_then_freed(void **state) {
  game_folder *f = *state;
  write_text(f, "main.lua", "function game.on_update() game.quit(require('code')) end");
  write_text(f, "code.lua", "return 7");
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  assert_int_equal(qv_pack(engine, f->root, NULL, &package), QV_OK);
  assert_int_equal(package->file_count, 2);
  assert_string_equal(package->files[0].name, "code.lua");

  assert_int_equal(qv_load_zip(engine, NULL, 1), QV_ERROR_USAGE);
  for (size_t size = 0; size < package->size - strlen("Quiver game, format 1"); size++)
    assert_int_equal(qv_load_zip(engine, package->zip, size), QV_ERROR_FILE);
  assert_int_equal(qv_load_zip(engine, package->zip, package->size), QV_OK);
  assert_int_equal(qv_load_zip(engine, package->zip, package->size), QV_ERROR_USAGE);
  qv_package_free(package);
  assert_int_equal(qv_tick(engine), QV_QUIT);
  assert_int_equal(qv_game(engine)->exit_code, 7);
  qv_destroy(engine);
}

static void packing_survives_each_refused_allocation(void **state) {
  const game_folder *f = *state;
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  qv_status status;
  int refusals = 0;
  do {
    engine->services.system.fail_at = engine->services.system.allocations + ++refusals;
    status = qv_pack(engine, f->root, NULL, &package);
  } while (status == QV_ERROR_MEMORY && !package);
  assert_int_equal(status, QV_OK);
  assert_true(refusals > 4);
  qv_package_free(package);
  qv_destroy(engine);
}

static void a_package_lists_the_characters_of_strings_and_text_files(void **state) {
  game_folder *f = *state;
  write_text(f, "main.lua", "-- 주\nreturn function() return 'b\\u{D55C}' end");
  write_text(f, "words.json", "\\u00e9");
  write_file(f, "data.bin", "\xff\xeb\xa7\x90", 4);
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  OK(engine, qv_pack(engine, f->root, NULL, &package));
  const uint32_t expected[] = {'0', '9', 'b', 'e', 'u', 0xE9, 0xD55C};
  assert_int_equal(package->character_count, COUNT_OF(expected));
  assert_memory_equal(package->characters, expected, sizeof expected);
  qv_package_free(package);
  qv_destroy(engine);
}

static void files_in_memory_make_a_zip(void **state) {
  (void)state;
  const qv_file list[] = {{"empty", NULL, 0}, {"main.lua", "game.quit(3)", 12}};
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  REFUSED(qv_pack_files(engine, NULL, 1, &package));
  REFUSED(qv_pack_files(engine, list, 0, &package));
  REFUSED(qv_pack_files(engine, &(qv_file){"a", NULL, 1}, 1, &package));
  REFUSED(qv_pack_files(engine, list, 2, NULL));
  engine->services.system.fail_at = engine->services.system.allocations + 1;
  assert_int_equal(qv_pack_files(engine, list, 2, &package), QV_ERROR_MEMORY);
  assert_null(package);
  OK(engine, qv_pack_files(engine, list, 2, &package));
  qv_load_zip(engine, package->zip, package->size);
  assert_int_equal(qv_game(engine)->exit_code, 3);
  qv_package_free(package);
  qv_destroy(engine);
}

static void the_icon_is_fitted_into_a_square(void **state) {
  game_folder *f = *state;
  // Two pixels side by side, red and blue, as a BMP.
  const uint8_t image[62] = {'B',      'M',      62,        [10] = 54,  [14] = 40, [18] = 2,
                             [22] = 1, [26] = 1, [28] = 24, [56] = 255, [57] = 255};
  write_file(f, "icon.bmp", image, sizeof image);
  write_text(f, "main.lua", "game.config { icon = 'icon.bmp' }");
  qv_engine *engine = qv_create(NULL);
  uint8_t pixels[16][4];
  assert_false(qv_game_icon(engine, 1, *pixels));
  OK(engine, qv_load(engine, f->root));
  assert_false(qv_game_icon(engine, 0, *pixels) || qv_game_icon(engine, 1025, *pixels) ||
               qv_game_icon(engine, 1, NULL) || qv_game_icon(NULL, 1, *pixels));
  assert_true(qv_game_icon(engine, 1, *pixels));
  assert_memory_equal(pixels[0], ((uint8_t[]){127, 0, 127, 127}), 4);
  assert_true(qv_game_icon(engine, 4, *pixels));
  assert_memory_equal(pixels[5], ((uint8_t[]){255, 0, 0, 255}), 4);
  assert_memory_equal(pixels[6], ((uint8_t[]){0, 0, 255, 255}), 4);
  assert_int_equal(pixels[15][3], 0);
  qv_destroy(engine);
}

static void the_stock_font_is_replaced_only_before_loading(void **state) {
  (void)state;
  const qv_file *other = &fallback_font_files[0];
  qv_engine *plain = playing(""), *engine = qv_create(NULL);
  REFUSED(qv_set_stock_fonts(plain, other, NULL));
  OK(engine, qv_set_stock_fonts(engine, other, NULL));
  OK(engine, load_text(engine, ""));
  assert_true(qv_text_width(engine, "text", 99) != qv_text_width(plain, "text", 99));
  qv_destroy(plain);
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(a_package_loads_from_bytes_that_are_then_freed),
      FOLDER_TEST(packing_survives_each_refused_allocation),
      FOLDER_TEST(a_package_lists_the_characters_of_strings_and_text_files),
      cmocka_unit_test(files_in_memory_make_a_zip),
      FOLDER_TEST(the_icon_is_fitted_into_a_square),
      cmocka_unit_test(the_stock_font_is_replaced_only_before_loading),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
