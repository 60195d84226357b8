// What more than one command says on standard error.
#pragma once

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// These two return false, so that a caller can return them.
static inline bool cannot_write_because(const char *path, const char *reason) {
  fprintf(stderr, "quiver: cannot write %s: %s\n", path, reason);
  return false;
}

static inline bool cannot_write(const char *path) {
  return cannot_write_because(path, strerror(errno));
}

static inline void cannot_start(void) {
  fputs("quiver: there is not enough memory to start\n", stderr);
}
