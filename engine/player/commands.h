// The commands, and the messages that more than one file prints.
#pragma once

#include "player/options.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// Each returns the exit status.
int run_game(const options *given);
int run_batch(const options *given);
int test_game(const options *given);
int pack_game(const options *given);
int new_game(const options *given);

// These two return false, so that a caller can return them.
static inline bool cannot_write_because(const char *path, const char *reason) {
  fprintf(stderr, "quiver: cannot write %s: %s\n", path, reason);
  return false;
}

static inline bool cannot_write(const char *path) {
  return cannot_write_because(path, strerror(errno));
}

// A line of the engine's log, to standard output or standard error.
static inline void print_log_line(qv_log_kind kind, const char *text, size_t length) {
  FILE *stream = kind == QV_LOG_PRINT ? stdout : stderr;
  fwrite(text, 1, length, stream);
  fputc('\n', stream);
  fflush(stream);
}

#define NO_MEMORY_TO_START "quiver: there is not enough memory to start\n"
