// The JSON that --stats writes.
#pragma once

#include "player/histogram.h"

#include <quiver/engine.h>

// In nanoseconds.
typedef struct timings {
  histogram tick, draw_list;
  histogram history, file_check; // with --watch
} timings;

// "-" is standard output. On failure the reason is in errno.
bool stats_write(const char *path, qv_engine *engine, const timings *times);
