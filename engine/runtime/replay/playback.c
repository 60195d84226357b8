// Playing a replay and checking each tick. The place in it is kept in the game's state, so that a
// rewind takes the replay back too.
#include "asset/files.h"
#include "runtime/replay/tape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct playback {
  tape base;
  const qv_replay *replay;
  // The present load or tick: its records that are still to use, and the one that closes it.
  size_t next, stop;
  record closing;
  bool running;
  bool diverged; // the host has changed the game, so hashes mean nothing
  bool scripts_differ, warned_of_saves;
} playback;

static bool read_record(const playback *self, size_t *at, size_t stop, record *r) {
  return record_decode(self->replay->records, stop, at, r);
}

static void apply_input(input_frame *input, const record *r) {
  if (r->kind == RECORD_AXIS) {
    uint32_t bits = (uint32_t)r->number;
    memcpy(input_axis(input, (int)(r->number >> 32)), &bits, sizeof bits);
  } else if (r->kind == RECORD_BUTTON) {
    button_set *set = flips_pressed(r->number) ? &input->pressed : &input->down;
    int button = flipped_button(r->number);
    button_put(set, button, !button_in(set, button));
  } else if (r->kind == RECORD_TEXT) {
    input_copy_text(input->texts[r->number], TICK_TEXT_BYTES, r->name);
  }
}

static bool closes_step(const record *r) {
  return r->kind == RECORD_HASH || (r->kind == RECORD_FAILURE && r->number <= RUN_TICK);
}

static void begin(tape *base, run_phase phase, input_frame *input) {
  playback *self = (playback *)base;
  const qv_replay_info *info = &self->replay->info;
  const game_state *state = base->engine->services.game;
  if (phase == RUN_LOAD && strcmp(info->engine_version, QV_VERSION) != 0)
    host_warn(host_of(self), "replay: it was recorded with Quiver %.32s, and this is %s",
              info->engine_version, QV_VERSION);
  input_frame recorded = state->input;
  self->running = true;
  self->next = self->stop = state->mark.size;
  self->closing = (record){0};
  if (phase == RUN_DRAW) return;
  while (!closes_step(&self->closing) &&
         read_record(self, &self->stop, self->replay->size, &self->closing))
    apply_input(&recorded, &self->closing);
  if (input && closes_step(&self->closing)) *input = recorded;
}

static qv_status fail_with_mismatch(playback *self) {
  const char *hint = self->scripts_differ
                         ? "the scripts are not those that were recorded"
                         : "look for a variable that on_draw writes and that ticks read";
  qv_engine *engine = self->base.engine;
  return engine_refuse(engine, QV_ERROR_REPLAY,
                       "replay: tick %" PRIu64 " differs from the recording (game.tick is %" PRId64
                       "); %s",
                       engine->ticks, engine->services.world->tick, hint);
}

static qv_status check_step(playback *self, qv_status status) {
  qv_engine *engine = self->base.engine;
  bool failed_then = self->closing.kind == RECORD_FAILURE;
  if (status != QV_OK) {
    host_warn(host_of(self), "replay: tick %" PRIu64 " %s", engine->ticks,
              failed_then ? "fails, as it did in the recording"
                          : "differs from the recording, where it did not fail");
    return status;
  }
  if (failed_then)
    return engine_refuse(engine, QV_ERROR_REPLAY,
                         "replay: tick %" PRIu64 " differs from the recording, where it failed: %s",
                         engine->ticks, self->closing.name);
  return tape_hash(&self->base) == self->closing.number ? QV_OK : fail_with_mismatch(self);
}

static qv_status end(tape *base, run_phase phase, qv_status status) {
  playback *self = (playback *)base;
  self->running = false;
  if (phase == RUN_FINISH && status == QV_OK && self->closing.kind == RECORD_FAILURE &&
      !closes_step(&self->closing))
    host_warn(host_of(self),
              "replay: the recording ends with a failure in %s that did not come again: %s",
              self->closing.number == RUN_DRAW ? "on_draw" : "on_quit", self->closing.name);
  if (phase > RUN_TICK || !closes_step(&self->closing)) return status;
  base->engine->services.game->mark.size = (uint32_t)self->stop;
  return self->diverged ? status : check_step(self, status);
}

static void diverge(tape *base, const char *cause) {
  playback *self = (playback *)base;
  if (!self->diverged)
    host_warn(host_of(self),
              "replay: after a %s the input goes on, but ticks are no longer checked", cause);
  self->diverged = true;
}

static void destroy(tape *base) { free(base); }

static const tape_methods methods = {begin, end, diverge, destroy};

static void check_script(void *user, const char *name, const qv_file *file) {
  playback *self = user;
  if (!self->running || self->diverged) return;
  uint64_t digest = script_digest(file);
  bool known = false;
  for (size_t i = 0; i < self->replay->script_count; i++) {
    const record *recorded = &self->replay->scripts[i];
    if (strcmp(recorded->name, name) != 0) continue;
    if (recorded->number == digest) return;
    known = true;
  }
  // on_draw, or play past the end, may load what the recorded run never needed.
  if (!known && !closes_step(&self->closing)) return;
  self->scripts_differ = true;
  host_warn(host_of(self), "replay: %s%s %s",
            files_path_prefix(assets_files(self->base.engine->services.assets)), name,
            known ? "differs from the file that was recorded" : "is not in the recording");
}

// Moves on to the next record of that kind and name, if this load or tick has one.
static bool find_answer(playback *self, record_kind kind, const char *name, record *r) {
  for (size_t at = self->next; self->running && read_record(self, &at, self->stop, r);) {
    if (r->kind != kind || strcmp(r->name, name) != 0) continue;
    self->next = at;
    return true;
  }
  return false;
}

static const char *recall(void *user, const char *question) {
  record r;
  return find_answer(user, RECORD_ANSWER, question, &r) ? r.data : NULL;
}

// What the recording cannot answer finds no save, or is written nowhere.
static void answer_save(void *user, save_access *access) {
  static const asset_status statuses[] = {[SAVE_DONE] = ASSET_OK,
                                          [SAVE_MISSING] = ASSET_MISSING,
                                          [SAVE_FAILED] = ASSET_INVALID,
                                          [SAVE_NO_MEMORY] = ASSET_NO_MEMORY};
  playback *self = user;
  record r;
  if (find_answer(self, access->writes ? RECORD_WRITE : RECORD_READ, access->name, &r)) {
    access->status = statuses[r.number];
    access->bytes = r.data;
    access->size = r.data_size;
    return;
  }
  access->status = access->writes ? ASSET_OK : ASSET_MISSING;
  if (access->writes || self->warned_of_saves) return;
  self->warned_of_saves = true;
  host_warn(host_of(self), "replay: the recording does not read save '%s' here, so there is none",
            access->name);
}

tape *playback_create(qv_engine *engine, const qv_replay *replay) {
  playback *self = heap_alloc(&engine->services.system, sizeof *self);
  if (!self) return NULL;
  *self = (playback){.base = {&methods, engine}, .replay = replay};
  engine->services.saves.tap = (save_tap){.answer = answer_save, .user = self};
  engine->services.load_tap = (load_tap){check_script, self};
  engine->services.answer_tap = (answer_tap){.recall = recall, .user = self};
  return &self->base;
}
