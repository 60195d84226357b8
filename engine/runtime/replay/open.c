// Checking a replay's bytes. What passes here can be played without further checks.
#include "runtime/replay/format.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool check_header(const uint8_t *bytes, size_t size, error *failure) {
  if (!bytes || size == 0) return error_set(failure, "it is empty");
  if (memcmp(bytes, REPLAY_MAGIC, size < REPLAY_VERSION_AT ? size : REPLAY_VERSION_AT) != 0)
    return error_set(failure, "it is not a Quiver replay");
  if (size < REPLAY_HEADER_BYTES) return error_set(failure, "it is truncated inside its header");
  unsigned version = (unsigned)little_endian_get(bytes + REPLAY_VERSION_AT, 4);
  if (version > REPLAY_VERSION)
    return error_set(failure, "it needs a newer Quiver: it has format version %u, and %s reads %d",
                     version, QV_VERSION, REPLAY_VERSION);
  if (version == 0) return error_set(failure, "it is damaged: there is no format version 0");
  if (size > QV_REPLAY_MAX_BYTES) return error_set(failure, "it is larger than a replay can be");
  size_t length = little_endian_get(bytes + REPLAY_LENGTH_AT, 4);
  if (length > size)
    return error_set(failure, "it is truncated: it has %zu of its %zu bytes", size, length);
  if (length && length < size)
    return error_set(failure, "it is damaged: it has %zu bytes, not %zu", size, length);
  return true;
}

static bool join_chunks(qv_replay *replay, const uint8_t *bytes, size_t size, error *failure) {
  replay->info.cut_off = little_endian_get(bytes + REPLAY_LENGTH_AT, 4) == 0;
  replay->records = malloc(size);
  if (!replay->records) return error_set(failure, "out of memory");
  uint32_t crc = 0;
  size_t at = REPLAY_HEADER_BYTES;
  while (size - at >= CHUNK_HEADER_BYTES) {
    size_t length = little_endian_get(bytes + at, 4);
    if (length > size - at - CHUNK_HEADER_BYTES) break;
    const uint8_t *records = bytes + at + CHUNK_HEADER_BYTES;
    crc = crc32_z(crc, records, length);
    if (crc != little_endian_get(bytes + at + 4, 4))
      return error_set(failure, "it is damaged: the chunk at byte %zu fails its checksum", at);
    memcpy(replay->records + replay->size, records, length);
    replay->size += length;
    at += CHUNK_HEADER_BYTES + length;
  }
  return at == size || replay->info.cut_off ||
         error_set(failure, "it is damaged: the chunk at byte %zu runs past the end", at);
}

static bool may_follow(const record *r, record_kind previous, uint64_t steps) {
  if (previous == RECORD_FAILURE || (r->kind == RECORD_START) != (previous == 0)) return false;
  if (r->kind == RECORD_ARGUMENT) return previous <= RECORD_ARGUMENT;
  if (r->kind == RECORD_BUTTON || r->kind == RECORD_AXIS || r->kind == RECORD_TEXT)
    return steps > 0;
  return r->kind != RECORD_FAILURE || (r->number == RUN_LOAD) == (steps == 0);
}

static bool survey_records(qv_replay *replay, error *failure) {
  qv_replay_info *info = &replay->info;
  uint64_t steps = 0; // the load, then each tick
  record r = {0};
  for (size_t at = 0; at < replay->size;) {
    record_kind previous = r.kind;
    if (!record_decode(replay->records, replay->size, &at, &r) || !may_follow(&r, previous, steps))
      return error_set(failure, "it is damaged: a record is malformed or out of place");
    if (r.kind == RECORD_START) {
      info->seed = r.number;
      info->engine_version = r.name;
    }
    if (r.kind == RECORD_FAILURE) info->failure = r.name;
    steps += r.kind == RECORD_HASH || (r.kind == RECORD_FAILURE && r.number <= RUN_TICK);
    info->arg_count += r.kind == RECORD_ARGUMENT;
    replay->script_count += r.kind == RECORD_SCRIPT;
    if (info->arg_count > REPLAY_MAX_ARGUMENTS || replay->script_count > REPLAY_MAX_SCRIPTS)
      return error_set(failure, "it has more arguments or scripts than a replay can");
  }
  if (steps == 0) return error_set(failure, "it is truncated before the game's start");
  info->ticks = steps - 1;
  return true;
}

static bool list_names(qv_replay *replay, error *failure) {
  replay->info.args = replay->args = calloc((size_t)replay->info.arg_count + 1, sizeof(char *));
  replay->scripts = calloc(replay->script_count + 1, sizeof *replay->scripts);
  if (!replay->args || !replay->scripts) return error_set(failure, "out of memory");
  record r;
  for (size_t at = 0, args = 0, scripts = 0;
       record_decode(replay->records, replay->size, &at, &r);) {
    if (r.kind == RECORD_ARGUMENT) replay->args[args++] = r.name;
    if (r.kind == RECORD_SCRIPT) replay->scripts[scripts++] = r;
  }
  return true;
}

qv_replay *qv_replay_open(const void *bytes, size_t size, char *message, size_t message_size) {
  error failure = {"out of memory"};
  qv_replay *replay = calloc(1, sizeof *replay);
  if (replay && check_header(bytes, size, &failure) && join_chunks(replay, bytes, size, &failure) &&
      survey_records(replay, &failure) && list_names(replay, &failure))
    return replay;
  qv_replay_free(replay);
  if (message) snprintf(message, message_size, "%s", failure.text);
  return NULL;
}

void qv_replay_free(qv_replay *replay) {
  if (!replay) return;
  free(replay->records);
  free((void *)replay->args);
  free(replay->scripts);
  free(replay);
}

const qv_replay_info *qv_get_replay_info(const qv_replay *replay) {
  return replay ? &replay->info : NULL;
}
