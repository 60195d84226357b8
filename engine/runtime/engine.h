// The engine object behind the public API.
#pragma once

#include "runtime/replay/format.h"
#include "script/script.h"

#include <quiver/quiver.h>

typedef enum engine_stage { STAGE_EMPTY, STAGE_PLAYING, STAGE_FINISHED } engine_stage;

typedef struct live {
  qv_snapshot *blank;      // from before the load, until on_start has finished
  buffer sources, changed; // as the prelude's `reload` last gave them
  size_t sources_size, changed_size;
  bool may_be_outdated; // a restore may have brought back older scripts
  bool catching_up;
} live;

struct qv_engine {
  uint64_t id; // tells its snapshots from another engine's
  heap system;
  arena *memory;
  script script;
  input_queue input;
  struct tape *tape; // the recording or playback, if any
  live live;
  qv_draw_desc frame; // as the host gave it
  engine_stage stage;
  qv_status failure; // what ended the game, or QV_OK
  uint64_t ticks, tick_allocations;
  error callback_error; // kept apart, so that a callback cannot overwrite the game's failure
  // What the getters hand out.
  buffer field_text;
  qv_game_info info;
  qv_stats stats;
  qv_pool_stats pool_stats;
  qv_phase phase;
};

// Sets the text of qv_error and returns `status`.
qv_status engine_refuse(qv_engine *engine, qv_status status, const char *format, ...)
    PRINTF_LIKE(3);

static inline qv_status engine_no_memory(qv_engine *engine) {
  return engine_refuse(engine, QV_ERROR_MEMORY, "out of memory");
}

// QV_ERROR_USAGE for a NULL engine, or inside one of its callbacks.
qv_status engine_check_idle(qv_engine *engine);

// QV_OK if, besides, a game is loaded and has neither failed nor finished.
qv_status engine_check_playing(qv_engine *engine);

// Starts the canvas on a frame. `desc` may be NULL.
void engine_begin_frame(qv_engine *engine, const qv_draw_desc *desc, bool interpolates);

// Runs a part of the game, through the recording or playback if there is one.
qv_status engine_run(qv_engine *engine, run_phase phase, input_frame *input);

// Runs any other job with script_run. In both, a failure is the game's.
qv_status engine_run_job(qv_engine *engine, lua_CFunction job, void *argument);
