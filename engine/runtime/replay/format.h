// The bytes of a replay, as docs/replays.md describes them. Nothing here knows of an engine.
#pragma once

#include "services/input.h"

#include <quiver/replay.h>

#include <zlib.h>

#define REPLAY_MAGIC "QVREPLAY"

enum {
  REPLAY_VERSION = 2, // it only adds to version 1, so one reader serves both
  // The header: the magic, the version, and the file's length, which is 0 until it is complete.
  REPLAY_VERSION_AT = 8,
  REPLAY_LENGTH_AT = 12,
  REPLAY_HEADER_BYTES = 16,
  CHUNK_HEADER_BYTES = 8, // the size of the records that follow, and the CRC of all records so far
  REPLAY_MAX_ARGUMENTS = 1 << 16,
  REPLAY_MAX_SCRIPTS = 1 << 16,
  INPUT_AXIS_COUNT = 2 + 4 * (1 + QV_NAMED_PADS),
  BUTTON_BANK = 320, // see RECORD_BUTTON
};

// The calls that run a game's scripts. Recordings hold these numbers.
typedef enum run_phase { RUN_LOAD, RUN_TICK, RUN_DRAW, RUN_FINISH } run_phase;

// What each kind holds, in the order: number; name; data.
typedef enum record_kind {
  RECORD_START = 1, // the seed; the engine's version
  RECORD_ARGUMENT,  // -; the argument
  RECORD_SCRIPT,    // the digest of its text; its name
  RECORD_BUTTON,    // a button's flip: see flip_number
  RECORD_AXIS,      // a float's bits, with the axis above them
  RECORD_READ,      // a save_outcome; the save; its bytes, or why it failed
  RECORD_WRITE,     // a save_outcome; the save; why it failed
  RECORD_HASH,      // closes the load or a tick
  RECORD_FAILURE,   // a run_phase; the error's first line
  RECORD_TEXT,      // a text_kind; its new value
  RECORD_ANSWER,    // -; the question given to outside_ask; the answer
  RECORD_KIND_END
} record_kind;

typedef enum save_outcome { SAVE_DONE, SAVE_MISSING, SAVE_FAILED, SAVE_NO_MEMORY } save_outcome;

// Once decoded, `name` and `data` point into the replay, where a zero byte follows each.
typedef struct record {
  record_kind kind;
  uint64_t number;
  const char *name, *data;
  size_t data_size;
} record;

struct qv_replay {
  qv_replay_info info;
  uint8_t *records; // those of all chunks, joined and checked
  size_t size;
  const char **args;
  record *scripts;
  size_t script_count;
};

uint64_t little_endian_get(const uint8_t *from, int bytes);
void little_endian_put(uint8_t *to, int bytes, uint64_t value);

uint64_t script_digest(const qv_file *file);

// A bank of buttons has a number for each one's `down`, and then one for each one's `pressed`.
static inline uint64_t flip_number(int button, bool of_pressed) {
  return (uint64_t)button + (uint64_t)(button / BUTTON_BANK + of_pressed) * BUTTON_BANK;
}

static inline bool flips_pressed(uint64_t number) { return number / BUTTON_BANK % 2; }

static inline int flipped_button(uint64_t number) {
  return (int)(number / BUTTON_BANK / 2 * BUTTON_BANK + number % BUTTON_BANK);
}

// The mouse's x and y, then those of each stick: the shared ones, and each pad's.
float *input_axis(input_frame *input, int axis);

size_t record_size(const record *r);
void record_encode(const record *r, uint8_t *to);

// Reads the record at `*at` and moves past it. False at the end, or if it is malformed.
bool record_decode(const uint8_t *bytes, size_t size, size_t *at, record *r);
