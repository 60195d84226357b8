// A game's recent past. `image` is the arena at the current moment, and each moment holds the XOR
// of its arena with the one before, for the chunks that differ. The same bytes lead either way.
#include "runtime/engine.h"

#include <stdlib.h>
#include <string.h>

enum { WORDS = 16, MOST_TICKS = 60 * QV_TICK_RATE, LEAST_TICKS = 10 * QV_TICK_RATE };
enum { MOST_MOMENTS = 2 * MOST_TICKS };

typedef struct chunk {
  uint64_t words[WORDS];
} chunk;

typedef struct change {
  size_t at; // in chunks; a moment's changes are in this order
  chunk flipped;
} change;

typedef struct moment {
  uint64_t ticks;
  change *changes;
  size_t count;
} moment;

struct qv_history {
  qv_engine *engine;
  size_t budget, bytes;
  buffer image, found;
  size_t image_chunks;
  moment moments[MOST_MOMENTS + 1];
  size_t count, current;
  qv_history_info info;
};

qv_history *qv_history_create(qv_engine *engine, size_t budget) {
  if (!engine) return NULL;
  qv_history *history = heap_alloc(&engine->services.system, sizeof *history);
  if (!history) return NULL;
  history->engine = engine;
  history->budget = budget;
  return history;
}

static void empty(qv_history *h, moment *m) {
  h->bytes -= m->count * sizeof(change);
  free(m->changes);
  *m = (moment){.ticks = m->ticks};
}

void qv_history_destroy(qv_history *history) {
  if (!history) return;
  while (history->count) empty(history, &history->moments[--history->count]);
  buffer_free(&history->image);
  buffer_free(&history->found);
  free(history);
}

static void flip(chunk *to, const chunk *by) {
  for (int i = 0; i < WORDS; i++) to->words[i] ^= by->words[i];
}

static void apply(qv_history *h, const moment *m) {
  for (const change *c = m->changes; m->count && c < m->changes + m->count; c++)
    flip((chunk *)h->image.data + c->at, &c->flipped);
}

// Lists in `found` how the arena differs from the image. False if memory is short.
static bool find_changes(qv_history *h, size_t *count) {
  qv_engine *engine = h->engine;
  size_t chunks = (arena_extent(engine->services.memory) + sizeof(chunk) - 1) / sizeof(chunk);
  if (!buffer_reserve(&engine->services.system, &h->image, chunks * sizeof(chunk)) ||
      !buffer_reserve(&engine->services.system, &h->found, chunks * sizeof(change)))
    return false;
  chunk *image = h->image.data;
  for (; h->image_chunks < chunks; h->image_chunks++) image[h->image_chunks] = (chunk){{0}};
  const chunk *now = arena_begin_reading(engine->services.memory);
  change *found = h->found.data;
  for (size_t at = 0; at < chunks; at++) {
    uint64_t differences = 0;
    for (int i = 0; i < WORDS; i++) differences |= now[at].words[i] ^ image[at].words[i];
    if (!differences) continue;
    *found = (change){at, now[at]};
    flip(&found++->flipped, &image[at]);
  }
  arena_end_reading(engine->services.memory);
  *count = (size_t)(found - (change *)h->found.data);
  return true;
}

static void remove_moment(qv_history *h, size_t index) {
  empty(h, &h->moments[index]);
  memmove(h->moments + index, h->moments + index + 1, (--h->count - index) * sizeof(moment));
}

// Takes a moment out, and gives its changes to the next. False if memory is short.
static bool skip_moment(qv_history *h, size_t index) {
  const moment *a = &h->moments[index];
  moment *b = &h->moments[index + 1];
  change *both =
      heap_resize(&h->engine->services.system, NULL, (a->count + b->count) * sizeof *both);
  if (!both) return false;
  size_t count = 0;
  for (size_t i = 0, j = 0; i < a->count || j < b->count; count++) {
    bool from_a = j == b->count || (i < a->count && a->changes[i].at <= b->changes[j].at);
    both[count] = from_a ? a->changes[i++] : b->changes[j++];
    if (from_a && j < b->count && b->changes[j].at == both[count].at)
      flip(&both[count].flipped, &b->changes[j++].flipped);
  }
  change *fitted = heap_resize(&h->engine->services.system, both, count * sizeof *both);
  empty(h, b);
  *b = (moment){b->ticks, fitted ? fitted : both, count};
  h->bytes += count * sizeof *both;
  remove_moment(h, index);
  return true;
}

// The one whose loss leaves the shortest gap, so that those that stay are evenly spread.
static size_t least_needed(const qv_history *h) {
  size_t best = 1;
  for (size_t i = 2; i + 1 < h->count; i++)
    if (h->moments[i + 1].ticks - h->moments[i - 1].ticks <
        h->moments[best + 1].ticks - h->moments[best - 1].ticks)
      best = i;
  return best;
}

static void keep_within_limits(qv_history *h) {
  while (h->count > 1) {
    uint64_t span_without_first = h->moments[h->count - 1].ticks - h->moments[1].ticks;
    if (h->bytes <= h->budget && span_without_first < MOST_TICKS && h->count <= MOST_MOMENTS)
      return;
    if (span_without_first < LEAST_TICKS && h->count > 2 && skip_moment(h, least_needed(h)))
      continue;
    remove_moment(h, 0);
    empty(h, &h->moments[0]); // nothing lies before the first
  }
}

qv_status qv_history_push(qv_history *history) {
  if (!history) return QV_ERROR_USAGE;
  qv_history *h = history;
  qv_engine *engine = h->engine;
  qv_status status = engine_check_playing(engine);
  if (status != QV_OK) return status;
  moment now = {.ticks = engine->ticks};
  if (find_changes(h, &now.count))
    now.changes = heap_resize(&engine->services.system, NULL, now.count * sizeof(change));
  if (!now.changes) return engine_no_memory(engine);
  memcpy(now.changes, h->found.data, now.count * sizeof(change));
  apply(h, &now);
  h->bytes += now.count * sizeof(change);

  // A snapshot may have taken the game back to before the current moment.
  size_t kept = h->count && h->moments[h->current].ticks <= now.ticks ? h->current + 1 : 0;
  while (h->count > kept) empty(h, &h->moments[--h->count]);
  h->moments[h->count++] = now;
  if (!kept) empty(h, &h->moments[0]);
  keep_within_limits(h);
  h->current = h->count - 1;
  return QV_OK;
}

qv_status qv_history_seek(qv_history *history, uint64_t ticks) {
  if (!history || engine_check_idle(history->engine) != QV_OK) return QV_ERROR_USAGE;
  qv_history *h = history;
  if (!h->count) return engine_refuse(h->engine, QV_ERROR_USAGE, "the history is empty");
  while (h->current && h->moments[h->current].ticks > ticks) apply(h, &h->moments[h->current--]);
  while (h->current + 1 < h->count && h->moments[h->current + 1].ticks <= ticks)
    apply(h, &h->moments[++h->current]);
  snapshot_restore_state(h->engine, h->image.data, h->moments[h->current].ticks);
  return QV_OK;
}

const qv_history_info *qv_get_history_info(qv_history *history) {
  if (!history) return NULL;
  const moment *moments = history->moments;
  history->info = (qv_history_info){.first = moments[0].ticks,
                                    .last = moments[history->count ? history->count - 1 : 0].ticks,
                                    .current = moments[history->current].ticks,
                                    .bytes = history->bytes};
  return &history->info;
}
