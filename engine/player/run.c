// Plays a game from loading to exit.
#include "base/text.h"
#include "platform/files.h"
#include "platform/process.h"
#include "platform/system.h"
#include "player/bundled.h"
#include "player/commands.h"
#include "player/error_window.h"
#include "player/executable.h"
#include "player/memory_saves.h"
#include "player/replay_files.h"
#include "player/stats.h"
#include "player/tools.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

typedef struct player {
  const options *given;
  qv_engine *engine;
  qv_sdl *sdl;
  int64_t ticks;
  bool quit, failed;
  bool drawn; // the draw list shows the last tick at the game's own size
  timings times;
  replay_files replays;
  memory_saves saves; // with --no-saves
  session *watch;     // NULL without --watch, and otherwise `watched`
  session watched;
  tools keys;
  char complaints[2048]; // why it failed, for the stats and for a packed game to show
} player;

static uint64_t read_clock(void *user) {
  (void)user;
  return clock_steady();
}

// Below 2^53, so that it survives a JSON reader that holds numbers as doubles.
static uint64_t fresh_seed(void) { return system_entropy() & ((UINT64_C(1) << 53) - 1); }

static void log_line(void *user, qv_log_kind kind, const char *text, size_t length) {
  player *self = user;
  if (self->watch) console_log(&self->keys.lua, kind, text, length);
  if (self->watch && kind == QV_LOG_WARNING) session_warn(self->watch, text, length);
  print_log_line(kind, text, length);
}

// A mistyped folder should come to light before a long run, not after it.
static bool check_output(const char *path) {
  return !path || strcmp(path, "-") == 0 || file_is_writable(path) || cannot_write(path);
}

PRINTF_LIKE(2) static void complain(player *self, const char *format, ...) {
  va_list arguments, again;
  va_start(arguments, format);
  va_copy(again, arguments);
  vfprintf(stderr, format, arguments);
  size_t length = strlen(self->complaints);
  vsnprintf(self->complaints + length, sizeof self->complaints - length, format, again);
  va_end(again);
  va_end(arguments);
  self->failed = true;
}

// Takes the result of each call that runs a script.
static void note_status(player *self, qv_status status) {
  if (status == QV_QUIT) self->quit = true;
  if (status == QV_OK || status == QV_QUIT) return;
  complain(self, "%s\n", qv_error(self->engine));
  if (status != QV_ERROR_FILE && status != QV_ERROR_REPLAY)
    fprintf(stderr, "quiver: the game failed after %" PRId64 " ticks, with --seed %" PRIu64 "\n",
            self->ticks, qv_game(self->engine)->seed);
}

static void note_sdl_failure(player *self) {
  complain(self, "quiver: %s\n", qv_sdl_error(self->sdl));
}

static bool goes_on(const player *self) {
  return !self->quit && !self->failed && self->ticks != self->given->ticks && !stop_requested() &&
         !replay_files_played(&self->replays, self->given, self->engine);
}

static void play_sounds(player *self) {
  if (!qv_sdl_play(self->sdl)) fprintf(stderr, "quiver: %s\n", qv_sdl_error(self->sdl));
}

// After a load or a tick. With --watch an error waits for a fix, unless no edit could mend it: the
// game is not there, or it differs from its replay.
static void note_step(player *self, qv_status status) {
  bool watched = self->watch && status != QV_ERROR_FILE && status != QV_ERROR_REPLAY;
  if (watched) session_after_step(self->watch, status);
  if (!watched || status == QV_QUIT) note_status(self, status);
}

static void tick(player *self) {
  uint64_t start = clock_steady();
  qv_status status = qv_tick(self->engine);
  uint64_t end = clock_steady();
  histogram_add(&self->times.tick, end - start);
  self->ticks++;
  self->drawn = false;
  note_step(self, status);
  uint64_t keeping = self->watch ? clock_steady() - end : 0;
  if (self->watch) histogram_add(&self->times.history, keeping);
  if (!self->given->headless)
    overlay_add_tick(&self->keys.figures, self->engine, end - start, keeping);
  play_sounds(self);
}

static bool can_run_on_draw(const player *self) {
  return !self->watch || (self->watch->started && !self->watch->cannot_draw);
}

// For a frame that no window shows.
static const qv_draw_desc AT_OWN_SIZE = {.features = QV_FEATURE_STRIPS | QV_FEATURE_LAYERS};

static void draw(player *self, const qv_draw_desc *desc) {
  if (self->failed) return;
  if (can_run_on_draw(self)) {
    uint64_t start = clock_steady();
    qv_status status = qv_draw(self->engine, desc);
    uint64_t spent = clock_steady() - start;
    histogram_add(&self->times.draw_list, spent);
    overlay_add_draw(&self->keys.figures, spent);
    self->drawn = desc == &AT_OWN_SIZE;
    if (self->watch)
      session_after_draw(self->watch, status);
    else
      note_status(self, status);
  }
  if (!can_run_on_draw(self)) qv_draw_objects(self->engine, desc);
}

static void check_files(player *self) {
  if (!self->watch || !session_poll_is_due(self->watch)) return;
  uint64_t start = clock_steady();
  if (!session_poll(self->watch)) {
    histogram_add(&self->times.file_check, clock_steady() - start);
    return;
  }
  self->drawn = false;
  qv_sdl_follow_game(self->sdl);
  play_sounds(self);
}

static bool stands_still(const player *self) { return self->watch && !session_plays(self->watch); }

// Time spent standing still counts toward --ticks.
static void pass_time(player *self, int due) {
  while (due-- > 0 && goes_on(self)) {
    if (stands_still(self))
      self->ticks++;
    else
      tick(self);
  }
}

static void show_frame(player *self) {
  qv_draw_desc desc = *qv_sdl_draw_desc(self->sdl);
  if (stands_still(self)) desc.lag = 0;
  draw(self, &desc);
  if (self->failed) return;
  tools_paint(&self->keys, self->engine, self->watch, desc.pixel_scale);
  if (self->watch) self->watch->shows_warnings = true; // a shader is compiled only now
  if (!qv_sdl_present(self->sdl)) note_sdl_failure(self);
  if (self->watch) self->watch->shows_warnings = false;
}

// One frame: waiting, input, saved files, the ticks that are due, and drawing. All that lasts from
// one to the next is in `self`, so that a browser can call this too. False once the run is over.
static bool run_frame(player *self) {
  bool in_window = !self->given->headless;
  if (!goes_on(self)) return false;
  int due = in_window || self->watch ? qv_sdl_wait(self->sdl) : 1;
  if (in_window && !qv_sdl_poll(self->sdl)) return false;
  check_files(self);
  bool steps = in_window && tools_take_keys(&self->keys, self->sdl, self->watch, due);
  play_sounds(self); // those of a restart
  if (steps)
    tick(self);
  else
    pass_time(self, due);
  if (in_window)
    show_frame(self);
  else if (!self->given->no_draw)
    draw(self, &AT_OWN_SIZE);
  return true;
}

static void load_packed(player *self) {
  file_copy file;
  qv_file zip;
  if (!file_copy_read(&file, process_file()))
    complain(self, "quiver: the game cannot be loaded\n");
  else if (!executable_find_zip(&file, &zip))
    complain(self, "quiver: the game in this file is damaged: it was cut short or stripped\n");
  else
    note_step(self, qv_load_zip(self->engine, zip.data, zip.size));
  free(file.bytes);
}

static void load(player *self) {
  const char *game = self->given->game;
  qv_file files[MAX_BUNDLED_FILES];
  note_step(self, game ? qv_load(self->engine, game)
                       : qv_load_memory(self->engine, files, bundled_game("dodge", files)));
}

static void open_renderer(player *self) {
  bool headless = self->given->headless;
  if (headless && !self->given->screenshot) return;
  qv_sdl_desc desc = {.offscreen = headless};
  if (!executable_is_packed() || self->given->dev_keys || self->watch)
    desc.function_keys = tools_function_keys(self->watch);
  if (qv_sdl_open(self->sdl, &desc)) return;
  note_sdl_failure(self);
  if (!headless) fputs("quiver: use --headless to run the game without a window\n", stderr);
}

static void save_screenshot(player *self) {
  if (!self->drawn) draw(self, &AT_OWN_SIZE);
  if (!self->failed && !qv_sdl_screenshot(self->sdl, self->given->screenshot))
    note_sdl_failure(self);
}

static bool ends_halted(const player *self) { return self->watch && self->watch->halted; }

static void interrupt(void *engine) { qv_interrupt(engine); }

static void start(player *self) {
  stop_catch(interrupt, self->engine);
  (executable_is_packed() ? load_packed : load)(self);
  if (!self->failed) open_renderer(self);
  play_sounds(self); // those of on_start
}

// Returns the exit status.
static int finish(player *self) {
  const options *given = self->given;
  stop_acknowledge();
  if (given->screenshot && !ends_halted(self)) save_screenshot(self);
  if (ends_halted(self)) self->failed = true;
  if (!self->failed) note_status(self, qv_finish(self->engine));
  if (qv_record_end(self->engine) != QV_OK) self->failed = true;
  if (given->stats && !stats_write(given->stats, self->engine, &self->times, self->complaints)) {
    cannot_write(given->stats);
    return STATUS_FAILED;
  }
  return self->failed ? STATUS_FAILED : qv_game(self->engine)->exit_code;
}

// Whoever plays a packed game has no terminal, so a window shows why it failed. A headless run, a
// replay and a run with --ticks come from a terminal, and must not wait for a key.
static void show_complaints(const player *self) {
  const options *given = self->given;
  if (!*self->complaints || !executable_is_packed() || given->headless || given->replay ||
      given->ticks != NOT_GIVEN || stop_requested())
    return;
  const qv_game_info *game = qv_game(self->engine);
  error_window_show(game ? game->title : process_name(), self->complaints, game ? game->seed : 0);
}

int run_game(const options *given) {
  if (!check_output(given->screenshot) || !check_output(given->stats) ||
      !check_output(given->record))
    return STATUS_FAILED;
  static player state; // too large for a small stack
  player *self = &state;
  self->given = given;
  qv_desc desc = options_desc(given, fresh_seed());
  desc.log = log_line;
  desc.user = self;
  desc.clock = given->headless ? NULL : read_clock;
  if (given->no_saves) memory_saves_attach(&self->saves, &desc);
  if (!replay_files_open(&self->replays, given, &desc)) return STATUS_FAILED;
  self->engine = qv_create(&desc);
  self->sdl = qv_sdl_create(self->engine);
  if (self->sdl && given->watch && session_open(&self->watched, self->engine, given->game != NULL))
    self->watch = &self->watched;

  int status = STATUS_FAILED;
  if (self->sdl && (self->watch || !given->watch)) {
    start(self);
    while (run_frame(self)) continue;
    status = finish(self);
  } else {
    complain(self, NO_MEMORY_TO_START);
  }
  session_close(&self->watched);
  qv_sdl_destroy(self->sdl);
  show_complaints(self);
  qv_destroy(self->engine);
  memory_saves_clear(&self->saves);
  replay_files_close(&self->replays);
  stop_pass_on();
  return status;
}
