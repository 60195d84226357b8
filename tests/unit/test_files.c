#include "game_folder.h"

#include "asset/files.h"
#include "asset/sounds.h"

static void assert_reads(assets *a, const char *name, const char *expected) {
  qv_file file;
  error failure;
  assert_int_equal(files_read(assets_files(a), name, &file, &failure), ASSET_OK);
  assert_int_equal(file.size, strlen(expected));
  assert_memory_equal(file.data, expected, file.size);
}

static asset_status status_of_reading(assets *a, const char *name) {
  qv_file file;
  error failure;
  return files_read(assets_files(a), name, &file, &failure);
}

static void a_folder_is_read_by_relative_name(void **state) {
  game_folder *f = *state;
  assert_int_equal(mkdir(path_in(f, "lib"), 0700), 0);
  write_text(f, "lib/a.lua", "return 1");
  write_text(f, "empty.lua", "");
  assert_string_equal(files_main_script(assets_files(f->assets)), "main.lua");
  assert_string_equal(files_path_prefix(assets_files(f->assets)), path_in(f, ""));
  assert_reads(f->assets, "lib/a.lua", "return 1");
  assert_reads(f->assets, "empty.lua", "");
  assert_int_equal(status_of_reading(f->assets, "lib/b.lua"), ASSET_MISSING);
  assert_int_equal(status_of_reading(f->assets, "lib"), ASSET_MISSING);
  assert_int_equal(status_of_reading(f->assets, "empty.lua/init.lua"), ASSET_MISSING);
}

static void one_file_brings_its_folder(void **state) {
  game_folder *f = *state;
  write_text(f, "solo.lua", "solo");
  assert_int_equal(files_open_path(assets_files(f->assets), path_in(f, "solo.lua"), &f->failure),
                   ASSET_OK);
  assert_string_equal(files_main_script(assets_files(f->assets)), "solo.lua");
  assert_string_equal(files_path_prefix(assets_files(f->assets)), path_in(f, ""));
  assert_reads(f->assets, "main.lua", "-- main");
}

static void no_name_leaves_the_folder(void **state) {
  game_folder *f = *state;
  assert_int_equal(mkdir(path_in(f, "inner"), 0700), 0);
  write_text(f, "inner/main.lua", "");
  write_text(f, "inner/..dots..", "fine");
  assert_int_equal(files_open_path(assets_files(f->assets), path_in(f, "inner"), &f->failure),
                   ASSET_OK);
  const char *names[] = {"../main.lua", "./../main.lua",       "a//../../main.lua", "..\\main.lua",
                         "..",          path_in(f, "main.lua")};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    assert_int_equal(status_of_reading(f->assets, names[i]), ASSET_INVALID);
  assert_reads(f->assets, "..dots..", "fine");
}

static void what_is_no_game_says_why(void **state) {
  game_folder *f = *state;
  assert_int_equal(mkdir(path_in(f, "bare"), 0700), 0);
  write_text(f, "notes.txt", "");
  assert_int_equal(files_open_path(assets_files(f->assets), path_in(f, "absent"), &f->failure),
                   ASSET_MISSING);
  assert_non_null(strstr(f->failure.text, "absent"));
  assert_int_equal(files_open_path(assets_files(f->assets), path_in(f, "bare"), &f->failure),
                   ASSET_MISSING);
  assert_non_null(strstr(f->failure.text, "has no main.lua"));
  assert_int_equal(files_open_path(assets_files(f->assets), path_in(f, "notes.txt"), &f->failure),
                   ASSET_INVALID);
  assert_int_equal(files_open_path(assets_files(f->assets), f->root, &f->failure), ASSET_OK);
}

static void a_pipe_is_refused_without_waiting(void **state) {
  game_folder *f = *state;
  assert_int_equal(mkfifo(path_in(f, "pipe.lua"), 0600), 0);
  assert_int_equal(status_of_reading(f->assets, "pipe.lua"), ASSET_INVALID);
}

static void files_in_memory_are_copied(void **state) {
  game_folder *f = *state;
  char source[] = "first";
  qv_file list[] = {{"lib/a.lua", NULL, 0}, {"main.lua", source, 5}};
  assert_int_equal(files_open_memory(assets_files(f->assets), list, 1, &f->failure), ASSET_MISSING);
  assert_int_equal(files_open_memory(assets_files(f->assets), list, 2, &f->failure), ASSET_OK);
  memset(source, 'x', 5);
  assert_reads(f->assets, "main.lua", "first");
  assert_reads(f->assets, "./lib/a.lua", "");
  assert_string_equal(files_path_prefix(assets_files(f->assets)), "");
}

static void names_in_memory_match_as_in_a_folder(void **state) {
  game_folder *f = *state;
  qv_file list[] = {{"main.lua", "", 0},
                    {"\u1112\u1161\u11AB \u1100\u1173\u11AF/a.lua", "found", 5}};
  assert_int_equal(files_open_memory(assets_files(f->assets), list, 2, &f->failure), ASSET_OK);
  assert_reads(f->assets, "한 글\\a.lua", "found");
  assert_int_equal(status_of_reading(f->assets, "한 그/a.lua"), ASSET_MISSING);
  assert_int_equal(status_of_reading(f->assets, "한 글/A.lua"), ASSET_INVALID);
}

static void all_sounds_together_have_a_limit(void **state) {
  game_folder *f = *state;
  uint32_t id;
  assets_sounds(f->assets)->bytes = (size_t)MAX_SOUNDS_MIB << 20;
  assert_int_equal(assets_load_sound(f->assets, "music.ogg", &id, &f->failure), ASSET_INVALID);
  assert_non_null(strstr(f->failure.text, "sounds would take over 1024 MiB"));
}

static void stock_assets_are_not_the_games_files(void **state) {
  game_folder *f = *state;
  assert_int_equal(status_of_reading(f->assets, "player.png"), ASSET_MISSING);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(a_folder_is_read_by_relative_name),
      FOLDER_TEST(one_file_brings_its_folder),
      FOLDER_TEST(no_name_leaves_the_folder),
      FOLDER_TEST(what_is_no_game_says_why),
      FOLDER_TEST(a_pipe_is_refused_without_waiting),
      FOLDER_TEST(files_in_memory_are_copied),
      FOLDER_TEST(names_in_memory_match_as_in_a_folder),
      FOLDER_TEST(all_sounds_together_have_a_limit),
      FOLDER_TEST(stock_assets_are_not_the_games_files),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
