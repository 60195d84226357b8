#include "player/run.h"

#include "player/clock.h"
#include "player/complain.h"
#include "player/executable.h"
#include "player/replay_files.h"
#include "player/session.h"
#include "player/signals.h"
#include "player/stats.h"
#include "player/tools.h"

#include <quiver/quiver.h>
#include <quiver/sdl.h>

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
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
  session *watch; // NULL without --watch
  tools keys;
} run;

static uint64_t read_clock(void *user) {
  (void)user;
  return nanoseconds_now();
}

// Below 2^53, so that it survives a JSON reader that holds numbers as doubles.
static uint64_t fresh_seed(void) {
  uint64_t bits;
  if (getentropy(&bits, sizeof bits) != 0) bits = nanoseconds_now();
  return bits & ((UINT64_C(1) << 53) - 1);
}

static void log_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  const run *self = user;
  if (self->watch && kind == QV_LOG_WARNING) session_warn(self->watch, text, length);
  FILE *stream = kind == QV_LOG_PRINT ? stdout : stderr;
  fwrite(text, 1, length, stream);
  fputc('\n', stream);
  fflush(stream);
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

// After a load or a tick. No save can mend a game that is not there, or a replay's mismatch.
static void note_step(run *self, qv_status status) {
  bool watched = self->watch && status != QV_ERROR_FILE && status != QV_ERROR_REPLAY;
  if (watched) session_after_step(self->watch, status);
  if (!watched || status == QV_QUIT) note_status(self, status);
}

static void tick(run *self) {
  uint64_t start = nanoseconds_now();
  qv_status status = TIME_LIMITED(qv_tick(self->engine));
  uint64_t end = nanoseconds_now();
  histogram_add(&self->times.tick, end - start);
  self->ticks++;
  self->drawn = false;
  note_step(self, status);
  uint64_t keeping = self->watch ? nanoseconds_now() - end : 0;
  if (self->watch) histogram_add(&self->times.history, keeping);
  if (!self->given->headless)
    overlay_add_tick(&self->keys.figures, self->engine, end - start, keeping);
  play_sounds(self);
}

static bool can_run_on_draw(const run *self) {
  return !self->watch || (self->watch->started && !self->watch->cannot_draw);
}

static void draw(run *self, const qv_draw_desc *desc) {
  if (self->failed) return;
  if (can_run_on_draw(self)) {
    uint64_t start = nanoseconds_now();
    qv_status status = TIME_LIMITED(qv_draw(self->engine, desc));
    uint64_t spent = nanoseconds_now() - start;
    histogram_add(&self->times.draw_list, spent);
    overlay_add_draw(&self->keys.figures, spent);
    self->drawn = !desc;
    if (self->watch)
      session_after_draw(self->watch, status);
    else
      note_status(self, status);
  }
  if (!can_run_on_draw(self)) qv_draw_objects(self->engine, desc);
}

static void check_files(run *self) {
  if (!self->watch || !session_poll_is_due(self->watch)) return;
  uint64_t start = nanoseconds_now();
  if (!session_poll(self->watch)) {
    histogram_add(&self->times.file_check, nanoseconds_now() - start);
    return;
  }
  self->drawn = false;
  qv_sdl_follow_game(self->sdl);
  play_sounds(self);
}

static bool stands_still(const run *self) { return self->watch && !session_plays(self->watch); }

// Time spent standing still counts toward --ticks.
static void pass_time(run *self, int due) {
  while (due-- > 0 && goes_on(self)) {
    if (stands_still(self))
      self->ticks++;
    else
      tick(self);
  }
}

static void play_headless(run *self) {
  while (goes_on(self)) {
    int due = self->watch ? qv_sdl_wait(self->sdl) : 1;
    check_files(self);
    pass_time(self, due);
    if (!self->given->no_draw) draw(self, NULL);
  }
}

static void show_frame(run *self) {
  qv_draw_desc desc = *qv_sdl_draw_desc(self->sdl);
  if (stands_still(self)) desc.lag = 0;
  draw(self, &desc);
  if (self->failed) return;
  tools_paint(&self->keys, self->engine, self->watch, desc.pixel_scale);
  if (!qv_sdl_present(self->sdl)) note_sdl_failure(self);
}

static void play_in_window(run *self) {
  play_sounds(self); // those of on_start
  while (goes_on(self)) {
    int due = qv_sdl_wait(self->sdl);
    if (!qv_sdl_poll(self->sdl)) return;
    check_files(self);
    bool steps = tools_take_keys(&self->keys, self->sdl, self->watch, due);
    play_sounds(self); // those of a restart
    if (steps)
      tick(self);
    else
      pass_time(self, due);
    show_frame(self);
  }
}

static void load_packed(run *self) {
  executable file = {0};
  qv_file zip;
  if (executable_open(&file) && executable_find_zip(&file, &zip))
    note_step(self, TIME_LIMITED(qv_load_zip(self->engine, zip.data, zip.size)));
  else
    self->failed = true;
  executable_close(&file);
}

static void load(run *self) {
  const char *game = self->given->game;
  note_step(self,
            TIME_LIMITED(game ? qv_load(self->engine, game)
                              : qv_load_memory(self->engine, bundled_files, bundled_files_count)));
}

static void open_renderer(run *self) {
  bool headless = self->given->headless;
  if (headless && !self->given->screenshot) return;
  qv_sdl_desc desc = {.offscreen = headless, .function_keys = tools_function_keys(self->watch)};
  if (qv_sdl_open(self->sdl, &desc)) return;
  note_sdl_failure(self);
  if (!headless) fputs("quiver: use --headless to run the game without a window\n", stderr);
}

static void save_screenshot(run *self) {
  if (!self->drawn) draw(self, NULL);
  if (!self->failed && !qv_sdl_screenshot(self->sdl, self->given->screenshot))
    note_sdl_failure(self);
}

static bool ends_halted(const run *self) { return self->watch && self->watch->halted; }

static int play(run *self) {
  const options *given = self->given;
  signals_catch(self->engine, given->watch);
  (executable_is_packed() ? load_packed : load)(self);
  if (!self->failed) open_renderer(self);
  (given->headless ? play_headless : play_in_window)(self);
  signals_acknowledge();

  if (given->screenshot && !ends_halted(self)) save_screenshot(self);
  if (ends_halted(self)) self->failed = true;
  if (!self->failed) note_status(self, TIME_LIMITED(qv_finish(self->engine)));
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
      .never_reloads = !given->watch,
      .log = log_line,
      .user = &self,
      .clock = given->headless ? NULL : read_clock,
  };
  if (!replay_files_open(&self.replays, given, &desc)) return STATUS_FAILED;
  self.engine = qv_create(&desc);
  if (self.engine) self.sdl = qv_sdl_create(self.engine);

  session watch = {0};
  if (self.sdl && given->watch && session_open(&watch, self.engine, given->game != NULL))
    self.watch = &watch;

  int status = STATUS_FAILED;
  if (self.sdl && (self.watch || !given->watch))
    status = play(&self);
  else
    cannot_start();
  session_close(&watch);
  qv_sdl_destroy(self.sdl);
  qv_destroy(self.engine);
  replay_files_close(&self.replays);
  signals_pass_on();
  return status;
}
