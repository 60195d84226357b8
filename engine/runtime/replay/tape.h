// An engine's recording or playback: what stands between a game and the world outside it.
#pragma once

#include "runtime/replay/format.h"
#include "script/script.h"

typedef struct tape tape;

typedef struct tape_methods {
  // Around each call that runs the game. `input` is a tick's, and otherwise NULL.
  void (*begin)(tape *self, run_phase phase, input_frame *input);
  qv_status (*end)(tape *self, run_phase phase, qv_status status);
  // The host has changed the game in a way that no replay can repeat; `cause` is a noun.
  void (*diverge)(tape *self, const char *cause);
  void (*destroy)(tape *self);
} tape_methods;

struct tape {
  const tape_methods *methods;
  qv_engine *engine;
};

// Both return NULL if memory is short.
tape *recorder_create(qv_engine *engine, const qv_desc *desc);
tape *playback_create(qv_engine *engine, const qv_replay *replay);

// These do nothing for an engine without a tape. tape_end returns the call's final status.
void tape_begin(tape *self, run_phase phase, input_frame *input);
qv_status tape_end(tape *self, run_phase phase, qv_status status);
void tape_diverge(tape *self, const char *cause);
void tape_destroy(tape *self);

// What a recording keeps of the present state.
uint32_t tape_hash(const tape *self);

void tape_warn(const tape *self, const char *format, ...) PRINTF_LIKE(2);
