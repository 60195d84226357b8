// The engine object behind the public API.
#pragma once

#include "script/script.h"

#include <quiver/quiver.h>

typedef enum engine_stage { STAGE_EMPTY, STAGE_PLAYING, STAGE_FINISHED } engine_stage;

struct qv_engine {
  heap system;
  arena *memory;
  script script;
  input_queue input;
  struct tape *tape; // the recording or playback, if any
  engine_stage stage;
  qv_status failure; // what ended the game, or QV_OK
  uint64_t ticks, tick_allocations;
  // What the getters hand out.
  qv_game_info info;
  qv_stats stats;
  qv_pool_stats pool_stats;
};

// Sets the text of qv_error and returns `status`.
qv_status engine_refuse(qv_engine *engine, qv_status status, const char *format, ...)
    PRINTF_LIKE(3);
