// A fixture: a game in a temporary folder, already opened.
#pragma once

#include "asset/assets.h"
#include "asset/files.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

typedef struct game_folder {
  char root[32], path[128];
  heap system;
  assets *assets;
  error failure;
} game_folder;

// Lasts until the next call.
static inline const char *path_in(game_folder *f, const char *name) {
  snprintf(f->path, sizeof f->path, "%s/%s", f->root, name);
  return f->path;
}

static inline void write_file(game_folder *f, const char *name, const void *data, size_t size) {
  FILE *file = fopen(path_in(f, name), "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(data, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

static inline void write_text(game_folder *f, const char *name, const char *text) {
  write_file(f, name, text, strlen(text));
}

static inline int make_game_folder(void **state) {
  game_folder *f = *state = calloc(1, sizeof *f);
  snprintf(f->root, sizeof f->root, "/tmp/quiver-test-XXXXXX");
  assert_non_null(mkdtemp(f->root));
  write_text(f, "main.lua", "-- main");
  f->assets = assets_create(&f->system);
  return (int)files_open_path(assets_files(f->assets), f->root, &f->failure);
}

static inline int remove_entry(const char *path, const struct stat *info, int kind,
                               struct FTW *walk) {
  (void)info, (void)kind, (void)walk;
  return remove(path);
}

static inline int remove_game_folder(void **state) {
  game_folder *f = *state;
  assets_destroy(f->assets);
  int result = nftw(f->root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  free(f);
  return result;
}

#define FOLDER_TEST(test)                                                                          \
  cmocka_unit_test_setup_teardown(test, make_game_folder, remove_game_folder)
