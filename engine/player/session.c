#include "player/session.h"

#include "platform/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define POLL_SECONDS 0.025
#define HOLD_BACK_SECONDS 0.3
#define NEWS_SECONDS 2.5
#define WARNING_SECONDS 10.0 // for each one that is listed

bool session_open(session *s, qv_engine *engine, bool on_disk) {
  *s = (session){.engine = engine, .on_disk = on_disk};
  s->history = qv_history_create(engine, (size_t)HISTORY_BUDGET_MIB << 20);
  return s->history != NULL;
}

void session_close(session *s) { qv_history_destroy(s->history); }

static bool went_well(qv_status status) { return status == QV_OK || status == QV_QUIT; }

static void post(notice *board, const char *text, double seconds) {
  snprintf(board->text, sizeof board->text, "%s", text);
  board->posted = clock_seconds();
  board->seconds = seconds;
}

static void clear_warnings(session *s) {
  s->warning.text[0] = '\0';
  s->warning_count = 0;
}

// Adds a line to the notice, or counts it in the last.
static void list_warning(session *s, const char *text, size_t length) {
  notice *board = &s->warning;
  double now = clock_seconds();
  if (now > board->posted + board->seconds) clear_warnings(s);
  board->posted = now;
  int unlisted = ++s->warning_count - LISTED_WARNINGS;
  char *end = unlisted > 1 ? strrchr(board->text, '\n') : strchr(board->text, '\0');
  if (s->warning_count > 1) *end++ = '\n';
  if (unlisted > 0) {
    snprintf(end, WARNING_BYTES, "and %d more, on standard error", unlisted);
    return;
  }
  snprintf(end, WARNING_BYTES, "%.*s", (int)length, text);
  while ((end = strchr(end, '\n'))) *end = ' ';
  board->seconds = WARNING_SECONDS * s->warning_count;
}

void session_warn(session *s, const char *text, size_t length) {
  if (s->shows_warnings) list_warning(s, text, length);
}

static void remember(session *s) {
  static const char full[] = "there is not enough memory to keep this moment for rewinding";
  s->started = true;
  s->cannot_draw = false;
  s->cursor = qv_get_stats(s->engine)->ticks;
  if (qv_history_push(s->history) != QV_OK) {
    clear_warnings(s);
    list_warning(s, full, sizeof full - 1);
  }
  s->position = qv_get_history_info(s->history)->position;
}

static void halt(session *s) {
  fault_set(&s->fault, s->engine, s->on_disk);
  fault_clear(&s->held_back);
  fault_print(&s->fault);
  s->halted = true;
  s->news.text[0] = '\0';
  if (!s->started) {
    fputs("quiver: the game has not started; waiting for a save\n", stderr);
    return;
  }
  qv_history_seek(s->history, s->cursor);
  fprintf(stderr,
          "quiver: paused after %" PRIu64 " ticks, with --seed %" PRIu64 "; waiting for a save\n",
          qv_get_stats(s->engine)->ticks, qv_game(s->engine)->seed);
}

void session_after_step(session *s, qv_status status) {
  if (went_well(status))
    remember(s);
  else
    halt(s);
}

void session_after_draw(session *s, qv_status status) {
  if (went_well(status)) return;
  s->cannot_draw = true;
  // The first error stays in view while the user rewinds from it.
  if (s->halted)
    qv_history_seek(s->history, s->cursor);
  else
    halt(s);
}

static void announce_reload(session *s) {
  char text[sizeof s->news.text] = "reloaded";
  const char *name;
  uint32_t count = 0;
  for (; (name = qv_reloaded_at(s->engine, count)); count++) {
    size_t length = strlen(text);
    snprintf(text + length, sizeof text - length, "%s %s", count ? "," : "", name);
  }
  // As when a broken edit is undone.
  if (!count && !fault_stands(&s->fault)) return;
  post(&s->news, text, NEWS_SECONDS);
  fprintf(stderr, "quiver: %s\n", text);
}

static bool reload(session *s) {
  clear_warnings(s);
  s->shows_warnings = true;
  qv_status status = qv_reload(s->engine);
  s->shows_warnings = false;
  if (!went_well(status)) {
    fault_set(&s->held_back, s->engine, s->on_disk);
    s->held_since = clock_seconds();
    return false;
  }
  announce_reload(s);
  fault_clear(&s->fault);
  fault_clear(&s->held_back);
  s->halted = false;
  remember(s);
  return true;
}

bool session_poll_is_due(const session *s) { return clock_seconds() - s->polled >= POLL_SECONDS; }

bool session_poll(session *s) {
  double now = clock_seconds();
  s->polled = now;
  if (qv_files_changed(s->engine)) return reload(s);
  if (fault_stands(&s->held_back) && now - s->held_since >= HOLD_BACK_SECONDS) {
    s->fault = s->held_back;
    s->news.text[0] = '\0';
    fault_clear(&s->held_back);
    fault_print(&s->fault);
    fputs("quiver: the reload failed and changed nothing\n", stderr);
  }
  return false;
}

static void end_halt(session *s) {
  if (s->halted) fault_clear(&s->fault);
  s->halted = s->cannot_draw = false;
}

void session_set_paused(session *s, bool paused) {
  if (!s->started) return;
  s->paused = paused;
  end_halt(s);
}

void session_restart(session *s) {
  if (!s->started) {
    reload(s);
    return;
  }
  end_halt(s);
  clear_warnings(s);
  session_after_step(s, qv_restart(s->engine));
}

void session_scrub(session *s, int ticks) {
  if (!s->started) return;
  int64_t length = (int64_t)qv_get_history_info(s->history)->length;
  int64_t wanted = (int64_t)s->position + ticks;
  if (wanted > length) wanted = length;
  if (wanted < 0) wanted = 0;
  s->paused = true;
  if ((uint64_t)wanted == s->position) return;
  s->position = (uint64_t)wanted;
  s->cannot_draw = false;
  qv_history_seek_position(s->history, s->position);
  s->cursor = qv_get_stats(s->engine)->ticks;
}
