// Recording. The whole file is kept in memory, and the host is told of each part that changes.
//
// After each tick the game's state gets a mark of how far the recording has come. Snapshots carry
// that mark, so a rewind shows as a mark that is not the last, and says where to cut.
#include "runtime/replay/tape.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_TICKS = 30 }; // what a kill can lose

typedef struct recorder {
  tape base;
  qv_record_fn *write;
  void *user;
  buffer file;
  tape_mark end;  // of all that is in `file`
  tape_mark last; // the end of the load or the last good tick
  uint32_t open_ticks, script_count;
  bool listening; // the game is running, and this run belongs in the recording
  bool failed;    // the file closes with a failure
  bool ended;
  qv_status loss;
} recorder;

static uint8_t *bytes_at(const recorder *self, size_t offset) {
  return (uint8_t *)self->file.data + offset;
}

static void give_up(recorder *self, qv_status loss, const char *reason) {
  if (!self->ended) host_warn(host_of(self), "record: the recording stops here: %s", reason);
  self->ended = true;
  self->loss = loss;
}

// Leaves room for the header of the next chunk, too.
static uint8_t *extend(recorder *self, size_t size) {
  size_t needed = self->end.size + size + CHUNK_HEADER_BYTES;
  if (needed > QV_REPLAY_MAX_BYTES) give_up(self, QV_ERROR_FILE, "it is as large as it can be");
  if (!self->ended && !buffer_reserve(&self->base.engine->services.system, &self->file, needed))
    give_up(self, QV_ERROR_MEMORY, "out of memory");
  if (self->ended) return NULL;
  self->end.size += (uint32_t)size;
  return bytes_at(self, self->end.size - size);
}

static void append(recorder *self, record r) {
  size_t size = record_size(&r);
  uint8_t *to = extend(self, size);
  if (!to) return;
  record_encode(&r, to);
  self->end.crc = crc32_z(self->end.crc, to, size);
}

static void send(recorder *self, size_t offset, size_t size, size_t total) {
  if (self->ended) return;
  host_enter_callback(host_of(self));
  bool written = self->write(self->user, offset, bytes_at(self, offset), size, total);
  host_leave_callback(host_of(self));
  if (!written) give_up(self, QV_ERROR_FILE, "it cannot be written");
}

// Closes the open chunk, if it holds anything, and hands it to the host.
static void flush(recorder *self) {
  uint32_t start = self->end.chunk, length = self->end.size - start - CHUNK_HEADER_BYTES;
  if (self->ended || length == 0) return;
  little_endian_put(bytes_at(self, start), 4, length);
  little_endian_put(bytes_at(self, start + 4), 4, self->end.crc);
  if (start == REPLAY_HEADER_BYTES) start = 0;
  send(self, start, self->end.size - start, self->end.size);
  self->end.chunk = self->end.size;
  self->end.size += CHUNK_HEADER_BYTES;
  self->end.chunk_crc = self->end.crc;
  self->open_ticks = 0;
}

static void set_complete(recorder *self, bool complete) {
  little_endian_put(bytes_at(self, REPLAY_LENGTH_AT), 4, complete ? self->end.chunk : 0);
  send(self, REPLAY_LENGTH_AT, 4, self->end.chunk);
}

static void finish(recorder *self) {
  flush(self);
  set_complete(self, true);
  self->ended = true;
}

static tape_mark *game_mark(const recorder *self) {
  return &self->base.engine->services.game->mark;
}

static bool is_at_last_mark(const recorder *self) {
  return memcmp(game_mark(self), &self->last, sizeof self->last) == 0;
}

// A snapshot may come from a future that an earlier rewind has cut away.
static bool leads_to(const recorder *self, const tape_mark *mark) {
  if (mark->size == 0 || mark->size > self->end.size) return false;
  uint32_t at = REPLAY_HEADER_BYTES, crc = 0;
  while (at < mark->chunk && at < self->end.chunk) {
    crc = (uint32_t)little_endian_get(bytes_at(self, at + 4), 4);
    at += CHUNK_HEADER_BYTES + (uint32_t)little_endian_get(bytes_at(self, at), 4);
  }
  if (at != mark->chunk || crc != mark->chunk_crc) return false;
  at += CHUNK_HEADER_BYTES;
  return crc32_z(crc, bytes_at(self, at), mark->size - at) == mark->crc;
}

// Makes the recording end where the game now stands.
static void cut_back(recorder *self) {
  if (self->ended || (is_at_last_mark(self) && !self->failed)) return;
  if (!leads_to(self, game_mark(self))) {
    host_warn(host_of(self), "record: the recording ends, since the game has jumped out of it");
    finish(self);
    return;
  }
  set_complete(self, false);
  self->end = self->last = *game_mark(self);
  self->failed = false;
  // The file is shortened first, so that a kill never leaves old chunks behind a new one.
  send(self, self->end.chunk, 0, self->end.chunk);
  flush(self);
}

// A host that catches a failure goes back to the last good tick. Until play goes on from there,
// the failure is what the recording is for.
static bool stands_at_failure(const recorder *self) {
  return self->failed && is_at_last_mark(self);
}

static void append_flips(recorder *self, const button_set *was, const button_set *now,
                         bool of_pressed) {
  for (int word = 0; word < BUTTON_WORDS; word++)
    for (uint64_t bits = was->words[word] ^ now->words[word]; bits; bits &= bits - 1) {
      int button = word * 64 + __builtin_ctzll(bits);
      append(self, (record){.kind = RECORD_BUTTON, .number = flip_number(button, of_pressed)});
    }
}

static void append_input(recorder *self, input_frame *now) {
  input_frame *was = &self->base.engine->services.game->input;
  append_flips(self, &was->down, &now->down, false);
  append_flips(self, &was->pressed, &now->pressed, true);
  for (text_kind kind = 0; kind < TEXT_KIND_COUNT; kind++)
    if (strcmp(was->texts[kind], now->texts[kind]) != 0)
      append(self, (record){.kind = RECORD_TEXT, .number = kind, .name = now->texts[kind]});
  for (int axis = 0; axis < INPUT_AXIS_COUNT; axis++) {
    uint32_t old_bits, bits;
    memcpy(&old_bits, input_axis(was, axis), sizeof bits);
    memcpy(&bits, input_axis(now, axis), sizeof bits);
    if (bits != old_bits)
      append(self, (record){.kind = RECORD_AXIS, .number = (uint64_t)axis << 32 | bits});
  }
}

static void append_failure(recorder *self, run_phase phase) {
  char line[512];
  const char *text = qv_error(self->base.engine);
  snprintf(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
  append(self, (record){.kind = RECORD_FAILURE, .number = phase, .name = line});
  flush(self);
  set_complete(self, true);
  self->failed = true;
}

static void begin(tape *base, run_phase phase, input_frame *input) {
  recorder *self = (recorder *)base;
  // Drawing cuts nothing, so a host can look through its history and come back.
  if (phase == RUN_TICK || (phase == RUN_FINISH && !stands_at_failure(self))) cut_back(self);
  self->listening = !self->ended && !self->failed && is_at_last_mark(self);
  if (self->listening && input) append_input(self, input);
}

static qv_status end(tape *base, run_phase phase, qv_status status) {
  recorder *self = (recorder *)base;
  if (!self->listening) return status;
  self->listening = false;
  if (status != QV_OK) {
    append_failure(self, phase);
  } else if (phase == RUN_LOAD || phase == RUN_TICK) {
    append(self, (record){.kind = RECORD_HASH, .number = tape_hash(base)});
    *game_mark(self) = self->last = self->end;
    if (phase == RUN_LOAD || ++self->open_ticks == CHUNK_TICKS) flush(self);
  }
  return status;
}

static void finish_where_the_game_stands(recorder *self) {
  if (!stands_at_failure(self)) cut_back(self);
  if (!self->ended) finish(self);
}

static void diverge(tape *base, const char *cause) {
  recorder *self = (recorder *)base;
  if (self->ended) return;
  host_warn(host_of(self), "record: the recording ends after tick %" PRIu64 ", at a %s",
            base->engine->ticks, cause);
  finish_where_the_game_stands(self);
}

static void destroy(tape *base) {
  buffer_free(&((recorder *)base)->file);
  free(base);
}

static const tape_methods methods = {begin, end, diverge, destroy};

static void note_script(void *user, const char *name, const qv_file *file) {
  recorder *self = user;
  if (!self->listening || self->script_count == REPLAY_MAX_SCRIPTS) return;
  self->script_count++;
  append(self, (record){.kind = RECORD_SCRIPT, .number = script_digest(file), .name = name});
}

static void note_save(void *user, const save_access *access) {
  static const save_outcome outcomes[] = {[ASSET_OK] = SAVE_DONE,
                                          [ASSET_MISSING] = SAVE_MISSING,
                                          [ASSET_INVALID] = SAVE_FAILED,
                                          [ASSET_NO_MEMORY] = SAVE_NO_MEMORY};
  recorder *self = user;
  if (self->listening)
    append(self, (record){access->writes ? RECORD_WRITE : RECORD_READ, outcomes[access->status],
                          access->name, access->bytes, access->size});
}

static void note_answer(void *user, const char *question, const char *answer) {
  recorder *self = user;
  if (self->listening) append(self, (record){RECORD_ANSWER, 0, question, answer, strlen(answer)});
}

tape *recorder_create(qv_engine *engine, const qv_desc *desc) {
  if (desc->arg_count > REPLAY_MAX_ARGUMENTS) return NULL;
  recorder *self = heap_alloc(&engine->services.system, sizeof *self);
  if (!self) return NULL;
  *self = (recorder){.base = {&methods, engine},
                     .write = desc->record,
                     .user = desc->record_user,
                     .end.chunk = REPLAY_HEADER_BYTES};
  uint8_t *header = extend(self, REPLAY_HEADER_BYTES + CHUNK_HEADER_BYTES);
  if (header) {
    memcpy(header, REPLAY_MAGIC, REPLAY_VERSION_AT); // NOLINT(*-not-null-terminated-result)
    little_endian_put(header + REPLAY_VERSION_AT, 4, REPLAY_VERSION);
    little_endian_put(header + REPLAY_LENGTH_AT, 4, 0);
  }
  append(self, (record){.kind = RECORD_START, .number = desc->seed, .name = QV_VERSION});
  for (int i = 0; i < desc->arg_count; i++)
    append(self, (record){.kind = RECORD_ARGUMENT, .name = desc->args[i]});
  if (self->ended) {
    destroy(&self->base);
    return NULL;
  }
  engine->services.saves.tap = (save_tap){.observe = note_save, .user = self};
  engine->services.load_tap = (load_tap){note_script, self};
  engine->services.answer_tap = (answer_tap){.observe = note_answer, .user = self};
  return &self->base;
}

qv_status qv_record_end(qv_engine *engine) {
  if (engine_check_idle(engine) != QV_OK) return QV_ERROR_USAGE;
  if (!engine->tape || engine->tape->methods != &methods) return QV_OK;
  recorder *self = (recorder *)engine->tape;
  if (engine->stage == STAGE_EMPTY) self->ended = true; // there is nothing to keep
  finish_where_the_game_stands(self);
  return self->loss ? engine_refuse(engine, self->loss, "a part of the recording was lost") : QV_OK;
}
