// `quiver test`. Each test gets an engine of its own.
#include "base/text.h"
#include "platform/files.h"
#include "player/commands.h"
#include "player/fault.h"
#include "player/memory_saves.h"

#include <quiver/test.h>

#include <stdlib.h>

#define FOLDER "tests"

enum { DEFAULT_SEED = 1, MAX_TEST_FILES = 4096 };

typedef struct test_file {
  char name[sizeof FOLDER + MAX_LEAF_BYTES];
} test_file;

typedef struct tester {
  const options *given;
  test_file files[MAX_TEST_FILES + 1];
  size_t file_count;
  int passed, failed;
  bool game_is_broken;
  qv_engine *engine;
  memory_saves saves;
} tester;

static bool add_file(void *user, const char *leaf) {
  tester *self = user;
  if (*leaf != '.' && has_extension(leaf, ".lua"))
    snprintf(self->files[self->file_count++].name, sizeof(test_file), FOLDER "/%s", leaf);
  return self->file_count <= MAX_TEST_FILES;
}

static int by_name(const void *a, const void *b) { return strcmp(a, b); }

static bool find_files(tester *self) {
  const char *game = self->given->game;
  if (file_look(game, NULL) == FILE_NONE) {
    fprintf(stderr, "quiver: cannot open %s: %s\n", game, strerror(errno));
    return false;
  }
  char folder[MAX_PATH_BYTES], script[MAX_PATH_BYTES];
  snprintf(script, sizeof script, "%s/main.lua", game);
  snprintf(folder, sizeof folder, "%s%s" FOLDER, game, *path_leaf(game) ? "/" : "");
  if (file_look(script, NULL) == FILE_NONE)
    fprintf(stderr, "quiver: test needs the folder with main.lua, not %s; --only picks tests\n",
            game);
  else if (!folder_list(folder, add_file, self) && errno != ENOENT)
    fprintf(stderr, "quiver: cannot read %s: %s\n", folder, strerror(errno));
  else if (!self->file_count)
    fprintf(stderr, "quiver: no tests ran; they belong in .lua files in %s\n", folder);
  else if (self->file_count > MAX_TEST_FILES)
    fprintf(stderr, "quiver: %s has over %d scripts\n", folder, MAX_TEST_FILES);
  qsort(self->files, self->file_count, sizeof(test_file), by_name);
  return self->file_count && self->file_count <= MAX_TEST_FILES;
}

static void print_failure(const tester *self, qv_status status) {
  fflush(stdout);
  static fault failure;
  fault_set(&failure, self->engine, true);
  if (status == QV_QUIT)
    fputs("quiver: the game quit before a test could begin\n", stderr);
  else
    fault_print(&failure);
}

static void record(tester *self, const char *file, const char *name, qv_status status) {
  printf("%s  %s%s%s\n", status == QV_OK ? "ok  " : "FAIL", file, name ? ": " : "",
         name ? name : "");
  fflush(stdout);
  if (status != QV_OK) print_failure(self, status);
  *(status == QV_OK ? &self->passed : &self->failed) += 1;
}

static void close_game(tester *self) {
  qv_destroy(self->engine);
  self->engine = NULL;
  memory_saves_clear(&self->saves);
}

static bool open_game(tester *self, const char *file) {
  const options *given = self->given;
  qv_desc desc = options_desc(given, DEFAULT_SEED);
  memory_saves_attach(&self->saves, &desc);
  self->engine = qv_create(&desc);
  qv_status status = self->engine ? qv_load(self->engine, given->game) : QV_ERROR_MEMORY;
  self->game_is_broken = status != QV_OK;
  if (!self->engine)
    fputs(NO_MEMORY_TO_START, stderr);
  else if (self->game_is_broken)
    print_failure(self, status);
  else if ((status = qv_test_load(self->engine, file)) != QV_OK)
    record(self, file, NULL, status);
  return status == QV_OK;
}

// Moves `index` on to a test that --only allows, and gives its name, or NULL if none is left.
static const char *find_test(const tester *self, const char *file, uint32_t *index) {
  const char *only = self->given->only, *name;
  while ((name = qv_test_at(self->engine, *index)) && only && !strstr(file, only) &&
         !strstr(name, only))
    ++*index;
  return name;
}

static void run_file(tester *self, const char *file) {
  const options *given = self->given;
  uint64_t max_ticks = given->ticks == NOT_GIVEN ? HOUR_OF_TICKS : (uint64_t)given->ticks;
  const char *name;
  for (uint32_t index = 0; open_game(self, file) && (name = find_test(self, file, &index));) {
    qv_status status = qv_test_run(self->engine, index++, max_ticks, !given->no_draw);
    record(self, file, name, status == QV_OK ? qv_finish(self->engine) : status);
    if (!find_test(self, file, &index)) break;
    close_game(self);
  }
  close_game(self);
}

int test_game(const options *given) {
  static tester state; // too large for a small stack
  tester *self = &state;
  self->given = given;
  if (!find_files(self)) return STATUS_FAILED;
  for (size_t i = 0; i < self->file_count && !self->game_is_broken; i++)
    run_file(self, self->files[i].name);
  if (self->game_is_broken) return STATUS_FAILED;
  if (self->passed || self->failed)
    printf("%d passed, %d failed\n", self->passed, self->failed);
  else if (given->only)
    fprintf(stderr, "quiver: no tests ran; none has '%s' in its name or file's name\n",
            given->only);
  else
    fputs("quiver: no tests ran; no file calls the function of require(\"quiver.test\")\n", stderr);
  if (fflush(stdout) != 0 && !cannot_write("the results")) return STATUS_FAILED;
  return self->passed && !self->failed ? STATUS_OK : STATUS_FAILED;
}
