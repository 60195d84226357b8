// A game in a real folder, whose files a test can edit and whose output it can read.
#pragma once

#include "game_folder.h"

#include <quiver/quiver.h>

typedef struct live_game {
  char folder[64];
  qv_engine *engine;
  char output[4096];
} live_game;

static inline void keep_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind;
  live_game *g = user;
  size_t used = strlen(g->output);
  snprintf(g->output + used, sizeof g->output - used, "%s%.*s", used ? "|" : "", (int)length, text);
  for (char *tab; (tab = strchr(g->output, '\t'));) *tab = ' ';
}

static inline void write_script(const live_game *g, const char *name, const char *text) {
  char path[128];
  snprintf(path, sizeof path, "%s/%s", g->folder, name);
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  fputs(text, file);
  fclose(file);
}

// Gives the game a player.png of its own.
static inline void copy_image(const live_game *g) {
  char path[128];
  snprintf(path, sizeof path, "%s/player.png", g->folder);
  FILE *from = fopen(QUIVER_SOURCE_DIR "/assets/player.png", "rb"), *to = fopen(path, "wb");
  assert_true(from && to);
  for (int byte; (byte = getc(from)) != EOF;) putc(byte, to);
  fclose(from);
  fclose(to);
}

static inline int open_live_game(void **state) {
  live_game *g = *state = calloc(1, sizeof *g);
  snprintf(g->folder, sizeof g->folder, "/tmp/quiver-live-XXXXXX");
  if (!mkdtemp(g->folder)) return 1;
  g->engine =
      qv_create(&(qv_desc){.seed = 1, .log = keep_line, .user = g, .save_folder = g->folder});
  return !g->engine;
}

static inline int close_live_game(void **state) {
  live_game *g = *state;
  qv_destroy(g->engine);
  int failed = nftw(g->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  free(g);
  return failed;
}

#define LIVE_TEST(test) cmocka_unit_test_setup_teardown(test, open_live_game, close_live_game)

static inline void expect_ok(const live_game *g, qv_status status) {
  if (status != QV_OK) fail_msg("%s", qv_error(g->engine));
}

static inline void run_ticks(live_game *g, int count) {
  while (count--) expect_ok(g, qv_tick(g->engine));
}

static inline void start_with(live_game *g, const char *main) {
  write_script(g, "main.lua", main);
  expect_ok(g, qv_load(g->engine, g->folder));
}

// Replaces the first `old` in a script, without reloading.
static inline void edit_script(const live_game *g, const char *name, const char *old,
                               const char *text) {
  char path[128], source[4096] = {0}, edited[4096];
  snprintf(path, sizeof path, "%s/%s", g->folder, name);
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  assert_true(fread(source, 1, sizeof source - 1, file) > 0);
  fclose(file);
  const char *at = strstr(source, old);
  if (!at)
    fail_msg("no '%s' in %s", old, name);
  else
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - source), source, text, at + strlen(old));
  write_script(g, name, edited);
}

static inline void edit(live_game *g, const char *name, const char *old, const char *text) {
  edit_script(g, name, old, text);
  expect_ok(g, qv_reload(g->engine));
}

// What the next tick prints, with | between lines.
static inline const char *next_output(live_game *g) {
  g->output[0] = '\0';
  run_ticks(g, 1);
  return g->output;
}
