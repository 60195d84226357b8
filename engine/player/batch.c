// --seeds: plays each seed in a process of its own, so that no crash can end the batch.
//
// A child is an ordinary headless run with `--stats -`. Its stats are kept until those of all
// earlier seeds have come, and whatever else it writes is passed on at once.
#include "platform/child.h"
#include "platform/process.h"
#include "platform/system.h"
#include "player/commands.h"
#include "player/failures.h"
#include "player/stats.h"
#include "player/summary.h"

#include <inttypes.h>
#include <stdlib.h>

// How many seeds may end while an earlier one still runs.
enum { MAX_PENDING = 8 * MAX_CHILDREN };

typedef struct seed_run {
  int64_t seed;
  char *unread; // output that is not a whole line yet
  size_t unread_size;
  char *stats; // its line, or NULL
  bool ended;
  child_exit exit;
} seed_run;

typedef struct batch {
  const options *given;
  const char **argv;
  char seed_option[32], ticks_option[32], width_option[48];
  int jobs;
  child children[MAX_CHILDREN];
  seed_run *run_of[MAX_CHILDREN];
  seed_run runs[MAX_PENDING];                   // a ring
  int64_t count, started, ended, accounted_for; // of seeds
  FILE *stats;
  summary reported;
  failures failed;
  bool broken; // the batch itself cannot go on
  bool on_terminal;
  double began, last_progress;
  int progress_width; // of the line that is on the terminal now
  int64_t tenths_shown;
} batch;

static void clear_progress(batch *b) {
  if (b->progress_width) fprintf(stderr, "\r%*s\r", b->progress_width, "");
  b->progress_width = 0;
}

// A terminal has one line that changes, and a log gets a line for each tenth.
static void show_progress(batch *b) {
  double now = clock_seconds();
  int64_t tenths = b->ended * 10 / b->count;
  if (b->on_terminal ? now < b->last_progress + 0.1 : tenths == b->tenths_shown) return;
  b->last_progress = now;
  b->tenths_shown = tenths;
  char left[48] = "";
  if (b->ended && b->ended < b->count)
    snprintf(left, sizeof left, ", about %.0f s left",
             (now - b->began) / (double)b->ended * (double)(b->count - b->ended) + 0.5);
  clear_progress(b);
  int width = fprintf(stderr, "quiver: %" PRId64 "/%" PRId64 " seeds%s%s", b->ended, b->count, left,
                      b->on_terminal ? "" : "\n");
  if (b->on_terminal) b->progress_width = width;
  fflush(stderr);
}

static void give_up(batch *b, const char *action, const char *object) {
  const char *cause = strerror(errno);
  clear_progress(b);
  if (!b->broken && !stop_requested())
    fprintf(stderr, "quiver: cannot %s %s: %s\n", action, object, cause);
  b->broken = true;
}

static void pass_on(batch *b, const seed_run *run, const char *line) {
  clear_progress(b);
  fprintf(stderr, "[seed %" PRId64 "] %s\n", run->seed, line);
}

// The stats come last, so an earlier line that looked like them was the game's.
static void take_line(batch *b, seed_run *run, const char *line) {
  if (!stats_begin(line)) {
    pass_on(b, run, line);
    return;
  }
  if (run->stats) pass_on(b, run, run->stats);
  free(run->stats);
  run->stats = malloc(strlen(line) + 1);
  if (run->stats)
    memcpy(run->stats, line, strlen(line) + 1);
  else
    give_up(b, "keep", "the stats");
}

static void take_output(batch *b, seed_run *run, const char *bytes, size_t size) {
  char *line = realloc(run->unread, run->unread_size + size);
  if (!line) {
    give_up(b, "keep", "the output");
    return;
  }
  run->unread = line;
  char *fresh = memcpy(line + run->unread_size, bytes, size), *end = fresh + size;
  for (char *newline; (newline = memchr(fresh, '\n', (size_t)(end - fresh)));) {
    *newline = '\0';
    take_line(b, run, line);
    line = fresh = newline + 1;
  }
  run->unread_size = (size_t)(end - line);
  memmove(run->unread, line, run->unread_size);
}

static void listen_to(batch *b, int job) {
  static char bytes[1 << 16];
  seed_run *run = b->run_of[job];
  ptrdiff_t size = child_read(&b->children[job], bytes, sizeof bytes);
  if (size > 0) take_output(b, run, bytes, (size_t)size);
  if (size != CHILD_ENDED) return;
  if (run->unread_size) take_output(b, run, "\n", 1);
  run->exit = child_finish(&b->children[job]);
  run->ended = true;
  b->ended++;
}

static void start_next(batch *b, int job) {
  if (b->started == b->count || b->started - b->accounted_for == MAX_PENDING) return;
  seed_run *run = b->run_of[job] = &b->runs[b->started % MAX_PENDING];
  run->seed = b->given->first_seed + b->started++;
  snprintf(b->seed_option, sizeof b->seed_option, "--seed=%" PRId64, run->seed);
  if (!child_start(&b->children[job], b->argv)) give_up(b, "start", "a process");
}

// Gives "" if the seed went well.
static const char *cause_of_failure(const batch *b, const seed_run *run, stats_reader *stats) {
  static char text[128];
  if (*run->exit.crash)
    snprintf(text, sizeof text, "the process crashed: %s", run->exit.crash);
  else if (*stats->error)
    return stats->error;
  else if (run->exit.status || !stats->is_whole)
    snprintf(text, sizeof text, "the game ended with status %d", run->exit.status);
  else if (b->given->ticks == NOT_GIVEN && stats->ticks == HOUR_OF_TICKS)
    return "the game did not quit in an hour of game time; call game.quit, or give --ticks";
  else
    return "";
  return text;
}

static void account_for(batch *b, const seed_run *run) {
  stats_reader stats;
  stats_read(&stats, run->stats);
  const char *cause = cause_of_failure(b, run, &stats);
  if (b->stats && !stats_copy(b->stats, &stats, run->seed, cause))
    give_up(b, "write", b->given->stats);
  if (*cause && cause != stats.error) pass_on(b, run, cause);
  bool kept = !*cause || failures_add(&b->failed, run->seed, cause);
  while (!*cause && kept && stats_next_report(&stats))
    kept = summary_add(&b->reported, stats.name, stats.value);
  if (!kept) give_up(b, "keep", "the results");
}

static void forget(seed_run *run) {
  free(run->unread);
  free(run->stats);
  *run = (seed_run){0};
}

// Ctrl-C reaches the children too, and what they say of that is no result.
static bool goes_on(const batch *b) { return !b->broken && !stop_requested(); }

static void play_seeds(batch *b) {
  while (goes_on(b) && b->accounted_for < b->count) {
    for (int job = 0; job < b->jobs && goes_on(b); job++)
      if (!child_runs(&b->children[job])) start_next(b, job);
    children_wait(b->children, b->jobs);
    for (int job = 0; job < b->jobs && goes_on(b); job++)
      if (child_runs(&b->children[job])) listen_to(b, job);
    for (seed_run *run; goes_on(b) && (run = &b->runs[b->accounted_for % MAX_PENDING])->ended;) {
      if (b->stats == stdout) clear_progress(b);
      account_for(b, run);
      forget(run);
      b->accounted_for++;
    }
    show_progress(b);
  }
  for (child *c = b->children; c < b->children + b->jobs; c++) {
    if (!child_runs(c)) continue;
    child_kill(c);
    child_finish(c);
  }
  for (seed_run *run = b->runs; run < b->runs + MAX_PENDING; run++) forget(run);
  clear_progress(b);
}

static void make_command(batch *b) {
  const options *given = b->given;
  const char **word = b->argv;
  *word++ = process_name();
  if (given->game) {
    *word++ = "run";
    *word++ = given->game;
  }
  *word++ = "--headless";
  *word++ = "--no-saves";
  *word++ = "--stats=-";
  *word++ = b->seed_option;
  *word++ = b->ticks_option;
  snprintf(b->ticks_option, sizeof b->ticks_option, "--ticks=%" PRId64,
           given->ticks == NOT_GIVEN ? HOUR_OF_TICKS : given->ticks);
  snprintf(b->width_option, sizeof b->width_option, "--vector-width=%" PRId64, given->vector_width);
  if (given->vector_width != NOT_GIVEN) *word++ = b->width_option;
  if (given->no_draw) *word++ = "--no-draw";
  if (given->arg_count) *word++ = "--";
  for (int i = 0; i < given->arg_count; i++) *word++ = given->args[i];
}

static void print_word(const char *word) {
  const char *quote = *word && !strpbrk(word, " \t()&;$*?") ? "" : "\"";
  fprintf(stderr, " %s%s%s", quote, word, quote);
}

static void print_way_to_watch(const options *given, int64_t seed) {
  fprintf(stderr, "To watch one: %s%s", process_name(), given->game ? " run" : "");
  if (given->game) print_word(given->game);
  fprintf(stderr, " --seed %" PRId64 " --no-saves%s", seed, given->arg_count ? " --" : "");
  for (int i = 0; i < given->arg_count; i++) print_word(given->args[i]);
  fputc('\n', stderr);
}

// Standard output is left to the stats if they go there.
static void print_results(batch *b) {
  FILE *file = b->stats == stdout ? stderr : stdout;
  if (b->accounted_for < b->count) fprintf(file, "Stopped after %" PRId64 " of ", b->accounted_for);
  fprintf(file,
          "%" PRId64 " seed%s in %.1f s, %d at a time: %" PRId64 " passed, %" PRId64 " failed\n",
          b->count, b->count == 1 ? "" : "s", clock_seconds() - b->began, b->jobs,
          b->accounted_for - b->failed.total, b->failed.total);
  summary_print(&b->reported, file);
  if (fflush(file) != 0) give_up(b, "write", "the summary");
  failures_print(&b->failed);
  if (b->failed.total) print_way_to_watch(b->given, b->failed.causes[0].seeds[0]);
}

static int play_batch(batch *b) {
  const options *given = b->given;
  b->count = given->last_seed - given->first_seed + 1;
  int64_t jobs = given->jobs == NOT_GIVEN ? process_cores() : given->jobs;
  if (jobs > b->count) jobs = b->count;
  b->jobs = jobs < MAX_CHILDREN ? (int)jobs : MAX_CHILDREN;
  b->on_terminal = process_has_terminal();
  b->began = clock_seconds();
  make_command(b);
  stop_catch(NULL, NULL);
  stop_acknowledge(); // the loop looks for a request often enough
  play_seeds(b);
  print_results(b);
  return b->accounted_for == b->count && !b->broken && !b->failed.total ? STATUS_OK : STATUS_FAILED;
}

int run_batch(const options *given) {
  enum { OWN_WORDS = 16 };
  static batch state; // too large for a small stack
  batch *b = &state;
  b->given = given;
  if (given->game && file_look(given->game, NULL) == FILE_NONE) {
    give_up(b, "open", given->game);
    return STATUS_FAILED;
  }
  if (given->stats && !(b->stats = stats_open(given->stats))) {
    cannot_write(given->stats);
    return STATUS_FAILED;
  }
  b->argv = calloc(OWN_WORDS + (size_t)given->arg_count, sizeof *b->argv);
  if (!b->argv) fputs(NO_MEMORY_TO_START, stderr);
  int status = b->argv ? play_batch(b) : STATUS_FAILED;
  if (b->stats && b->stats != stdout) fclose(b->stats);
  free(b->argv);
  summary_free(&b->reported);
  failures_free(&b->failed);
  stop_pass_on();
  return status;
}
