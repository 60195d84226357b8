// A tape is an engine's recorder or its playback. Either one wraps each call that runs the game.
#pragma once

#include "runtime/engine.h"

typedef struct tape tape;

typedef struct tape_methods {
  // Around each call that runs the game. `input` is a tick's, and otherwise NULL. `end` returns
  // the call's final status.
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

// Does nothing for an engine without a tape.
static inline void tape_diverge(tape *self, const char *cause) {
  if (self) self->methods->diverge(self, cause);
}

// What a recording keeps of the present state.
static inline uint32_t tape_hash(const tape *self) {
  return (uint32_t)qv_hash(self->engine) ^ self->engine->services.game->quitting;
}

// For a recorder or a playback, which each begin with a tape.
static inline host_link *host_of(const void *self) {
  return &((const tape *)self)->engine->services.host;
}
