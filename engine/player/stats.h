// The JSON that --stats writes, and reading it back for a batch.
#pragma once

#include "player/histogram.h"

#include <quiver/host.h>

#include <stdio.h>

// In nanoseconds.
typedef struct timings {
  histogram tick, draw_list;
  histogram history, file_check; // with --watch
} timings;

// "-" is standard output. After a failure here or in writing, the reason is in errno.
FILE *stats_open(const char *path);

// Of `error`, which may be "", it takes the first line.
bool stats_write(const char *path, qv_engine *engine, const timings *times, const char *error);

// It reads only what stats_write wrote, and is no reader of JSON at large.
typedef struct stats_reader {
  const char *line, *next_report;
  bool is_whole;
  int64_t ticks;
  char error[2048];
  char name[256], text[2048]; // the entry of the report that was read last,
  qv_value value;             // with a boolean as text
} stats_reader;

bool stats_begin(const char *line);
void stats_read(stats_reader *reader, const char *line); // NULL for a run that left none
bool stats_next_report(stats_reader *reader);

// Writes the line again with `error`, unless that is "". With no line, it writes only the seed.
bool stats_copy(FILE *file, const stats_reader *reader, int64_t seed, const char *error);
