// A game's recent past. The mirror holds the arena of the current moment, and each moment holds the
// delta between its arena and the one before.
#include "runtime/snapshot.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = 60 * QV_TICK_RATE, LEAST_TICKS = 10 * QV_TICK_RATE };
enum { MOST_MOMENTS = 2 * MOST_TICKS };

// The two clocks by which a moment can be sought. In the second, a whole pause is one tick.
typedef enum history_clock { ALL_TICKS, PLAYED_TICKS, CLOCK_COUNT } history_clock;

typedef struct moment {
  uint64_t time[CLOCK_COUNT];
  uint64_t version; // the mirror's
  int64_t game_tick;
  bool paused;
  delta changes;
} moment;

struct qv_history {
  qv_engine *engine;
  mirror *mirror;
  size_t budget, bytes;
  moment moments[MOST_MOMENTS + 1];
  size_t count, current;
  qv_history_info info;
};

qv_history *qv_history_create(qv_engine *engine, size_t budget) {
  if (!engine) return NULL;
  qv_history *history = heap_alloc(&engine->services.system, sizeof *history);
  if (history) history->mirror = mirror_create(&engine->services.system, engine->services.memory);
  if (!history || !history->mirror) {
    free(history);
    return NULL;
  }
  history->engine = engine;
  history->budget = budget;
  return history;
}

static void set_changes(qv_history *h, moment *m, delta changes) {
  h->bytes += (changes.count - m->changes.count) * sizeof *changes.words;
  free(m->changes.words);
  m->changes = changes;
}

static void drop_from(qv_history *h, size_t index) {
  while (h->count > index) set_changes(h, &h->moments[--h->count], (delta){0});
}

void qv_history_destroy(qv_history *history) {
  if (!history) return;
  drop_from(history, 0);
  mirror_release(history->mirror);
  free(history);
}

// Takes a moment out, and gives its changes to the next. False if memory is short.
static bool remove_moment(qv_history *h, size_t index) {
  moment *m = &h->moments[index];
  delta both = {0}; // nothing lies before the first
  if (index && !delta_join(&h->engine->services.system, m[0].changes, m[1].changes, &both))
    return false;
  set_changes(h, &m[0], (delta){0});
  set_changes(h, &m[1], both);
  memmove(m, m + 1, (--h->count - index) * sizeof *m);
  return true;
}

static uint64_t played_between(const qv_history *h, size_t from, size_t to) {
  return h->moments[to].time[PLAYED_TICKS] - h->moments[from].time[PLAYED_TICKS];
}

// Of the moments inside a pause, the cheapest to remove; or 0 if there is none.
static size_t spare_moment(const qv_history *h) {
  size_t best = 0, least = SIZE_MAX;
  for (size_t i = 1; i + 1 < h->count; i++) {
    size_t cost = h->moments[i].changes.count + h->moments[i + 1].changes.count;
    if (!played_between(h, i, i + 1) && cost < least) best = i, least = cost;
  }
  return best;
}

// The one whose loss leaves the shortest gap, so that those that stay are evenly spread.
static size_t least_needed(const qv_history *h) {
  size_t best = 1;
  for (size_t i = 2; i + 1 < h->count; i++)
    if (played_between(h, i - 1, i + 1) < played_between(h, best - 1, best + 1)) best = i;
  return best;
}

// What is over a minute old always goes. To get within the budget, the moments inside pauses go
// first, and then the oldest. Once only LEAST_TICKS are left, it thins those out instead.
static void keep_within_limits(qv_history *h) {
  while (h->count > 1 && played_between(h, 1, h->count - 1) >= MOST_TICKS) remove_moment(h, 0);
  while (h->count > 1 && (h->bytes > h->budget || h->count > MOST_MOMENTS)) {
    size_t index = spare_moment(h);
    if (!index && h->count > 2 && played_between(h, 1, h->count - 1) < LEAST_TICKS)
      index = least_needed(h);
    if (!remove_moment(h, index)) remove_moment(h, 0);
  }
}

// The engine's present, as it follows `last`, which may be NULL.
static moment present(const qv_engine *engine, const moment *last) {
  moment now = {.time[ALL_TICKS] = engine->ticks, .game_tick = engine->services.world->tick};
  if (!last) return now;
  uint64_t ticks = engine->ticks - last->time[ALL_TICKS];
  now.paused = ticks ? now.game_tick == last->game_tick : last->paused;
  now.time[PLAYED_TICKS] = last->time[PLAYED_TICKS] + (now.paused ? !last->paused : ticks);
  return now;
}

qv_status qv_history_push(qv_history *history) {
  if (!history) return QV_ERROR_USAGE;
  qv_history *h = history;
  qv_engine *engine = h->engine;
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;

  // A snapshot may have taken the game back to before the current moment.
  if (h->count && h->moments[h->current].time[ALL_TICKS] > engine->ticks) {
    drop_from(h, 0);
    h->current = 0;
  }
  const moment *last = h->count ? &h->moments[h->current] : NULL;
  bool same_tick = last && last->time[ALL_TICKS] == engine->ticks;
  if (!last) mirror_trim(engine->services.memory); // a load leaves much free space behind

  moment now = present(engine, last);
  delta changes = {0};
  if (!mirror_update(h->mirror, last ? &changes : NULL)) return engine_no_memory(engine);
  now.version = mirror_version(h->mirror);
  if (last) drop_from(h, h->current + 1);
  h->moments[h->count] = now;
  set_changes(h, &h->moments[h->count++], changes);
  if (same_tick) remove_moment(h, h->count - 2); // no seek could reach it
  keep_within_limits(h);
  mirror_forget_before(h->mirror, h->moments[0].version);
  h->current = h->count - 1;
  return QV_OK;
}

static qv_status seek(qv_history *h, history_clock clock, uint64_t time) {
  if (!h || engine_check_idle(h->engine) != QV_OK) return QV_ERROR_USAGE;
  if (!h->count) return engine_refuse(h->engine, QV_ERROR_USAGE, "the history is empty");
  while (h->current && h->moments[h->current].time[clock] > time)
    mirror_apply(h->mirror, h->moments[h->current--].changes);
  while (h->current + 1 < h->count && h->moments[h->current + 1].time[clock] <= time)
    mirror_apply(h->mirror, h->moments[++h->current].changes);
  mirror_restore(h->mirror);
  snapshot_resume(h->engine, h->moments[h->current].time[ALL_TICKS]);
  return QV_OK;
}

qv_status qv_history_seek(qv_history *history, uint64_t ticks) {
  return seek(history, ALL_TICKS, ticks);
}

qv_status qv_history_seek_position(qv_history *history, uint64_t position) {
  uint64_t first = history ? history->moments[0].time[PLAYED_TICKS] : 0;
  return seek(history, PLAYED_TICKS, position < UINT64_MAX - first ? first + position : UINT64_MAX);
}

const qv_history_info *qv_get_history_info(qv_history *history) {
  if (!history) return NULL;
  qv_history *h = history;
  size_t last = h->count ? h->count - 1 : 0;
  h->info = (qv_history_info){.first = h->moments[0].time[ALL_TICKS],
                              .last = h->moments[last].time[ALL_TICKS],
                              .current = h->moments[h->current].time[ALL_TICKS],
                              .bytes = h->bytes,
                              .position = played_between(h, 0, h->current),
                              .length = played_between(h, 0, last)};
  return &h->info;
}
