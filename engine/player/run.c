#include "player/run.h"

#include "player/replay_files.h"
#include "player/signals.h"
#include "player/stats.h"

#include <quiver/quiver.h>
#include <quiver/sdl.h>

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

extern const qv_file bundled_files[];
extern const size_t bundled_files_count;

typedef struct run {
  const options *given;
  qv_engine *engine;
  qv_sdl *sdl;
  int64_t ticks;
  bool quit, failed;
  bool drawn; // the draw list shows the last tick at the game's own size
  timings times;
  replay_files replays;
} run;

static uint64_t nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// Below 2^53, so that it survives a JSON reader that holds numbers as doubles.
static uint64_t fresh_seed(void) {
  uint64_t bits;
  if (getentropy(&bits, sizeof bits) != 0) bits = nanoseconds_now();
  return bits & ((UINT64_C(1) << 53) - 1);
}

static void log_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user;
  FILE *stream = kind == QV_LOG_PRINT ? stdout : stderr;
  fwrite(text, 1, length, stream);
  fputc('\n', stream);
  fflush(stream);
}

static bool cannot_write(const char *path) {
  fprintf(stderr, "quiver: cannot write %s: %s\n", path, strerror(errno));
  return false;
}

// A mistyped folder should come to light before a long run, not after it.
static bool check_output(const char *path) {
  if (!path || strcmp(path, "-") == 0 || access(path, W_OK) == 0) return true;
  char copy[PATH_MAX];
  if (errno != ENOENT) return cannot_write(path);
  snprintf(copy, sizeof copy, "%s", path);
  return access(dirname(copy), W_OK) == 0 || cannot_write(path);
}

// Takes the result of each call that runs a script.
static void note_status(run *self, qv_status status) {
  if (status == QV_QUIT) self->quit = true;
  if (status == QV_OK || status == QV_QUIT) return;
  self->failed = true;
  fprintf(stderr, "%s\n", qv_error(self->engine));
  if (status != QV_ERROR_FILE && status != QV_ERROR_REPLAY)
    fprintf(stderr, "quiver: the game failed after %" PRId64 " ticks, with --seed %" PRIu64 "\n",
            self->ticks, qv_game(self->engine)->seed);
}

static void note_sdl_failure(run *self) {
  self->failed = true;
  fprintf(stderr, "quiver: %s\n", qv_sdl_error(self->sdl));
}

static bool goes_on(const run *self) {
  return !self->quit && !self->failed && self->ticks != self->given->ticks && !signals_caught() &&
         !replay_files_played(&self->replays, self->given, self->engine);
}

static void play_sounds(run *self) {
  if (!qv_sdl_play(self->sdl)) fprintf(stderr, "quiver: %s\n", qv_sdl_error(self->sdl));
}

static void tick(run *self) {
  uint64_t start = nanoseconds_now();
  qv_status status = qv_tick(self->engine);
  histogram_add(&self->times.tick, nanoseconds_now() - start);
  self->ticks++;
  self->drawn = false;
  note_status(self, status);
  play_sounds(self);
}

static void draw(run *self, const qv_draw_desc *desc) {
  if (self->failed) return;
  uint64_t start = nanoseconds_now();
  qv_status status = qv_draw(self->engine, desc);
  histogram_add(&self->times.draw_list, nanoseconds_now() - start);
  self->drawn = !desc;
  note_status(self, status);
}

static void play_headless(run *self) {
  while (goes_on(self)) {
    tick(self);
    if (!self->given->no_draw) draw(self, NULL);
  }
}

static void play_in_window(run *self) {
  play_sounds(self); // those of on_start
  while (goes_on(self)) {
    int due = qv_sdl_wait(self->sdl);
    if (!qv_sdl_poll(self->sdl)) return;
    while (due-- > 0 && goes_on(self)) tick(self);
    draw(self, qv_sdl_draw_desc(self->sdl));
    if (!self->failed && !qv_sdl_present(self->sdl)) note_sdl_failure(self);
  }
}

static void load(run *self) {
  const char *game = self->given->game;
  note_status(self, game ? qv_load(self->engine, game)
                         : qv_load_memory(self->engine, bundled_files, bundled_files_count));
}

static void open_renderer(run *self) {
  bool headless = self->given->headless;
  if (headless && !self->given->screenshot) return;
  if (qv_sdl_open(self->sdl, &(qv_sdl_desc){.offscreen = headless})) return;
  note_sdl_failure(self);
  if (!headless) fputs("quiver: use --headless to run the game without a window\n", stderr);
}

static void save_screenshot(run *self) {
  if (!self->drawn) draw(self, NULL);
  if (!self->failed && !qv_sdl_screenshot(self->sdl, self->given->screenshot))
    note_sdl_failure(self);
}

static int play(run *self) {
  const options *given = self->given;
  signals_catch();
  load(self);
  if (!self->failed) open_renderer(self);
  (given->headless ? play_headless : play_in_window)(self);
  signals_acknowledge();

  if (given->screenshot) save_screenshot(self);
  if (!self->failed) note_status(self, qv_finish(self->engine));
  if (qv_record_end(self->engine) != QV_OK) self->failed = true;
  if (given->stats && !stats_write(given->stats, self->engine, &self->times)) {
    cannot_write(given->stats);
    return STATUS_FAILED;
  }
  return self->failed ? STATUS_FAILED : qv_game(self->engine)->exit_code;
}

int run_game(const options *given) {
  if (!check_output(given->screenshot) || !check_output(given->stats) ||
      !check_output(given->record))
    return STATUS_FAILED;
  run self = {.given = given};
  qv_desc desc = {
      .seed = given->seed == NOT_GIVEN ? fresh_seed() : (uint64_t)given->seed,
      .args = given->args,
      .arg_count = given->arg_count,
      .vector_width = given->vector_width == NOT_GIVEN ? 0 : (int)given->vector_width,
      .log = log_line,
  };
  if (!replay_files_open(&self.replays, given, &desc)) return STATUS_FAILED;
  self.engine = qv_create(&desc);
  if (self.engine) self.sdl = qv_sdl_create(self.engine);

  int status = STATUS_FAILED;
  if (self.sdl)
    status = play(&self);
  else
    fputs("quiver: there is not enough memory to start\n", stderr);
  qv_sdl_destroy(self.sdl);
  qv_destroy(self.engine);
  replay_files_close(&self.replays);
  signals_pass_on();
  return status;
}
